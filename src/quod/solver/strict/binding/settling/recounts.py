"""Numbers that count nothing new: "the two dogs", "the three days", "a 16-inch pizza"."""

from collections.abc import Iterator, Sequence

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.settling.casts import cast_of
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.meanings import THEY, Lot, Mark, Number, Slot, Thing
from quod.solver.typed import SetAside


def recounted(lots: Sequence[Lot]) -> tuple[Lot, str] | None:
    """A question's "the three days", if it repeats a count or counts those told one by one, and which."""
    overs = [over for lot in lots if lot.marked(Mark.ASKED) for over in lot.overs]
    count = next((lot for lot in lots if [lot.name] == overs and lot.marked(Mark.DEFINITE)), None)
    if not count or not count.number:
        return None
    alike = [lot for lot in lots if lot is not count and lot.kind.head == count.kind.head != ""]
    if [lot.number and lot.number.value for lot in alike] == [count.number.value]:
        return count, "repeated"
    slots = () if count.kind.head else (Slot.WHEN,)
    things = {thing for lot in lots for thing in lot.things(*slots) if count.kind.head in ("", thing.head)}
    is_listed = count.number.value == len(things) > 1 and not any(lot.pers for lot in lots) and not alike
    return (count, "counts_the_parts") if is_listed else None


def mere_labels(
    lexicon: Lexicon, labels: Sequence[tuple[frozenset[str], Number]], lots: Sequence[Lot]
) -> Iterator[SetAside]:
    """The 16 of "a 16-inch pizza" is no amount, if the story counts nothing like it."""
    kinds = [kind for lot in lots for kind in (lot.kind, *lot.pers)]
    counted = {name for kind in kinds for name in (kind.head, kind.dimension)}
    for words, label in labels:
        if any((lexicon.dimension(word) if word in lexicon.units else word) in counted for word in words):
            raise Refusal("number_unused", label.spans[0])
        yield SetAside(label.spans[0], "not_a_count")


def restated(sizes: Sequence[tuple[Thing, Number]], lots: Sequence[Lot]) -> Iterator[SetAside]:
    """The 2 of "has 2 dogs" or "the two dogs" must be the number of those that are told of one by one."""

    def told_singly(head: str) -> set[Thing]:
        told = (*lots, *(lot.comparison.reference for lot in lots if lot.comparison))
        return {thing for lot in told for thing in lot.things() if thing.head == head and not thing.plural}

    for lot in lots:
        if lot.number and lot.has_numeral and lot.number.value == len(told_singly(lot.kind.head)) > 1:
            yield SetAside(lot.number.spans[0], "counts_the_parts")
    for group, size in sizes:
        counts = {lot.number.value for lot in lots if lot.number and lot.kind.head == group.head}
        days = {thing for lot in lots for thing in lot.things(Slot.WHEN) if not thing.plural}
        members = told_singly(group.head) or (cast_of(lots) if group.person or group == THEY else days)
        if counts != {size.value} and (counts or size.value != len(members)):
            raise Refusal("number_unused", size.spans[0])
        yield SetAside(size.spans[0], "repeated" if counts else "counts_the_parts")
