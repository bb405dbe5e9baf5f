"""What the clauses have told so far, and how a quantity phrase becomes a lot of it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.strict.binding.features import Features
from quod.solver.strict.binding.nouns import head_and_modifiers, kind_in, kind_of, number_of
from quod.solver.strict.binding.referents import Referents
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Role
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Number, Scenery, Sense, Slot, Thing
from quod.solver.typed import Span


class Story:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.lexicon = grammar, grammar.lexicon
        self.referents = Referents(grammar.lexicon)
        self.lots: list[Lot] = []
        self.scenery: list[Scenery] = []
        self.extents: dict[Span, Lot] = {}  # one lot, however many clauses share it
        self._names = (f"q{n}" for n in count(1))

    def named(self, lot: Lot) -> Lot:
        return replace(lot, name=next(self._names))

    def beside(self, lot: Lot, kind: Kind | None = None, span: Span | None = None) -> Lot:
        """Something that there is, at the time of the lot, with nothing else said of it."""
        have = self.grammar.plain[Sense.HAVE]
        empty = Lot("", kind or Kind(), have, (), frozenset(), lot.order, span or lot.span, lot.sentence)
        return self.named(empty)

    def counted(self, features: Features, lot: Lot) -> Lot:
        """The lot, with the amount and the kind that the features give."""
        number = number_of(self.lexicon, features.word(Role.NUMBER))
        kind = self._in_unit_asked(features, kind_of(self.lexicon, features, number.unit if number else ""))
        if owner := features.phrase(Role.OWNER):
            lot = self._owned(lot, self.referents.owners(owner))
        if kind.head and not kind.unit and Mark.ASKED not in features.marks:
            is_any = number is not None and number.source == "single"
            is_one = is_any or (
                not number and Mark.DEFINITE in features.marks and Mark.PLURAL not in features.marks
            )
            self.referents.counted(replace(kind.as_thing(), plural=not is_one, generic=is_any), lot.span)
        number = number and replace(number, unit=kind.unit, rest=self._rest(features, lot))
        share = number_of(self.lexicon, features.word(Role.SHARE))
        lot = replace(self.named(lot), kind=kind, number=number, share=share).marking(*features.marks)
        whole = features.phrase(Role.WHOLE)
        return self._part_of(lot, whole) if whole else lot

    def _rest(self, features: Features, lot: Lot) -> Number | None:
        if not (phrase := features.phrase(Role.REMNANT)):
            return None
        with Features(phrase) as smaller:
            return self.counted(smaller, lot).number

    def _in_unit_asked(self, features: Features, kind: Kind) -> Kind:
        phrase = features.phrase(Role.UNIT)
        if not phrase:
            return kind
        named = kind_in(self.lexicon, phrase)
        if Mark.ASKED not in features.marks or kind.unit not in ("", named.unit):
            raise Refusal("feature_unread", phrase.span)
        return replace(kind, dimension=named.dimension, unit=named.unit)

    def _owned(self, lot: Lot, owners: frozenset[Thing]) -> Lot:
        """What is done with another's things is done at his expense."""
        doers = lot.things(Slot.WHO)
        if owners == doers or lot.things(Slot.FROM):
            return lot
        return lot.placed(Slot.FROM if doers or lot.marked(Mark.SELF) else Slot.WHO, *owners)

    def _part_of(self, lot: Lot, phrase: Phrase) -> Lot:
        with Features(phrase) as features:
            features.word(Role.PRONOUN)  # "Of them" leaves the kind out, as a bare number does.
            whole = self.counted(features, self.beside(lot, span=phrase.span))
        if lot.number and lot.kind.dimension == Dimension.MONEY and self._is_another_fund(phrase):
            raise Refusal("base_unclear", phrase.span)
        if owners := whole.things(Slot.WHO):
            lot = self._owned(lot, owners)
        if whole.number:  # "3 of the 20 boys" tells of the 20 too.
            places = lot.things(Slot.AT) if lot.marked(Mark.SELF) else ()
            self.lots.append(replace(whole.placed(Slot.AT, *places), order=lot.order - 1))
        kind = whole.kind if lot.marked(Mark.EXTENT) else lot.kind
        return replace(lot, kind=kind, whole=replace(self.named(whole), number=None)).marking(Mark.PART)

    def _is_another_fund(self, phrase: Phrase) -> bool:
        """ "$12 of her wages" need not be of the money that she got for her birthday."""
        head, modifiers = head_and_modifiers(self.lexicon, Features(phrase))
        named = {head, *modifiers} - {"", *self.lexicon.dimension_nouns, *self.lexicon.units}
        sums = [lot for lot in self.lots if lot.kind.dimension == Dimension.MONEY]
        return bool(sums) and not all(
            any(word in (lot.kind.head, *lot.words()) for lot in sums) for word in named
        )


@record
class Clause:
    """The one in hand. Each step of binding takes the features that it understands."""

    story: Story
    features: Features
    words: Sequence[Word]  # of its sentence
