"""Checks on what the agent files. None of them writes."""

import re
from collections.abc import Iterable

from quod.dialogue.gates import Refused, require
from quod.dialogue.grasp import places
from quod.dialogue.grasp.events import Aspect, Contradiction, Edge, Entry, Quote
from quod.dialogue.grasp.state import GraspState
from quod.dialogue.turns import FROM_USER, Turn, folded, unused_id

USER_HELD = ("user/user", "user/target")
_SIDES = {
    ("user", "user"): "user/user",
    ("target", "user"): "user/target",
    ("target", "target"): "target/target",
    ("agent", "target"): "agent/target",
}


def _texts(turn: Turn) -> list[str]:
    """What a turn said to the other party."""
    names = ("text", "context", "scenario", "note", "correction", "explanation", "signal")
    said = [getattr(turn.event, name, None) for name in names]
    return [text for text in (turn.words, *said) if text]


def _occurs(span: str, texts: Iterable[str], where: str) -> None:
    require(any(span in text for text in texts), "K22", f"“{span}” does not occur verbatim in {where}.")


def in_target(state: GraspState, span: str) -> None:
    require(places.occurs(state.start, span), "K22", f"“{span}” does not occur verbatim in the target.")


def _placed(state: GraspState, quote: Quote) -> None:
    in_target(state, quote.text)
    if quote.place and not places.places(state.start, quote.text, quote.place):
        known = "; ".join(places.places(state.start, quote.text)[:5]) or "no named place"
        raise Refused("K22", f"“{quote.text}” is not at {quote.place}. It is at: {known}.")


def authentic(state: GraspState, quote: Quote | None, purpose: str) -> Quote:
    """A quote that may correct the user: from the target, or a source they cited and a tool just read."""
    if quote is None:
        raise Refused("K22", f"{purpose} needs a 'quote'.")
    if quote.turn is None:
        _placed(state, quote)
        return quote
    read = state.ground(quote.turn)
    source = getattr(read.event, "source", None)
    require(read.by == "tool" and source, "K22", f"Turn {read.number} is not a tool's note of a source.")
    require(
        read.number > state.last_spoke, "K22", f"{source} was read before the user last spoke. Reread it."
    )
    citing = state.turn(quote.cited_in) if quote.cited_in else None
    cited = citing and citing.by in FROM_USER and any(str(source) in text for text in _texts(citing))
    require(cited, "K22", f"'cited_in' must be a turn in which the user names {source}.")
    _occurs(quote.text, _texts(read), str(source))
    return quote


def _speaker(state: GraspState, side: Quote) -> str:
    if side.turn is None:
        _placed(state, side)
        return "target"
    turn = state.turn(side.turn)
    _occurs(side.text, _texts(turn), f"turn {side.turn}")
    return "user" if turn.by in FROM_USER else turn.by


def sides(state: GraspState, contradiction: Contradiction) -> str:
    require(len(contradiction.key) == 2, "K8", "A claim and its repetition are one side, not two.")
    one, other = sorted(_speaker(state, side) for side in (contradiction.first, contradiction.second))
    require((one, other) in _SIDES, "K9", f"A contradiction is one of: {', '.join(_SIDES.values())}.")
    return _SIDES[one, other]


def keeps_hidden(edges: Iterable[Edge], texts: Iterable[str | None]) -> None:
    shown = folded(" ".join(text for text in texts if text))
    for edge in edges:
        named = edge.key in shown and re.search(rf"(?<!\w){re.escape(edge.key)}(?!\w)", shown)
        require(not named, "K23", "This wording names an edge that the user has not reached or been shown.")


def is_aspect(state: GraspState, aspect: Aspect, edges: Iterable[Edge]) -> None:
    is_edge = aspect.key in state.asked_edges or any(aspect.key == edge.key for edge in edges)
    is_other = is_edge or folded(aspect.kind) in ("edge", "contradiction")
    require(not is_other, "K7", "An edge or a contradiction is never an aspect.")


def new_entries(state: GraspState, entries: Iterable[Entry]) -> dict[str, Entry]:
    named: dict[str, Entry] = {}
    for entry in entries:
        in_target(state, entry.anchor)
        name = entry.id or unused_id("n", state.entries, named)
        entry = entry.model_copy(update={"id": name})
        same = name not in named and state.entries.get(name, entry) == entry
        require(same, "form", f"There is already an entry {name}.")
        named[name] = entry
    return named
