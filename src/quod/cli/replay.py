"""`quod replay`: check saved results by making them again."""

import sys
from collections import Counter
from pathlib import Path

import click

from quod.cli.batches import FILE
from quod.cli.terminal import json_option, say, say_json, tracked, wrapped
from quod.errors import InputError
from quod.solver.solution import plain
from quod.workflows.overlay import active_catalog
from quod.workflows.replay import Replay, replay_file

_COUNTED_AS = {
    "identical": "identical",
    "differs": "different",
    "other_catalog": "made with another catalog",
    "bad_row": "skipped as bad rows",
}


@click.command()
@click.argument("file", type=FILE)
@json_option
def replay(file: Path, as_json: bool) -> None:
    """Check the results in FILE by solving each problem again.

    FILE holds what `quod solve --json` printed. Any difference exits with 3.

    \b
    quod solve --json 'Ana has 3 pens. Bo has 4 pens. How many pens do they have?' > result.json
    quod replay result.json
    """
    if file.suffix.lower() in (".csv", ".tsv"):
        raise InputError(f"{file}: a table cannot be replayed. Save the results with --out results.jsonl.")
    counts: Counter[str] = Counter()
    failures = []
    for one in tracked(replay_file(file, active_catalog()), "Replaying", None):
        counts[one.verdict] += 1
        if not one.holds:
            failures.append(one)
    if as_json:
        totals = {verdict: counts[verdict] for verdict in _COUNTED_AS}
        say_json({"holds": not failures, **totals, "failures": plain(failures)})
    else:
        for failure in failures:
            say(wrapped(_described(failure), hanging="  "))
        summary = ", ".join(
            f"{counts[verdict]:,} {words}" for verdict, words in _COUNTED_AS.items() if counts[verdict]
        )
        say(f"{'The replay failed' if failures else 'The replay holds'}: {summary}.")
    sys.exit(3 if failures else 0)


def _described(one: Replay) -> str:
    where = f"{one.place} ({one.id})" if one.id else one.place
    if one.verdict == "other_catalog":
        cause = "made with another catalog, so its digest cannot be confirmed"
    else:
        cause = f"differs in {', '.join(one.differences)}"
    outcome = f"It is still {one.now}." if one.saved == one.now else f"Saved: {one.saved}. Now: {one.now}."
    return f"{where}: {cause}. {outcome}"
