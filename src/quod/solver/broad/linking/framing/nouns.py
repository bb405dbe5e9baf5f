"""The count nouns that the links took for one another, so that the checker can compare units."""

from collections.abc import Iterator

from quod.solver.broad.linking.board import Board, Link
from quod.solver.broad.reading.descriptions import Measure

# Roles that hold the same kind of thing as the result does.
_LIKE_RESULT = frozenset(
    {
        "parts",
        "before",
        "change",
        "other",
        "whole",
        "reference",
        "offset",
        "larger",
        "smaller",
        "goal",
        "progress",
        "opening",
        "paid",
        "price",
    }
)


def counts_as(board: Board, links: list[Link]) -> tuple[tuple[str, str], ...]:
    """Each such noun, mapped to one name for its group."""
    units = board.lexicon.units
    wider: dict[str, str] = {}

    def top(noun: str) -> str:
        while noun in wider:
            noun = wider[noun]
        return noun

    for link in links:
        for pair in (*_like_nouns(link), *_cancelled_nouns(link)):
            narrow, wide = map(top, pair)
            if wide in units:
                narrow, wide = wide, narrow
            is_measure = any(noun in units and not units[noun].coin for noun in (narrow, wide))
            if narrow and wide and narrow != wide and not is_measure:
                wider[narrow] = wide
    return tuple(sorted((noun, top(noun)) for noun in wider))


def _like_nouns(link: Link) -> Iterator[tuple[str, str]]:
    """(narrow, wide) for what is added, compared or taken a part of."""
    result = link.one("result")
    for role in link.roles:
        if role in _LIKE_RESULT or (role == "total" and "rate" not in link.roles):
            for measure in link.each(role):
                yield measure.kind.head, result.kind.head
                for mine, theirs in zip(measure.per, result.per, strict=False):
                    yield mine.thing.head, theirs.thing.head
    part, whole = link.roles.get("part"), link.roles.get("whole")
    if isinstance(part, Measure) and isinstance(whole, Measure):
        yield part.kind.head, whole.kind.head


def _cancelled_nouns(link: Link) -> Iterator[tuple[str, str]]:
    """(narrow, wide) for what meets either side of a rate."""
    result = link.one("result")
    rate, count, total = (link.roles.get(role) for role in ("rate", "count", "total"))
    if isinstance(rate, Measure) and isinstance(total, Measure):
        yield total.kind.head, rate.kind.head
        if "one" not in link.roles:
            yield result.kind.head, rate.per[0].thing.head
    elif isinstance(count, Measure) and link.relation != "left_after_sharing":
        divided = rate if isinstance(rate, Measure) else result
        kept = {per.thing.head for per in result.per} if divided == rate else set()
        for per in divided.per:
            if per.thing.head not in kept or len(divided.per) == 1:
                yield count.kind.head, per.thing.head
