"""`quod catalog`: look into the solver's knowledge, and check it."""

import sys
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import click

from quod.cli.learning import propose, review
from quod.cli.terminal import at_terminal, heading, json_option, quoted, safe, say, say_json, table, wrapped
from quod.errors import InputError
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.catalog import Catalog, files
from quod.solver.solution import plain
from quod.solver.strict import grammar
from quod.solver.text import sentences
from quod.workflows import catalog_check
from quod.workflows.overlay import active_catalog, overlay_folder


@click.group(commands=[propose, review])
def catalog() -> None:
    """Look into the solver's catalog, check it, and extend it."""


@catalog.command()
@click.argument("name", required=False)
@json_option
def show(name: str | None, as_json: bool) -> None:
    """List the constructions, or show the construction, family, blocker or assumption NAME.

    \b
    quod catalog show
    quod catalog show rate.product
    quod catalog show number_unused
    """
    known = active_catalog()
    if name is None:
        summary = _summary(known)
        say_json(summary) if as_json else say("\n".join(_summary_lines(summary)))
        return
    rows = _rows_named(known, name.strip().lower())
    if as_json:
        say_json(rows)
        return
    for row in rows:
        say(click.style(row.pop("id"), bold=True))
        say("\n".join(line for key, value in row.items() if value for line in _field_lines(key, value)))


def _summary(known: Catalog) -> dict[str, Any]:
    families: dict[str, list[str]] = {}
    constructions = grammar.load(known).constructions
    for row in constructions.values():
        families.setdefault(row.family, []).append(row.id)
    lexicon = lexicon_of(known)
    counts = {
        "constructions": len(constructions),
        "frames": len(lexicon.frames),
        "verbs": len(lexicon.verbs),
        "units": len(known.sizes),
        "names": len(lexicon.names),
        "blockers": len(known.blockers),
        "assumptions": len(known.assumptions),
    }
    return {"digest": known.digest, "counts": counts, "families": families, "overlay": list(known.overlay)}


def _summary_lines(summary: dict[str, Any]) -> Iterator[str]:
    yield f"Catalog {summary['digest']}"
    yield wrapped(", ".join(f"{count:,} {name}" for name, count in summary["counts"].items()))
    for family, names in summary["families"].items():
        yield heading(family)
        yield wrapped(", ".join(names), "  ")
    if summary["overlay"]:
        yield heading(f"Accepted in {overlay_folder()}")
        yield from (f"  {safe(name)}" for name in summary["overlay"])


def _rows_named(known: Catalog, name: str) -> list[dict[str, Any]]:
    constructions = grammar.load(known).constructions.values()
    rows = [{**row.to_json(), "provenance": row.provenance} for row in constructions]
    rows += [{"id": code, "kind": "blocker", **row.to_json()} for code, row in known.blockers.items()]
    rows += [{"id": code, "kind": "assumption", "message": text} for code, text in known.assumptions.items()]
    if found := [row for row in rows if name in (row["id"], row.get("family"))]:
        return found
    close = get_close_matches(name, [row["id"] for row in rows])
    hint = f"Did you mean {' or '.join(close)}?" if close else "For a word, use `quod catalog near`."
    raise InputError(f"the catalog has no construction, family, blocker or assumption {name!r}. {hint}")


def _field_lines(key: str, value: Any) -> Iterator[str]:
    if key in ("examples", "confusers"):
        texts = [f"{row['question']} ({row['answer'] or 'refused'})" for row in value]
    elif key == "signatures":
        texts = [f"{row['form']} ({row['like']})" for rows in value.values() for row in rows]
    elif isinstance(value, dict):
        texts = [", ".join(f"{role}: {slot}" for role, slot in value.items())]
    else:
        texts = [", ".join(value) if isinstance(value, list) else str(value).replace("{0}", "...")]
    for number, text in enumerate(texts):
        yield wrapped(text, f"  {'' if number else key.replace('_', ' '):18}", " " * 22)


@catalog.command()
@click.argument("word")
@json_option
def near(word: str, as_json: bool) -> None:
    """Show the constructions that WORD proposes, the nearest first.

    \b
    quod catalog near bought
    """
    rows, word = grammar.load(active_catalog()), " ".join(word.lower().split())
    tokens = [token for sentence in sentences(word) for token in sentence.tokens]
    proposals = (proposal for token in tokens for proposal in rows.proposals(rows.lexicon.word(token)))
    found = [{"entry": one.entry, **plain(neighbour)} for one in proposals for neighbour in one.neighbours]
    if as_json:
        say_json({"word": word, "neighbours": found})
    elif found:
        columns = ("construction", "entry", "anchor", "score")
        say(table(columns, [[row[column] for column in columns] for row in found], left=3))
        say("\nThe score is minus half the squared distance to the anchor. It licenses nothing.")
    else:
        say(f"{quoted(word)} proposes no construction.")


@catalog.command()
@click.option("--pin", is_flag=True, help="First accept edited files: write the manifest.")
@click.option(
    "--pin-overlay", is_flag=True, help="First accept edits to the workspace's overlay, at a terminal."
)
@json_option
def check(pin: bool, pin_overlay: bool, as_json: bool) -> None:
    """Check the catalog's schema and checksums, and run each row's examples and confusers.

    A finding exits with 3.

    \b
    quod catalog check
    """
    if pin:
        catalog_check.pin(files.DATA)
    if pin_overlay:
        _pin_overlay()
    try:
        known = active_catalog()
    except InputError as error:
        found, digest, examples = [str(error)], None, 0
    else:
        found, digest = list(catalog_check.findings(known)), known.digest
        examples = catalog_check.count_of_examples(known)
    if as_json:
        say_json({"pass": not found, "findings": found, "digest": digest, "examples": examples})
    else:
        for finding in found:
            say(wrapped(finding, hanging="  "))
        say(
            f"Findings: {len(found)}."
            if found
            else f"The catalog is sound, and its {examples} examples pass."
        )
    sys.exit(3 if found else 0)


def _pin_overlay() -> None:
    overlay = overlay_folder()
    if overlay is None or not overlay.is_dir():
        raise InputError("there is no overlay here to pin.")
    if not at_terminal():
        raise InputError("only a person at a terminal can accept edits to the overlay.")
    click.confirm(f"Accept the files in {overlay} as they stand, without a review?", abort=True, err=True)
    catalog_check.pin(overlay)
