"""A solution and its explanation, laid out for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

import click

from quod.cli.model import reading_lines
from quod.cli.terminal import heading, quoted, safe, table, width, wrapped
from quod.solver.phrasing import amount_text
from quod.solver.solution import Note, Solution
from quod.solver.typed import Span

_COLOURS = {"verified": "green", "conditional": "yellow", "refused": "red"}
_NARROWEST_QUOTE = 30
_MOST_UNDERLINED_LINES = 4


def status_text(status: str, pad: int = 0) -> str:
    return click.style(status.ljust(pad), fg=_COLOURS[status.lower()], bold=True)


def answer_text(solution: Solution) -> str:
    assert solution.answer is not None
    return safe(amount_text(solution.answer, solution.unit, solution.question))


def solution_lines(solution: Solution) -> Iterator[str]:
    if solution.parts:
        for part in solution.parts:
            first, *rest = solution_lines(part)
            yield from [""] * (part is not solution.parts[0]) + [f"({part.id}) {first}", *rest]
        return
    if solution.answer is None:
        yield from _refusal(solution)
        yield from reading_lines(solution.model, in_full=True) if solution.model else ()
        return
    yield f"{status_text(solution.status.title())}: {click.style(answer_text(solution), bold=True)}"
    yield ""
    yield from _steps(solution)
    yield from _read_as(solution)
    yield from reading_lines(solution.model, in_full=not solution.is_by_model) if solution.model else ()
    yield from _notes("This holds if:", solution.assumptions, solution.question)
    yield from _notes("Set aside:", solution.set_aside, solution.question)


def _steps(solution: Solution) -> Iterator[str]:
    """Each step beside its words or, where there is no room, above them."""
    rows, last = [], None
    for number, step in enumerate(solution.steps, 1):
        amount = amount_text(step.value, step.unit, solution.question)
        is_shown = step.symbol and last and last.symbol and last.expression == step.expression
        worked = f"{step.symbol} = {amount}" if is_shown else step.worked(amount)
        words = "" if is_shown else _words(solution.question, step.spans)
        rows.append((safe(f"  {number}. {step.label}: {worked}"), words))
        last = step
    column = max((len(work) for work, _ in rows), default=0) + 3
    for work, words in rows:
        if width() - column >= _NARROWEST_QUOTE:
            for left, right in zip_longest([work], textwrap.wrap(words, width() - column), fillvalue=""):
                yield left.ljust(column) + click.style(right, dim=True) if right else left
        else:
            yield wrapped(work, hanging=" " * 5)
            if words:
                yield click.style(wrapped(words, " " * 7), dim=True)


def _read_as(solution: Solution) -> Iterator[str]:
    if solution.read_as:
        yield heading("Read as:")
    for one in solution.read_as:
        yield wrapped(f"{quoted(solution.question[slice(*one.span)], 80)}: {one.words}", "  - ", "    ")


def _words(text: str, spans: Sequence[Span]) -> str:
    """Spans that touch or overlap are quoted as one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not any(character.isalnum() for character in text[merged[-1][1] : start]):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return quoted(" ... ".join(text[start:end] for start, end in merged), 300) if merged else ""


def _notes(title: str, notes: Sequence[Note], text: str) -> Iterator[str]:
    if notes:
        yield heading(title)
    for note in notes:
        own = text[slice(*note.span)]
        words = (
            "" if _is_everything(note.span, text) or f'"{own}"' in note.message else f"{quoted(own, 80)}: "
        )
        yield wrapped(words + note.message, "  - ", "    ")


def _is_everything(span: Span, text: str) -> bool:
    return text[slice(*span)].strip() in ("", text.strip())


def _refusal(solution: Solution) -> Iterator[str]:
    yield f"{status_text('Refused')}: no answer can be shown to follow from this text."
    for span, group in groupby(solution.blockers, key=lambda blocker: blocker.span):
        blockers = list(group)
        yield ""
        if not _is_everything(span, solution.question):
            yield from _underlined(solution.question, span)
        if sentence := blockers[0].sentence:
            yield wrapped(f"Stopped at {quoted(solution.question[slice(*sentence)], 200)}", "  ")
        for blocker in blockers:
            yield wrapped(f"{blocker.message} [{blocker.code}]", "  ")
        for advice in dict.fromkeys(blocker.help for blocker in blockers if blocker.help):
            yield click.style(wrapped(f"What would help: {advice}", "  "), fg="cyan")
    yield from _read_as(solution)
    if any(blocker.sentence for blocker in solution.blockers) and not (solution.supplied or solution.model):
        yield "\nTo go on: --ask mends it with you, --reading checks your equations, --model asks a model."


def _underlined(text: str, span: Span) -> Iterator[str]:
    """The lines that hold the span, with carets below, which survive a pipe as colour does not."""
    first = max(0, span[0] - 2 * width())
    excerpt = safe(text[first : span[0] + (_MOST_UNDERLINED_LINES + 2) * width()])
    lines = textwrap.wrap(excerpt, width() - 6, drop_whitespace=False, break_on_hyphens=False)
    shown, offset = 0, first
    for line in lines:
        start, end = max(span[0] - offset, 0), max(span[1] - offset, 0)
        before, marked, after = line[:start].lstrip(), line[start:end], line[end:].rstrip()
        marked = marked if before else marked.lstrip()
        if marked.strip() and shown < _MOST_UNDERLINED_LINES:
            lead = "... " if not shown and offset else ""
            is_last = span[1] <= offset + len(line) or shown + 1 == _MOST_UNDERLINED_LINES
            tail = " ..." if is_last and text[offset + len(line) :].strip() else ""
            yield f"  {lead}{before}{click.style(marked, fg='red', underline=True)}{after}{tail}"
            yield "  " + " " * _cells(lead + before) + click.style("^" * _cells(marked.rstrip()), fg="red")
            shown += 1
        offset += len(line)


def _cells(text: str) -> int:
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def explanation_lines(explanation: dict[str, Any]) -> Iterator[str]:
    sections = {
        "Proposals: the constructions that each word suggests": _proposals(explanation["proposals"]),
        "Bindings: the quantities, and the words that they stand on": _bindings(explanation),
        "Rivals: the ways to read the open points": _rivals(explanation["rivals"]),
        "Contracts: what licenses each equation": _contracts(explanation["contracts"]),
        "Stages: how far each candidate got": (
            wrapped(", ".join(names), f"  {stage:10}", " " * 12)
            for stage, names in explanation["stages"].items()
        ),
        "Readers: what each came to": _readers(explanation["readers"]),
    }
    for title, lines in sections.items():
        yield heading(title)
        yield from list(lines) or ["  none"]


def _readers(readers: dict[str, Any]) -> Iterator[str]:
    for name in ("broad", "strict"):
        if result := readers[name]:
            yield f"  {name:10}{result['answer'] or ', '.join(result['blockers'])}"
    if stop := readers["stop"]:
        yield wrapped(
            f"{'objects to' if stop['objects'] else 'is silent on'} {quoted(stop['words'])}", " " * 12
        )
    if readers["comparison"]:
        yield f"  compared  {readers['comparison'].replace('_', ' ')}"


def _proposals(proposals: list[dict[str, Any]]) -> Iterator[str]:
    suggested: dict[str, dict[str, None]] = {}
    for proposal in proposals:
        names = (near["construction"] for near in proposal["neighbours"])
        suggested.setdefault(safe(proposal["words"].lower()), {}).update(dict.fromkeys(names))
    for words, constructions in suggested.items():
        yield wrapped(", ".join(constructions), f"  {words:11} ", " " * 14)


def _bindings(explanation: dict[str, Any]) -> Iterator[str]:
    if target := explanation["target"]:
        rows = [
            (
                row["name"],
                row["value"] or "?",
                row["unit"] or "",
                "" if row["source"] == "catalog" else quoted(row["words"], 45),
            )
            for row in explanation["bindings"]
        ]
        yield table(("quantity", "value", "unit", "words"), rows, left=4)
        parts = ("operator", "state", "direction", "entity", "unit")
        yield wrapped(
            ", ".join(f"{part} {target[part] or 'none'}" for part in parts), "  The target: ", "    "
        )


def _rivals(rivals: list[dict[str, Any]]) -> Iterator[str]:
    for rival in rivals:
        choices = ", ".join(f"{quoted(choice['words'])} as {choice['taken']}" for choice in rival["choices"])
        outcome = rival["answer"] or ", ".join(rival["blockers"])
        yield wrapped(
            f"{choices}: {outcome}{' (the first reading)' if rival['chosen'] else ''}", "  ", "    "
        )


def _contracts(contracts: list[dict[str, Any]]) -> Iterator[str]:
    for contract in contracts:
        yield f"  {contract['construction']}: {contract['stage']}"
        details = {
            "roles": [
                f"{role} = {' and '.join(names)}" for role, names in contract["roles"].items() if names
            ],
            "licenses": [contract["equation"]] if contract["equation"] else [],
            "met": contract["closed"],
            "missing": contract["missing_roles"],
            "blocked by": contract["blockers"],
            "advisories": contract["advisories"],
        }
        yield from (
            wrapped(", ".join(items), f"    {label:11}", " " * 15)
            for label, items in details.items()
            if items
        )
