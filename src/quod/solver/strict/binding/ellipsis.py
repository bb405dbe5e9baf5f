"""What a later mention leaves out: the noun of a bare number, the modifiers of a noun, the unit of a question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.nouns import narrowed
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot

_ADDS_NEW_THINGS = (Sense.GET, Sense.BUY, Sense.MAKE, Sense.PUT, Sense.ARRIVE, Sense.HAVE)
_OF_A_FIGURE = (Dimension.LENGTH, Dimension.AREA, Dimension.VOLUME)
_OF_MONEY = (Sense.PAY, Sense.EARN)


class Ellipses:
    def __init__(self, grammar: Grammar, lots: Sequence[Lot]) -> None:
        self._grammar, self._lexicon, self._raw = grammar, grammar.lexicon, lots
        self._done: list[Lot] = []
        self._per_heads = {per.head for lot in lots for per in lot.pers} - {""}

    def filled(self) -> list[Lot]:
        for lot in self._raw:
            self._done.append(lot.mapped(self._filled))
        return self._done

    def _filled(self, lot: Lot) -> Lot:
        lot = replace(lot, pers=tuple(self._per(per, lot) for per in lot.pers))
        kind = self._kind(lot)
        if kind.dimension and not kind.unit:
            kind = replace(kind, unit=self._unit(kind, lot))
        verb = lot.verb
        if kind.dimension == Dimension.MONEY and (Use.MONEY, verb.name) in self._lexicon.verbs:
            verb = self._grammar.verb(verb.name, Use.MONEY)
        return replace(lot, kind=kind, verb=verb)

    def _per(self, per: Kind, lot: Lot) -> Kind:
        if per.head or per.unit:
            return per
        if per.dimension:
            raise Refusal("each_unattached", lot.span)
        counts = [other for other in self._done if not other.pers and not other.kind.dimension]
        kinds = [other.kind for other in counts if other.kind.head != lot.kind.head and other.has_numeral]
        if not kinds:
            raise Refusal("each_unattached", lot.span)
        return self._common(kinds if lot.kind.head or lot.kind.dimension else kinds[-1:], lot)

    def _kind(self, lot: Lot) -> Kind:
        kind = lot.kind
        if kind.either:
            return kind
        if kind.head:
            return self._lengthened(lot)
        if lot.whole:
            return narrowed(lot.whole.kind, kind)
        if kind.dimension:
            measured = {k.head for k in self._kinds(self._done) if k.dimension == kind.dimension} - {""}
            is_stuff = (
                len(measured) == 1 and lot.verb.sense is not Sense.MEASURE and not lot.marked(Mark.EXTENT)
            )
            is_stuff = is_stuff and kind.dimension not in (Dimension.TIME, Dimension.MONEY)
            return replace(kind, head=measured.pop()) if is_stuff else kind
        if kind.modifiers and (following := self._following(lot)):
            return replace(following.kind, modifiers=kind.modifiers)
        found = self._common(self._candidates(lot), lot)
        if found.either and len({other.sentence for other in self._done if other.kind in found.either}) > 1:
            raise Refusal("ambiguous_noun", lot.span)
        rivals = {m for m in found.modifiers for own in kind.modifiers if self._lexicon.are_rivals(m, own)}
        return narrowed(replace(found, modifiers=found.modifiers - rivals), kind)

    def _following(self, lot: Lot) -> Lot | None:
        later = (other for other in self._raw if other.span > lot.span and other.sentence == lot.sentence)
        return next((other for other in later if other.kind.head and other.verb == lot.verb), None)

    def _kinds(self, lots: Iterable[Lot]) -> list[Kind]:
        counted = (lot for lot in lots if lot.has_numeral or lot.marked(Mark.SOME, Mark.ASKED))
        return [lot.kind for lot in counted if lot.kind.head or lot.kind.dimension or lot.kind.either]

    def _candidates(self, lot: Lot) -> list[Kind]:
        """The kinds that a bare number could count."""
        told = [other for other in self._done if not other.marked(Mark.EXTENT) and not _renames(other)]
        beside = [o for o in told if (o.sentence, o.verb, o.pers) == (lot.sentence, lot.verb, lot.pers)]
        if lot.number and not lot.comparison and self._kinds(beside):
            return self._kinds(beside)[-1:]
        own = {per.head for per in lot.pers if per.head}
        is_money = lot.verb.sense in _OF_MONEY and lot.marked(Mark.UNCOUNTED)
        contents = [Kind(kind.content) for kind in self._kinds(told) if kind.content and kind.head in own]
        for kinds in (self._kinds(told), self._kinds(self._raw), contents):
            kinds = [kind for kind in kinds if kind.head not in own]
            money = [Kind(dimension=Dimension.MONEY) for kind in kinds if kind.dimension == Dimension.MONEY]
            if (
                money
                and (is_money or lot.marked(Mark.UNCOUNTED))
                and not any(k.head and k.unit for k in kinds if not is_money)
            ):
                return money
            if lot.marked(Mark.UNCOUNTED):
                kinds = [kind for kind in kinds if kind.dimension not in ("", Dimension.TIME)] or kinds
            elif lot.marked(Mark.ASKED):
                kinds = [kind for kind in kinds if not kind.dimension] or kinds
            if kinds:
                return kinds
        raise Refusal("noun_missing", lot.span)

    def _common(self, kinds: Sequence[Kind], lot: Lot) -> Kind:
        """One kind that takes in them all, if they can be counted together."""
        distinct = list(dict.fromkeys(kinds))
        if len({(kind.head, kind.dimension, kind.either) for kind in distinct}) == 1:
            contents, units = {kind.content for kind in distinct}, {kind.unit for kind in distinct}
            modifiers = frozenset.intersection(*(kind.modifiers for kind in distinct))
            content, unit = (found.pop() if len(found) == 1 else "" for found in (contents, units))
            return replace(distinct[0], modifiers=modifiers, content=content, unit=unit)
        if any(kind.dimension or kind.either or kind.head in self._per_heads for kind in distinct):
            raise Refusal("ambiguous_noun", lot.span)
        return Kind(either=tuple(distinct))

    def _lengthened(self, lot: Lot) -> Kind:
        """A noun that goes back to the one earlier kind of its name has that kind's modifiers and unit."""
        kind, lexicon = lot.kind, self._lexicon
        counted = self._kinds(other for other in self._done if not _renames(other))
        if lexicon.is_in(kind.head, Class.PORTION) and kind.content:
            if not any(other.head == kind.head for other in counted) and lot.marked(Mark.ASKED):
                return replace(kind, head=kind.content, content="")
        same = [other for other in counted if other.head == kind.head]
        if not kind.dimension and not any(not other.dimension for other in same):
            is_stuff = lexicon.is_in(kind.head, Class.MASS) or not lot.marked(Mark.PLURAL)
            portions = [k for k in counted if k.content == kind.head and lexicon.is_in(k.head, Class.PORTION)]
            containers = [
                k for k in counted if k.content == kind.head and lot.marked(Mark.UNCOUNTED, Mark.DEFINITE)
            ]
            if not lot.number and same:
                return narrowed(replace(self._common(same, lot), modifiers=frozenset()), kind)
            if is_stuff and not same and (portions or containers):
                return narrowed(self._common(portions or containers, lot), kind)
        is_new = lot.verb.sense in _ADDS_NEW_THINGS and not lot.marked(
            Mark.MORE, Mark.DEFINITE, Mark.LEFT, Mark.NOW
        )
        is_new = is_new and not (
            lot.is_state
            and any(
                o.is_state and o.things(Slot.WHO) == lot.things(Slot.WHO)
                for o in self._done
                if o.sentence != lot.sentence
            )
        )
        if (
            len(set(same)) == 1
            and kind.dimension == same[0].dimension
            and kind.content in ("", same[0].content)
        ):
            if not kind.modifiers and not lot.marked(Mark.ASKED, Mark.TOTAL) and (lot.pers or not is_new):
                return narrowed(same[0], kind)
            return replace(kind, content=same[0].content)
        return kind

    def _unit(self, kind: Kind, lot: Lot) -> str:
        """With no unit named, an amount is in the story's own. Among several of money it is the largest."""
        kinds = [k for other in self._raw for k in (other.kind, *other.pers) if k.dimension == kind.dimension]
        units = {other.unit for other in kinds if other.unit}
        if kind.dimension == Dimension.MONEY and units:
            rows = self._lexicon.units
            currencies = {rows[unit].dimension for unit in units if rows[unit].coin}
            if all(rows[unit].coin for unit in units):
                units = {row.name for row in rows.values() if row.dimension in currencies}
            return max(sorted(units), key=lambda unit: rows[unit].size)
        lengths = {k.unit for other in self._raw if (k := other.kind).unit and k.dimension in _OF_A_FIGURE}
        if (
            not units
            and kind.dimension in _OF_A_FIGURE
            and len(sides := set(map(self._lexicon.side_of, lengths))) == 1
        ):
            return self._lexicon.raised(side := sides.pop(), kind.dimension) or side
        if not units and any(other.kind.dimension == Dimension.CLOCK for other in self._raw):
            return self._lexicon.clock_unit
        if len(units) > 1:
            raise Refusal("unit_unclear", lot.span)
        return units.pop() if units else ""


def _renames(lot: Lot) -> bool:
    """It says what some of the things counted are, and counts no new ones."""
    return lot.whole is not None and lot.kind != lot.whole.kind
