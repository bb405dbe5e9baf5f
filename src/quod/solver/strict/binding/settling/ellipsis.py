"""What a later mention leaves out: the noun of a bare number, a noun's modifiers, a question's unit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import GAINS, LOSSES, Dimension, Kind, Lot, Mark, Sense, Slot

_BRINGS_NEW_THINGS = (*GAINS, Sense.PUT, Sense.ARRIVE, Sense.HAVE)
_GOES_BACK = (Mark.MORE, Mark.DEFINITE, Mark.LEFT, Mark.NOW)
_OF_A_FIGURE = (Dimension.LENGTH, Dimension.AREA, Dimension.VOLUME)


def filled(story: Story, lots: list[Lot]) -> list[Lot]:
    names = {lot.name for lot in lots}
    return _Ellipses(story.grammar, lots, [lot for lot in story.lots if lot.name not in names]).filled()


class _Ellipses:
    def __init__(self, grammar: Grammar, lots: Sequence[Lot], scenic: Sequence[Lot]) -> None:
        self._scenic = scenic
        self._grammar, self._lexicon, self._raw = grammar, grammar.lexicon, lots
        self._done: list[Lot] = []
        self._units = {kind.unit for lot in lots for kind in (lot.kind, *lot.pers)} - {""}
        self._units |= {number.rest.unit for lot in lots for number in lot.numbers() if number.rest} - {""}
        self._meant = {
            unit: other
            for unit, others in self._lexicon.homonyms.items()
            for other in others
            if other in self._units
        }

    def filled(self) -> list[Lot]:
        for lot in self._raw:
            self._done.append(self._as_counted_before(lot).mapped(self._filled))
        return self._done

    @property
    def _clause(self) -> Lot:
        """The lot in hand, which a whole or a reference may be inside."""
        return self._raw[len(self._done)]

    def _as_counted_before(self, lot: Lot) -> Lot:
        """After "9 mugs cost $27", "four of them" are mugs."""
        extents = {other.kind for other in self._done if other.marked(Mark.EXTENT) and other.verb == lot.verb}
        if lot.marked(Mark.EXTENT) and lot.kind == Kind() and lot.number and len(extents) == 1:
            return replace(lot, kind=extents.pop(), whole=None, marks=lot.marks - {Mark.PART})
        return lot

    def _filled(self, lot: Lot) -> Lot:
        lot = replace(lot, pers=tuple(self._per(per, lot) for per in lot.pers))
        kind, verb = self._kind(lot), lot.verb
        if (other := self._meant.get(kind.unit)) and not kind.head:
            kind = replace(kind, dimension=self._lexicon.dimension(other), unit=other)
            if lot.marked(Mark.SIZED):
                verb = self._grammar.verb(self._lexicon.default_attributes[kind.dimension])
        if kind.dimension and not kind.unit:
            kind = replace(kind, unit=self._unit(kind.dimension, lot))
        if kind.dimension == Dimension.MONEY and (Use.MONEY, verb.name) in self._lexicon.verbs:
            verb = replace(self._grammar.verb(verb.name, Use.MONEY), said=verb.said)
        if (compared := lot.comparison) and compared.gap and compared.gap.unit == lot.kind.unit != kind.unit:
            lot = replace(lot, comparison=replace(compared, gap=replace(compared.gap, unit=kind.unit)))
        if kind.dimension == Dimension.MONEY and verb.sense is Sense.BUY:  # "Bought $5 worth of pens"
            verb = self._grammar.plain[Sense.PAY]
        return replace(lot, kind=kind, verb=verb)

    def _per(self, per: Kind, lot: Lot) -> Kind:
        """Each sign is each of the one sort of sign that was told of. A bare "each" is of a count."""
        if per.unit:
            return per
        if per.dimension and lot.marked(Mark.AVERAGE):  # "How fast" is in the story's units.
            return replace(per, unit=self._unit(per.dimension, lot))
        is_counted = any(other.kind.head == per.head for other in self._raw)
        if self._lexicon.is_in(per.head, Class.DAILY) and not is_counted and not lot.things(Slot.WHEN):
            return Kind(dimension=Dimension.TIME, unit=self._lexicon.day)
        if per.head:
            told = {
                thing.as_kind() for other in self._done for thing in other.things(Slot.FOR) if thing.plural
            }
            sorts = {kind for kind in (*told, *_kinds(self._done)) if kind.head == per.head}
            is_shortened = len(sorts) == 1 and sorts <= told and self._lexicon.is_shortening(per, *sorts)
            return sorts.pop() if is_shortened else per
        counts = [
            other for other in self._done if other.has_numeral and not (other.pers or other.kind.dimension)
        ]
        kinds = [other.kind for other in counts if other.kind.head != lot.kind.head]
        kinds = kinds or [
            o.kind for o in self._done if o.pers and o.number and not o.kind.dimension and lot.kind.dimension
        ]
        if lot.verb.sense is Sense.GET:  # Those who get are people, if people are counted.
            kinds = [kind for kind in kinds if self._lexicon.is_under(kind.head, Class.PERSON)] or kinds
        if per.dimension or not kinds:
            raise Refusal("each_unattached", lot.span)
        return self._common(kinds if lot.kind.head or lot.kind.dimension else kinds[-1:], lot)

    def _kind(self, lot: Lot) -> Kind:
        kind = lot.kind
        if kind.either and lot.whole:
            whole = lot.whole.kind
            return Kind(either=tuple(k if k.head else _narrowed(whole, k) for k in kind.either))
        if kind.either:
            return kind
        if kind.head:
            lot = replace(lot, kind=self._without_the_scene(lot))
            return self._as_stuff(lot) or self._lengthened(lot)
        if lot.whole:
            return _narrowed(lot.whole.kind, kind)
        if kind.dimension:
            return self._of_what_was_measured(lot)
        later = (other for other in self._raw if other.span > lot.span and other.sentence == lot.sentence)
        following = next((other for other in later if other.kind.head and other.verb == lot.verb), None)
        if kind.modifiers and following:  # "5 red and 3 blue pens"
            return replace(following.kind, modifiers=kind.modifiers)
        found = self._common(self._candidates(lot), lot)
        if found.either and len({other.sentence for other in self._done if other.kind in found.either}) > 1:
            raise Refusal("ambiguous_noun", lot.span)
        rivals = {
            one for one in found.modifiers for own in kind.modifiers if self._lexicon.are_rivals(one, own)
        }
        return _narrowed(replace(found, modifiers=found.modifiers - rivals), kind)

    def _without_the_scene(self, lot: Lot) -> Kind:
        """If she is sorting winter clothes, a question's "winter" narrows nothing that is counted."""
        scenes = (o for o in self._scenic if o.marked(Mark.ONGOING) or o.verb.sense in GAINS)
        busy = {word for o in scenes for word in _sorts(o) if not self._lexicon.is_quality(word)}
        holders = {o.things(Slot.WHO) for o in self._raw if o.is_state and o.has_numeral}
        busy |= {thing.head for things in holders for thing in things if len(holders) == 1}
        pers = {per.head for other in self._raw if other.kind.head == lot.kind.head for per in other.pers}
        busy |= {w for w in lot.kind.modifiers if pers and all(self._lexicon.is_a(per, w) for per in pers)}
        told = {word for other in self._raw if _is_told_alike(other, lot) for word in _sorts(other)}
        return replace(lot.kind, modifiers=lot.kind.modifiers - (busy - told))

    def _of_what_was_measured(self, lot: Lot) -> Kind:
        """After "3 cups of flour", "2 cups" is of flour."""
        kind = lot.kind
        pers = (per for other in self._done for per in other.pers)
        stuffs = {
            other.head for other in (*_kinds(self._done), *pers) if other.dimension == kind.dimension
        } - {""}
        is_of_nothing = kind.dimension in (Dimension.TIME, Dimension.MONEY) or lot.verb.sense is Sense.MEASURE
        is_another = lot.marked(Mark.EXTENT) and not any(
            lot.verb == other.verb and other.kind.head in stuffs for other in self._done
        )
        return kind if is_of_nothing or len(stuffs) != 1 or is_another else replace(kind, head=stuffs.pop())

    def _candidates(self, lot: Lot) -> list[Kind]:
        """What a bare number could count: the kind of its list, or those told before, or those after."""
        earlier = [other for other in self._done if not other.marked(Mark.EXTENT) and not _renames(other)]
        if not (lot.marked(Mark.UNCOUNTED) or self._clause.verb.sense is Sense.MEASURE):
            counts = [other for other in earlier if other.verb.sense is not Sense.MEASURE]
            is_traded = self._clause.verb.sense in (Sense.BUY, Sense.SELL)
            if is_traded and all(kind.dimension for kind in _kinds(counts)) and (goods := _goods(earlier)):
                return goods
            earlier = (
                counts if _kinds(counts) else earlier
            )  # A price or an age is not what a bare number counts.
        listed = _kinds(
            o for o in earlier if (o.sentence, o.verb, o.pers) == (lot.sentence, lot.verb, lot.pers)
        )
        if listed and lot.number and not lot.comparison:
            return listed[-1:]
        lost = _kinds(other for other in earlier if other.verb.sense in LOSSES)
        if lot.marks >= {Mark.ASKED, Mark.LEFT} and len(set(lost)) == 1 and _as_asked(lot, lost) == lost:
            return lost
        if self._clause.marked(Mark.REST) and len({kind.head for kind in _kinds(earlier)}) == 1:
            return _kinds(earlier)  # The rest are not of the sort that was just set apart.
        own_sentence = _kinds(o for o in earlier if o.sentence == lot.sentence and not o.pers)
        if lot.marked(Mark.LEFT) and lot.number and len(set(own_sentence)) == 1:
            return own_sentence
        near = _kinds(o for o in earlier if o.sentence == lot.sentence and not o.pers and o.number)
        if len(set(near)) == 1 and not (lot.number or lot.marked(Mark.ASKED) or lot.comparison):
            return near  # "Of them" is of what its own sentence counts.
        if lot.marked(Mark.ASKED) and (
            done := _kinds(o for o in earlier if o.verb == lot.verb and o.is_vague)
        ):
            return done
        own = {per.head for per in lot.pers if per.head}
        contents = [Kind(kind.content) for kind in _kinds(earlier) if kind.content and kind.head in own]
        later = [self._unsorted(kind) for kind in _kinds(self._raw)]
        for kinds in (_kinds(earlier), later, contents, _kinds(self._scenic)):
            if kinds := [kind for kind in kinds if kind.head not in own]:
                return self._without_containers(_as_asked(lot, kinds) or kinds)
        raise Refusal("noun_missing", lot.span)

    def _without_containers(self, kinds: list[Kind]) -> list[Kind]:
        """After 4 packs of 9 pens, "them all" and "12" are pens. So is any, once pens are counted."""
        clause, rates = (
            self._clause,
            [lot for lot in self._done if len(lot.pers) == 1 and not lot.kind.dimension],
        )
        if len(rates) != 1 or {kind.head for kind in kinds} != {rates[0].kind.head, rates[0].pers[0].head}:
            return kinds
        [rate], [*counts] = rates, (lot for lot in self._done if lot.number and not lot.pers)
        packs = sum(lot.number.value for lot in counts if lot.number and lot.kind.head == rate.pers[0].head)
        is_asked = any(lot.marked(Mark.ASKED) and lot.kind.head == rate.kind.head for lot in self._raw)
        are_contents = (
            (clause.marked(Mark.ALL) and is_asked)
            or (clause.number is not None and clause.number.value > packs > 0 and bool(clause.whole))
            or (bool(counts) and counts[-1].kind.head == rate.kind.head)
        )
        return [kind for kind in kinds if kind.head == rate.kind.head] if are_contents else kinds

    def _unsorted(self, kind: Kind) -> Kind:
        """That the question is of red pens does not make a bare number before it one of red pens."""
        scene = {word for lot in self._scenic for word in _sorts(lot)}
        qualities = {word for word in kind.modifiers - scene if self._lexicon.is_quality(word)}
        return replace(kind, modifiers=kind.modifiers - qualities)

    def _common(self, kinds: Sequence[Kind], lot: Lot) -> Kind:
        """One kind that takes in them all, if they can be counted together."""
        distinct = list(dict.fromkeys(member for kind in kinds for member in kind.either or [kind]))
        if len({(kind.head, kind.dimension, kind.either) for kind in distinct}) == 1:
            contents, units = {kind.content for kind in distinct}, {kind.unit for kind in distinct}
            modifiers = frozenset.intersection(*(kind.modifiers for kind in distinct))
            content, unit = (found.pop() if len(found) == 1 else "" for found in (contents, units))
            return replace(distinct[0], modifiers=modifiers, content=content, unit=unit)
        containers = {per.head for other in self._raw for per in other.pers}
        if any(kind.dimension or kind.either or kind.head in containers for kind in distinct):
            raise Refusal("ambiguous_noun", lot.span)
        return Kind(either=tuple(distinct))

    def _as_stuff(self, lot: Lot) -> Kind | None:
        """After 3 cups of flour, "the flour" is in cups. Pieces of fruit are fruits."""
        kind, lexicon, counted = lot.kind, self._lexicon, self._counted()
        same = [other for other in counted if other.head == kind.head]
        if not same and kind.content and lexicon.is_in(kind.head, Class.PORTION) and lot.marked(Mark.ASKED):
            return replace(kind, head=kind.content, content="")
        later = {
            o.kind
            for o in self._raw
            if lexicon.is_in(o.kind.head, Class.PORTION) and o.kind.content in ("", kind.head)
        }
        if (
            lot.marked(Mark.SOME)
            and lexicon.is_in(kind.head, Class.MASS)
            and len({k.head for k in later}) == 1
        ):
            return replace(later.pop(), content=kind.head, modifiers=kind.modifiers)
        units = {(other.dimension, other.unit) for other in counted if other.unit}
        if lot.marked(Mark.UNCOUNTED) and len(units) == 1 and any(other.ratio for other in self._done):
            [(dimension, unit)] = units  # The parts of a mixture are measured alike.
            return kind if kind.dimension else replace(kind, dimension=dimension, unit=unit)
        if kind.dimension or any(not other.dimension for other in same):
            return None
        if same:
            return (
                None
                if lot.number
                else _narrowed(replace(self._common(same, lot), modifiers=frozenset()), kind)
            )
        holding = [other for other in counted if other.content == kind.head]
        portions = [other for other in holding if lexicon.is_in(other.head, Class.PORTION)]
        containers = {other.head for other in holding}
        portions = portions or [
            rate.kind
            for rate in self._done
            if lexicon.is_in(rate.kind.head, Class.PORTION) and any(p.head in containers for p in rate.pers)
        ]
        found = portions or (holding if lot.marked(Mark.UNCOUNTED, Mark.DEFINITE) else [])
        is_stuff = lexicon.is_in(kind.head, Class.MASS) or not lot.marked(Mark.PLURAL)
        return _narrowed(self._common(found, lot), kind) if found and is_stuff else None

    def _lengthened(self, lot: Lot) -> Kind:
        """A noun that goes back to the one earlier kind of its name has that kind's modifiers."""
        kind, same = lot.kind, {other for other in self._counted() if other.head == lot.kind.head}
        if len(same) != 1:
            return kind
        [earlier] = same
        if kind.dimension != earlier.dimension or kind.content not in ("", earlier.content):
            return kind
        holders = {o.things(Slot.WHO) for o in self._done if o.is_state and o.sentence != lot.sentence}
        is_told_again = lot.is_state and lot.things(Slot.WHO) in holders
        references = (o.comparison.reference for o in self._done if o.comparison)
        is_told_again = is_told_again or any(
            (other.verb, other.things(Slot.WHO)) == (lot.verb, lot.things(Slot.WHO)) for other in references
        )
        goes_back = lot.marked(*_GOES_BACK) or is_told_again or bool(lot.pers or self._clause.comparison)
        is_old = goes_back or lot.verb.sense not in _BRINGS_NEW_THINGS
        is_a_likeness = self._lexicon.any_in(earlier.modifiers, Class.PRIVATIVE)
        if is_a_likeness and lot.things(Slot.DOING) and not goes_back:
            return kind  # The eggs that she bakes with need not be her chocolate eggs.
        if is_old and kind.modifiers <= earlier.modifiers and not lot.marked(Mark.ASKED, Mark.TOTAL):
            return _narrowed(earlier, kind)
        is_empty = self._lexicon.any_in(kind.modifiers, Class.EMPTY)
        return kind if is_empty else replace(kind, content=earlier.content)

    def _counted(self) -> list[Kind]:
        return _kinds(lot for lot in self._done if not (lot.whole and (lot.kind.modifiers or _renames(lot))))

    def _unit(self, dimension: str, lot: Lot) -> str:
        """With no unit named, an amount is in the story's own. Money is in the largest that is no coin."""
        lexicon, rows = self._lexicon, self._lexicon.units
        units = {unit for unit in self._units - self._meant.keys() if lexicon.dimension(unit) == dimension}
        if dimension == Dimension.MONEY and units:
            if all(rows[unit].coin for unit in units):
                units = {row.name for row in rows.values() if row.dimension == rows[min(units)].dimension}
            return max(sorted(units), key=lambda unit: (not rows[unit].coin, rows[unit].size))
        if dimension == Dimension.TIME and any(
            other.kind.dimension == Dimension.CLOCK for other in self._raw
        ):
            return lexicon.clock_unit
        if not units and dimension in _OF_A_FIGURE:
            sides = {lexicon.side_of(unit) for unit in self._units if lexicon.dimension(unit) in _OF_A_FIGURE}
            units = {lexicon.raised(side, dimension) or side for side in sides}
        if len(units) > 1:
            raise Refusal("unit_unclear", lot.span)
        return units.pop() if units else ""


def _kinds(lots: Iterable[Lot]) -> list[Kind]:
    counted = (lot for lot in lots if lot.has_numeral or lot.marked(Mark.SOME, Mark.ASKED))
    return [lot.kind for lot in counted if lot.kind.head or lot.kind.dimension or lot.kind.either]


def _goods(lots: Iterable[Lot]) -> list[Kind]:
    prices = (
        lot
        for lot in lots
        if (lot.pers or lot.verb.sense is Sense.MEASURE) and lot.kind.dimension == Dimension.MONEY
    )
    return [
        kind for lot in prices for kind in lot.pers or [thing.as_kind() for thing in lot.things(Slot.WHO)]
    ]


def _is_told_alike(other: Lot, lot: Lot) -> bool:
    return not other.marked(Mark.ASKED) and (
        other.kind.head in ("", lot.kind.head) or not lot.marked(Mark.ASKED)
    )


def _sorts(lot: Lot) -> frozenset[str]:
    return lot.kind.modifiers | (lot.whole.kind.modifiers if lot.whole else frozenset())


def _as_asked(lot: Lot, kinds: list[Kind]) -> list[Kind]:
    """ "How many" asks for a count. "How much" asks for a measure, which is money if it is paid or earned."""
    if not lot.marked(Mark.UNCOUNTED):
        return [kind for kind in kinds if not kind.dimension] if lot.marked(Mark.ASKED) else kinds
    is_paid = lot.verb.sense in (Sense.PAY, Sense.EARN) or not any(kind.head and kind.unit for kind in kinds)
    if is_paid and any(kind.dimension == Dimension.MONEY for kind in kinds):
        return [Kind(dimension=Dimension.MONEY)]
    return [kind for kind in kinds if kind.dimension not in ("", Dimension.TIME)]


def _narrowed(kind: Kind, by: Kind) -> Kind:
    """The kind, with the modifiers and the unit of a mention that has no noun."""
    kind = replace(kind, modifiers=kind.modifiers | by.modifiers)
    return replace(kind, dimension=by.dimension, unit=by.unit) if by.unit else kind


def _renames(lot: Lot) -> bool:
    """It says what some of the things counted are, and counts no new ones."""
    return lot.whole is not None and lot.kind != lot.whole.kind
