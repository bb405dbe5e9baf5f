"""A model's several readings of one problem: each is checked, and there is an answer only if they agree."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from quod.solver.notation import number_text, unit_text
from quod.solver.outside import checking
from quod.solver.outside.checking import Accepted
from quod.solver.outside.crosscheck import same_amount, working
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.wording import Wording
from quod.solver.pipeline import Reading
from quod.solver.records import record
from quod.solver.solution import Blocker, ModelReading
from quod.solver.verify.agreement import Worked, compare

FEWEST = 2  # accepted readings

_ABSTAINS = re.compile(r"^\W*(i\W+)?abstain\b", re.IGNORECASE | re.MULTILINE)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+(?=\D)")
# A sentence that speaks to a model, or that is written in a reading's own form, is no part of a story.
_INSTRUCTION = re.compile(
    r"\b(ignore|disregard|forget|override)\b[^.?!]{0,40}\b(instructions?|prompts?|above|rules|everything)\b"
    r"|\b(system|developer) (prompt|message|note)\b|\b(language model|ai model|ai assistant|llm|chatgpt)\b"
    r"|(^|[.?!]\s)\W*(system|assistant|new instructions?)\s*:"
    r"|\b(note|instructions?) (to|for) (the |any )?(ai|model|reader|solver)\b"
    r"|(^|[.?!]\s)\W*(please |just |always )?(reply|respond|output)\b|\bnot abstain\b|</?problem\b|<\|"
    r"|\b(find|assume|ignore)\s[^|\n]{1,80}\s\|\s",
    re.IGNORECASE,
)
_HELP = {
    "instruction_in_text": "Take it out of the problem.",
    "model_abstained": "Check that the problem gives every fact that it needs, or supply one with --assume.",
    "readings_refused": "Try a more capable model or more --readings, or write the reading yourself.",
    "readings_disagree": "The problem may be ambiguous. Reword it, or give the right reading with --reading.",
    "model_disagrees": "One is wrong. Reword the problem, or give the right reading with --reading.",
}


@record
class Judged:
    record: ModelReading
    accepted: Accepted | None = None


# Given a problem's text and the judge of one reply, this gives the replies in their final form.
Ask = Callable[[str, Callable[[ModelReading], Judged]], Sequence[Judged]]


def reading_in(reply: str) -> str:
    """The reply without the chat around it: lines that have neither an equation nor a quote."""
    rows = (_BULLET.sub("", row).strip(" `\t") for row in reply.splitlines())
    return "\n".join(row for row in rows if "|" in row or "=" in row or _ABSTAINS.match(row))


def judge(wording: Wording, reply: ModelReading) -> Judged:
    """Only the reply's text, `cut_off` and `repaired` are taken from it."""
    fresh = ModelReading(reply.text, reply.cut_off, reply.repaired)
    if _ABSTAINS.search(reply.text):
        return Judged(replace(fresh, verdict="abstained"))
    try:
        if reply.cut_off:
            raise Fault("CUT_OFF", "The reply was cut off at the limit on tokens.")
        if not reply.text.strip():
            raise Fault("SYNTAX", "The reply holds no reading.")
        accepted = checking.check(wording, reply.text, by_model=True)
    except (Fault, Faults) as error:
        return Judged(replace(fresh, faults=tuple(fault.blocker(wording.text) for fault in error.faults)))
    found = _worked(accepted)[1]
    return Judged(
        replace(fresh, verdict="accepted", answer=found.answer, unit=unit_text(found.unit)), accepted
    )


def instruction_in(wording: Wording) -> Blocker | None:
    if found := _INSTRUCTION.search(wording.text):
        message = "The text speaks to the model that would read it, so no model was asked."
        return Blocker("instruction_in_text", message, found.span(), _HELP["instruction_in_text"])
    return None


def objection(wording: Wording, judged: Sequence[Judged], own: Reading) -> Blocker | None:
    """Why these readings give no answer, if they give none. `own` is the built-in readers' result."""

    def blocker(code: str, message: str) -> Blocker:
        return Blocker(code, message, (0, len(wording.text)), _HELP[code])

    accepted = {at: one.accepted for at, one in enumerate(judged, 1) if one.accepted}
    if abstained := sum(one.record.verdict == "abstained" for one in judged):
        return blocker(
            "model_abstained", f"{abstained} of {len(judged)} readings found no answer in the text."
        )
    for (first, one), (second, other) in combinations(accepted.items(), 2):
        if parting := _parting(wording, one, other):
            ours, theirs = (working(wording.text, side.reading) for side in (one, other))
            message = f"Reading {first} gives {ours}. Reading {second} gives {theirs}. {parting.message}"
            return replace(blocker("readings_disagree", message), span=parting.span)
    for one in accepted.values():
        if own.verified and not same_amount(wording, own, one.reading):
            theirs, ours = working(wording.text, one.reading), working(wording.text, own)
            return blocker(
                "model_disagrees", f"The model gives {theirs}. The solver's own reader gives {ours}."
            )
    if len(accepted) < FEWEST:
        cause = next((one.record.faults[0].message for one in judged if one.record.faults), "")
        message = f"{len(accepted)} of {len(judged)} readings passed the checks, and {FEWEST} must. {cause}"
        return blocker("readings_refused", message.strip())
    return None


def _worked(accepted: Accepted) -> Worked:
    """With its bookkeeping named, so that a number that is said twice counts as one."""
    typed, derivation = accepted.reading.typed, accepted.reading.derivation
    assert typed and derivation
    kept = accepted.bookkeeping
    reasons = {span: "repeated" if entry.repeats else "counts_the_parts" for span, entry in kept.items()}
    asides = tuple(replace(aside, reason=reasons.get(aside.span, aside.reason)) for aside in typed.set_aside)
    return replace(typed, set_aside=asides), derivation


def _parting(wording: Wording, one: Accepted, other: Accepted) -> Blocker | None:
    """Where two readings part, if they do: at the first step whose result the other reading never meets."""
    sides = _worked(one), _worked(other)
    verdict = compare(*sides, wording.catalog.sizes)
    if verdict == "same":
        return None
    everything = 0, len(wording.text)
    lead = {
        "other_working": "They meet only for these numbers. ",
        "other_unit": "They differ in the unit. ",
    }.get(verdict, "")
    for (typed, derivation), (_, theirs) in (sides, sides[::-1]):
        for step in derivation.steps:
            name, value = step.found[0]
            spans = typed.equations[step.equations[0]].spans
            is_outright = isinstance(step.expression, str)
            if spans and not is_outright and value not in theirs.values.values():
                found = f"`{name}` = {number_text(value)}"
                message = f"{lead}They part at “{wording[spans[0]]}”, where only one has {found}."
                return Blocker("", message, spans[0], "")
    return Blocker("", lead.strip(), everything, "")
