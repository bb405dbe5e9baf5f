"""Where an answer is looked for before the user is asked, cheapest first. Each gives a reply or nothing."""

import sqlite3

from quod.dialogue.index import list_runs
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.log import Run
from quod.dialogue.turns import folded
from quod.errors import CannotRun
from quod.solver.notation import number_text
from quod.solver.outside.wording import Wording
from quod.solver.typed import unit_of
from quod.solver.verify.units import conversion
from quod.workflows.clarify.needs import Need

AGENT = "clarify"
_MOST_EARLIER_RUNS = 200


def in_text(need: Need, wording: Wording) -> str | None:
    """A rate given in passing: "cartons of 12 eggs", "12 eggs per carton", "a 12-egg carton"."""
    nouns = [wording.noun(token.text) for token in wording.tokens]
    found = set()
    for at, token in enumerate(wording.tokens):
        if need.holder and token.value is not None and nouns[at + 1 : at + 2] == [need.unit]:
            before, after = nouns[max(at - 2, 0) : at], nouns[at + 2 : at + 4]
            per = after in (["per", need.holder], ["a", need.holder])
            if per or before == [need.holder, "of"] or (token.hyphenated and after[:1] == [need.holder]):
                found.add(token.value)
    return number_text(found.pop()) if len(found) == 1 else None


def in_catalog(need: Need, wording: Wording) -> str | None:
    if not (need.unit and need.holder):
        return None
    exact = conversion(unit_of((need.unit, 1), (need.holder, -1)), wording.catalog.sizes)
    return None if exact is None else number_text(exact)


def given_earlier(need: Need, db: sqlite3.Connection, run: int, text: str) -> tuple[str, int] | None:
    """The user's latest reply to this question, and its run. Nothing carries over to another problem."""
    earlier = [one.id for one in list_runs(db, INQUIRE.name, agent=AGENT) if one.id < run]
    for number in reversed(earlier[-_MOST_EARLIER_RUNS:]):
        try:
            state = Run(db, INQUIRE, number).state
        except CannotRun:
            continue
        for item in state.live.values():
            same = folded(item.raised.description) == folded(need.question) and item.group == "resolved"
            replies = [e.content for e in item.evidence if e.origin == "user" and e.content]
            if same and replies and state.start.context == text:
                return replies[-1], number
    return None
