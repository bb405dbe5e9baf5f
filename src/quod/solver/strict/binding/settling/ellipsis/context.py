"""What a mention can go back to: the lots before it, and the units of the story."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense

_OF_A_FIGURE = (Dimension.LENGTH, Dimension.AREA, Dimension.VOLUME)


class Context:
    def __init__(self, grammar: Grammar, lots: Sequence[Lot], scenic: Sequence[Lot]) -> None:
        self.grammar, self.lexicon, self.raw, self.scenic = grammar, grammar.lexicon, lots, scenic
        self.done: list[Lot] = []  # with nothing left out
        self.units = {kind.unit for lot in lots for kind in (lot.kind, *lot.pers)} - {""}
        self.units |= {number.rest.unit for lot in lots for number in lot.numbers() if number.rest} - {""}
        homonyms = self.lexicon.homonyms.items()
        self.meant = {unit: other for unit, others in homonyms for other in others if other in self.units}

    @property
    def clause(self) -> Lot:
        """The lot in hand, which a whole or a reference may be inside."""
        return self.raw[len(self.done)]

    def asked_as_money(self, lot: Lot) -> str:
        """Beside pence, a cost that is asked for in pounds is in sterling."""
        rows = self.lexicon.units
        is_a_cost = lot.marked(Mark.ASKED) and (
            lot.verb == self.grammar.plain[Sense.MEASURE] or lot.verb.sense is Sense.PAY
        )
        told = {rows[unit].dimension for unit in self.units}
        others = self.lexicon.homonyms.get(lot.kind.unit, ()) if is_a_cost else ()
        return next((other for other in others if rows[other].dimension in told), "")

    def counted(self) -> list[Kind]:
        return kinds_of(lot for lot in self.done if not (lot.whole and (lot.kind.modifiers or renames(lot))))

    def common(self, kinds: Sequence[Kind], lot: Lot) -> Kind:
        """One kind that takes in them all, if they can be counted together."""
        distinct = list(dict.fromkeys(member for kind in kinds for member in kind.either or [kind]))
        if len({(kind.head, kind.dimension, kind.either) for kind in distinct}) == 1:
            contents, units = {kind.content for kind in distinct}, {kind.unit for kind in distinct}
            modifiers = frozenset.intersection(*(kind.modifiers for kind in distinct))
            content, unit = (found.pop() if len(found) == 1 else "" for found in (contents, units))
            return replace(distinct[0], modifiers=modifiers, content=content, unit=unit)
        containers = {per.head for other in self.raw for per in other.pers}
        if any(kind.dimension or kind.either or kind.head in containers for kind in distinct):
            raise Refusal("ambiguous_noun", lot.span)
        return Kind(either=tuple(distinct))

    def unit(self, dimension: str, lot: Lot) -> str:
        """With no unit named, an amount is in the story's own. Money is in the largest that is no coin."""
        lexicon, rows = self.lexicon, self.lexicon.units
        units = {unit for unit in self.units - self.meant.keys() if lexicon.dimension(unit) == dimension}
        if dimension == Dimension.MONEY and units:
            if all(rows[unit].coin for unit in units):
                units = {row.name for row in rows.values() if row.dimension == rows[min(units)].dimension}
            return max(sorted(units), key=lambda unit: (not rows[unit].coin, rows[unit].size))
        if dimension == Dimension.TIME and any(other.kind.dimension == Dimension.CLOCK for other in self.raw):
            return lexicon.clock_unit
        if not units and lexicon.is_age(lot.verb):
            return lexicon.year
        if not units and dimension in _OF_A_FIGURE:
            sides = {lexicon.side_of(unit) for unit in self.units if lexicon.dimension(unit) in _OF_A_FIGURE}
            units = {lexicon.raised(side, dimension) or side for side in sides}
        if len(units) > 1:
            raise Refusal("unit_unclear", lot.span)
        return units.pop() if units else ""


def kinds_of(lots: Iterable[Lot]) -> list[Kind]:
    counted = (lot for lot in lots if lot.has_numeral or lot.marked(Mark.SOME, Mark.ASKED))
    return [lot.kind for lot in counted if lot.kind.head or lot.kind.dimension or lot.kind.either]


def sorts_of(lot: Lot) -> frozenset[str]:
    return lot.kind.modifiers | (lot.whole.kind.modifiers if lot.whole else frozenset())


def narrowed(kind: Kind, by: Kind) -> Kind:
    """The kind, with the modifiers and the unit of a mention that has no noun."""
    kind = replace(kind, modifiers=kind.modifiers | by.modifiers)
    return replace(kind, dimension=by.dimension, unit=by.unit) if by.unit else kind


def renames(lot: Lot) -> bool:
    """It says what some of the things counted are, and counts no new ones."""
    return lot.whole is not None and lot.kind != lot.whole.kind
