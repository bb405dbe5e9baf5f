"""One clause, as the lots that it tells of. Kinds that it leaves out are filled in afterwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.features import Features, members
from quod.solver.strict.binding.nouns import as_kind, as_thing, kind_in, kind_of, number_of
from quod.solver.strict.binding.referents import Referents
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import (
    MOODS,
    THEY,
    Comparison,
    Dimension,
    Kind,
    Lot,
    Mark,
    Number,
    Scenery,
    Sense,
    Setting,
    Slot,
    Thing,
    Verb,
)
from quod.solver.typed import Span

_MOVES = (Sense.TRAVEL, Sense.UNKNOWN)
_KEPT_BY_A_PARTICLE = (Sense.ACT, Sense.TRAVEL, Sense.DIVIDE, Sense.MAKE, Sense.BUY, Sense.SELL)
_TAKES_FROM_WHAT_WAS_TOLD = (Sense.LOSE, Sense.TAKE, Sense.REMOVE, Sense.DEPART)
_GAINS = (Sense.GET, Sense.BUY, Sense.MAKE)
_DIRECTIONS = frozenset({Mark.MORE, Mark.FEWER, Mark.DIFFERENCE})
_TIMES = frozenset({Mark.PAST, Mark.FUTURE, Mark.THEN, Mark.PRIOR, Mark.PERFECT})


@dataclass(slots=True)
class Story:
    """What the clauses have told so far."""

    grammar: Grammar
    referents: Referents
    lots: list[Lot] = field(default_factory=list)
    scenery: list[Scenery] = field(default_factory=list)
    names: Iterator[str] = field(default_factory=lambda: (f"q{n}" for n in count(1)))
    extents: dict[Span, Lot] = field(default_factory=dict)  # one lot, however many clauses share it


class Clause:
    def __init__(self, story: Story, features: Features, words: Sequence[Word], order: int) -> None:
        """`words` are those of its sentence."""
        self._story, self._features, self._words, self._order = story, features, words, order
        self._grammar, self._lexicon = story.grammar, story.grammar.lexicon
        subject = features.phrase(Role.WHO)
        if subject:  # "For Ana's party, she ..."
            story.referents.notice_owners([word for word in words if word.token.span < subject.span])
        self._who = story.referents.subject(subject) if subject else frozenset()

    def bind(self) -> None:
        features = self._features
        kept = features.words(Role.WORD)
        self._story.referents.notice(kept)
        if Mark.IDLE in features.marks:
            self._bind_scenery(kept)
            return
        if kept:
            self._story.scenery.append(self._scenery(kept, ()))
        quantities = features.phrases(Role.WHAT)
        for quantity in quantities:
            features.add(quantity)
        lot = self._counted(features, self._described(quantities[-1].span if quantities else features.span))
        if Mark.LEVEL in lot.marks:
            self._story.lots.append(self._spread(self._levelled(lot)))
            return
        lot = self._spread(self._compared(self._qualified(self._with_verb(lot))))
        self._tell_contents(lot, features)
        self._tell_supply(lot)
        self._tell_speed(lot)
        self._story.lots += self._distributed(lot) if self._tell_price(lot) else ()

    def _bind_scenery(self, kept: list[Word]) -> None:
        features = self._features
        for role in (Role.PER, Role.SETTING):
            features.phrases(
                role
            )  # Its words are all in the clause's span, and the contract sees them there.
        word, named = features.word(Role.VERB), features.constant(Role.VERB)
        verbs = [word] if word else [] if named else [word for word in kept if word.verb]
        start, end = features.span
        inside = [word for word in self._words if start <= word.token.span[0] < end]
        self._story.scenery.append(self._scenery(inside, verbs))

    def _scenery(self, words: Sequence[Word], verbs: Sequence[Word]) -> Scenery:
        lemmas = frozenset(lemma for word in words for lemma in (word.noun, word.verb) if lemma)
        verbs = [*verbs, *(word for word in words if Class.PAST in word.symbols)]
        uses = (Use.SUBJECT, Use.OBJECT)
        found = [self._grammar.verb(word.verb, use) for word in verbs for use in uses]
        known = [verb for verb in found if verb.sense is not Sense.UNKNOWN]
        span = (words[0].token.span[0], words[-1].token.span[1])
        return Scenery(lemmas, tuple(known or found), frozenset(self._features.marks), self._order, span)

    def _described(self, span: Span) -> Lot:
        """The clause's circumstances, with nothing counted yet."""
        settings = [Setting(Slot.WHO, self._who)] if self._who else []
        for setting in map(self._setting, self._features.phrases(Role.SETTING)):
            settings = [earlier for earlier in settings if not self._overrides(setting, earlier)] + [setting]
        sentence = (self._words[0].token.span[0], self._words[-1].token.span[1])
        verb = self._grammar.plain[Sense.HAVE]
        return Lot("", Kind(), verb, tuple(settings), frozenset(), self._order, span, sentence)

    def _overrides(self, later: Setting, earlier: Setting) -> bool:
        """A member of a list may name its own recipient or day."""
        pairs = ((one.head, other.head) for one in later.things for other in earlier.things)
        are_rivals = any(self._lexicon.are_rivals(*pair) for pair in pairs)
        return later.slot is earlier.slot and (later.slot is Slot.TO or are_rivals)

    def _setting(self, phrase: Phrase) -> Setting:
        with Features(phrase) as features:
            slot = Slot(features.constant(Role.SLOT))
            if party := features.phrase(Role.THING):
                return Setting(slot, self._story.referents.things(party, self._who))
            first, *rest = [
                w.lemma for w in features.words(Role.WORD) if Class.FUNCTION not in w.symbols
            ] or [""]
            return Setting(slot, frozenset([Thing(first, frozenset(rest))]))

    def _counted(self, features: Features, lot: Lot) -> Lot:
        number = number_of(self._lexicon, features.word(Role.NUMBER))
        kind = kind_of(self._lexicon, features, number.unit if number else "")
        if unit := features.phrase(Role.UNIT):
            named = kind_in(self._lexicon, unit)
            if Mark.ASKED not in features.marks or kind.unit not in ("", named.unit):
                raise Refusal("feature_unread", unit.span)
            kind = replace(kind, dimension=named.dimension, unit=named.unit)
        if owner := features.phrase(Role.OWNER):
            owners = self._story.referents.owners(owner)
            lot = lot if owners == self._who else lot.placed(Slot.FROM, *owners)
        lot = replace(
            lot,
            name=next(self._story.names),
            kind=kind,
            marks=lot.marks | features.marks,
            number=number and replace(number, unit=kind.unit),
            share=number_of(self._lexicon, features.word(Role.SHARE)),
        )
        if kind.head and not kind.unit and Mark.ASKED not in features.marks:
            is_one = number is not None and number.source == "single"
            self._story.referents.counted(
                replace(as_thing(kind), plural=not is_one, generic=is_one), lot.span
            )
        whole = features.phrase(Role.WHOLE)
        return self._part_of(lot, whole) if whole else lot

    def _part_of(self, lot: Lot, phrase: Phrase) -> Lot:
        with Features(phrase) as features:
            features.word(Role.PRONOUN)
            owner = features.phrase(Role.OWNER)
            owners = self._story.referents.owners(owner) if owner else frozenset()
            described = self._whole(lot) if not owners else self._whole(lot).placed(Slot.WHO, *owners)
            whole = self._counted(features, replace(described, span=phrase.span))
        if whole.number:
            places = lot.things(Slot.AT)
            whole = whole.placed(Slot.AT, *places) if places and Mark.SELF in lot.marks else whole
            self._story.lots.append(replace(whole, order=self._order - 1))
        if owners and owners != self._who and not lot.things(Slot.FROM):
            lot = lot.placed(Slot.FROM if self._who or Mark.SELF in lot.marks else Slot.WHO, *owners)
        kind = (
            replace(whole.kind, modifiers=whole.kind.modifiers | lot.kind.modifiers)
            if lot.marked(Mark.EXTENT)
            else lot.kind
        )
        return replace(lot, kind=kind, whole=replace(whole, number=None), marks=lot.marks | {Mark.PART})

    def _whole(self, lot: Lot, kind: Kind | None = None) -> Lot:
        verb = self._grammar.plain[Sense.HAVE]
        return Lot(
            next(self._story.names), kind or Kind(), verb, (), frozenset(), lot.order, lot.span, lot.sentence
        )

    def _with_verb(self, lot: Lot) -> Lot:
        features = self._features
        word, particle = features.word(Role.VERB), features.word(Role.PARTICLE)
        lemma = features.constant(Role.VERB) or self._grammar.plain[Sense.HAVE].name
        if Mark.SIZED in lot.marks:
            fitting = (
                name
                for name, row in self._lexicon.attributes.items()
                if row.dimension == lot.kind.dimension and row.by_default
            )
            lemma = next(fitting, lemma)
        if word:
            lemma = self._lexicon.attribute_of.get(word.noun) or word.verb
        if Mark.PASSIVE in lot.marks or Mark.SELF not in lot.marks:
            lot = replace(lot, marks=lot.marks - {Mark.SELF}, verb=self._transitive(lot, lemma, particle))
            if (
                word
                and Mark.PASSIVE in lot.marks
                and lot.verb.sense is Sense.UNKNOWN
                and not (particle or lot.settings)
            ):
                return self._said_to_be(lot, Kind(modifiers=frozenset([word.noun])))
            if lot.marks >= {Mark.ASKED, Mark.LEFT} and lot.verb.sense in _GAINS and not lot.marked(*MOODS):
                return replace(
                    lot, verb=self._grammar.plain[Sense.HAVE]
                )  # The extra that she picked is what she has left.
            return self._with_dimension(lot)
        following = particle or (word and next(iter(self._words[self._words.index(word) + 1 :]), None))
        following = None if Role.PER in features else following
        verb = self._intransitive(lemma, following.token.text if following else "", particle is not None)
        if verb.sense is Sense.HAVE and lot.whole and lot.whole.things(Slot.WHO):
            lot = lot.without(Slot.FROM).placed(Slot.WHO, *lot.whole.things(Slot.WHO))
        if Mark.ONGOING in lot.marks and verb.sense in (Sense.ACT, *_MOVES):
            lot = replace(lot, settings=(*lot.settings, Setting(Slot.DOING, frozenset([Thing(lemma)]))))
            verb = self._grammar.plain[Sense.HAVE]
        return replace(lot, verb=self._grammar.plain[Sense.HAVE] if verb.sense is Sense.HAVE else verb)

    def _levelled(self, lot: Lot) -> Lot:
        """Something rises or falls in an attribute: the one named, or else the last that was told."""
        features, lexicon = self._features, self._lexicon
        word, particle, named = (
            features.word(Role.VERB),
            features.word(Role.PARTICLE),
            features.word(Role.ATTRIBUTE),
        )
        verb = self._intransitive(
            word.verb if word else "", particle.token.text if particle else "", bool(particle)
        )
        told = [other for other in self._story.lots if other.verb.sense is Sense.MEASURE]
        if verb.sense not in (Sense.RISE, Sense.FALL) or not (named or told):
            raise Refusal("verb_unknown", lot.span)
        attribute = self._grammar.verb(lexicon.attribute_of[named.noun]) if named else told[-1].verb
        holders = {other.things(Slot.WHO) for other in told if other.verb.name == attribute.name}
        if len(holders) == 1 and all(not thing.head.isalpha() for thing in self._who):
            lot = lot.without(Slot.WHO) if holders == {frozenset()} else lot.placed(Slot.WHO, *holders.pop())
        kind = replace(lot.kind, dimension=lot.kind.dimension or lexicon.attributes[attribute.name].dimension)
        return replace(
            lot, kind=kind, verb=verb, via=attribute, factor=number_of(lexicon, features.word(Role.FACTOR))
        )

    def _transitive(self, lot: Lot, lemma: str, particle: Word | None) -> Verb:
        uses = (Use.MONEY, Use.OBJECT) if lot.kind.dimension == Dimension.MONEY else (Use.OBJECT,)
        plain = self._grammar.verb(lemma, *uses)
        if not particle:
            return plain
        phrasal = self._grammar.verb(f"{lemma} {particle.token.text}", *uses)
        return plain if phrasal.sense is Sense.UNKNOWN and plain.sense in _KEPT_BY_A_PARTICLE else phrasal

    def _intransitive(self, lemma: str, following: str, is_particle: bool) -> Verb:
        """Those who buy or eat are not themselves bought or eaten, so such a verb changes no count here."""
        phrasal = self._grammar.verb(f"{lemma} {following}", Use.SUBJECT)
        if phrasal.sense is not Sense.UNKNOWN or is_particle:
            return phrasal
        plain, transitive = self._grammar.verb(lemma, Use.SUBJECT), self._grammar.verb(lemma, Use.OBJECT)
        if plain.sense is Sense.UNKNOWN:
            return Verb(transitive.name, Sense.UNKNOWN if transitive.sense in _MOVES else Sense.ACT)
        return plain

    def _with_dimension(self, lot: Lot) -> Lot:
        """An attribute, or a verb of paying, says what a bare amount measures."""
        if lot.kind.head or lot.kind.dimension or lot.kind.either:
            return lot
        if lot.verb.sense is Sense.MEASURE:
            return replace(
                lot, kind=replace(lot.kind, dimension=self._lexicon.attributes[lot.verb.name].dimension)
            )
        return lot

    def _qualified(self, lot: Lot) -> Lot:
        if quality := self._features.phrase(Role.QUALITY):
            return self._said_to_be(lot, kind_in(self._lexicon, quality))
        is_bare = lot.kind == Kind() and not lot.marked(Mark.MORE, Mark.ASKED, Mark.FEWER)
        takes_some = lot.verb.sense in _TAKES_FROM_WHAT_WAS_TOLD or lot.marked(Mark.SELF, Mark.PASSIVE)
        if not lot.whole and (lot.marked(Mark.REST, Mark.BUT) or (is_bare and takes_some)):
            marks = {Mark.PART} if lot.marked(Mark.REST, Mark.BUT) else {Mark.PART, Mark.BARE}
            return replace(lot, whole=self._whole(lot, lot.kind), marks=lot.marks | marks)
        return lot

    def _said_to_be(self, lot: Lot, quality: Kind) -> Lot:
        whole = lot.whole or self._whole(lot, lot.kind)
        kind = (
            quality if quality.head else replace(lot.kind, modifiers=lot.kind.modifiers | quality.modifiers)
        )
        verb = self._grammar.plain[Sense.HAVE]
        return replace(lot, kind=kind, whole=whole, verb=verb, marks=lot.marks | {Mark.PART})

    def _compared(self, lot: Lot) -> Lot:
        factor = number_of(self._lexicon, self._features.word(Role.FACTOR))
        standard = self._features.phrase(Role.THAN)
        if not standard and not factor:
            if (lot.marked(Mark.FEWER) and not lot.marked(Mark.ASKED)) or (
                lot.share and not lot.whole and lot.marked(Mark.MORE)
            ):
                raise Refusal("reference_missing", lot.span)
            return (
                lot
                if lot.whole or not lot.share
                else replace(lot, whole=self._whole(lot), marks=lot.marks | {Mark.PART})
            )
        if not factor and (
            lot.marks.isdisjoint(_DIRECTIONS) or (lot.is_vague and not lot.marked(Mark.ASKED))
        ):
            raise Refusal("feature_unread", lot.span)
        plain = replace(lot, number=None, share=None, marks=lot.marks - _DIRECTIONS)
        described = replace(plain, name=next(self._story.names), marks=plain.marks - {Mark.ASKED, Mark.THEN})
        reference = self._standard(described, standard) if standard else self._only_earlier(lot)
        sign = -1 if lot.marked(Mark.FEWER) else 0 if lot.marked(Mark.DIFFERENCE) else 1
        return replace(plain, comparison=Comparison(reference, sign, factor, lot.number, lot.share))

    def _only_earlier(self, lot: Lot) -> Lot:
        earlier = [other for other in self._story.lots if other.number and other.number.source == "numeral"]
        if len(earlier) != 1 or lot.things(Slot.DOING):
            raise Refusal("reference_missing", lot.span)
        return replace(earlier[0], name=next(self._story.names), number=None)

    def _standard(self, lot: Lot, phrase: Phrase) -> Lot:
        """The clause again, with what follows "than" in the place of its counterpart."""
        own, verb = lot.settings, lot.verb
        with Features(phrase) as features:
            if features.word(Role.PRONOUN):
                return self._only_earlier(lot)
            if echo := features.word(Role.VERB):
                lot = replace(lot, verb=self._transitive(lot, echo.verb, None))
            lot = replace(lot, span=phrase.span, marks=lot.marks | features.marks & {Mark.TOTAL, Mark.NOW})
            for setting in map(self._setting, features.phrases(Role.SETTING)):
                lot = lot.placed(setting.slot, *setting.things)
            party = features.phrase(Role.THING)
        if not party:
            return lot
        differs = (
            lot.settings != own or lot.verb != verb
        )  # "Than he did on Monday" may be of the same person.
        things = self._story.referents.things(party, () if differs else self._who)
        if all(thing.plural and thing != THEY and (thing.generic or not self._who) for thing in things):
            if lot.verb.sense is not Sense.MEASURE and not any(t.generic and t.plural for t in self._who):
                kinds = tuple(map(as_kind, things))
                return replace(lot, kind=kinds[0] if len(kinds) == 1 else Kind(either=kinds), whole=None)
        if all(self._lexicon.is_in(thing.head, Class.DATE) for thing in things):
            return lot.placed(Slot.WHEN, *things)
        if not self._who:
            raise Refusal("reference_missing", phrase.span)
        return lot.placed(Slot.WHO, *things)

    def _spread(self, lot: Lot) -> Lot:
        """The lot with what it is per, and the counts in its own clause."""
        features = self._features
        if (
            self._lexicon.is_age(lot.verb) and Role.OVER in features
        ):  # "In 5 years" is when, and not how long.
            features.add(Phrase(tuple((Role.SHIFT, span) for span in features.phrases(Role.OVER)), lot.span))
            lot = replace(lot, marks=lot.marks | {Mark.FUTURE})
        doers = [self._extent(lot, phrase) for phrase in features.phrases(Role.BY)]
        extents = doers + [self._extent(lot, phrase) for phrase in features.phrases(Role.OVER)]
        pers = tuple(kind_in(self._lexicon, phrase) for phrase in features.phrases(Role.PER))
        shift = features.phrase(Role.SHIFT)
        if doers and lot.verb.sense is not Sense.MEASURE:
            lot = lot.placed(Slot.WHO, *(as_thing(doer.kind) for doer in doers))
        if lot.verb.sense is Sense.MEASURE and len(self._who) == 1 and any(per.unit for per in pers):
            [thing] = self._who
            pers = tuple(replace(per, head=thing.head, modifiers=thing.modifiers) for per in pers)
            lot = lot.without(Slot.WHO)
        if shift:
            with Features(shift) as parts:
                number = self._counted(parts, lot)
            lot = replace(lot, shift=number.number, marks=lot.marks | parts.marks & _TIMES)
        lot = replace(lot, pers=pers, overs=tuple(extent.name for extent in extents))
        if lot.comparison:
            reference = replace(lot.comparison.reference, pers=pers)
            if lot.shift and not reference.marked(Mark.NOW):
                reference = replace(reference, shift=lot.shift, marks=reference.marks | lot.marks & _TIMES)
            elif lot.shift:
                reference = replace(reference, marks=reference.marks - _TIMES)
            lot = replace(lot, comparison=replace(lot.comparison, reference=reference))
        return lot

    def _extent(self, lot: Lot, phrase: Phrase) -> Lot:
        if phrase.span not in self._story.extents:
            marks = lot.marks & (MOODS | _TIMES | {Mark.SAMPLE}) | {Mark.EXTENT}
            empty = Lot("", Kind(), lot.verb, lot.settings, marks, lot.order, phrase.span, lot.sentence)
            with Features(phrase) as features:
                pers = tuple(kind_in(self._lexicon, per) for per in features.phrases(Role.PER))
                extent = replace(self._counted(features, empty), pers=pers)
                self._tell_contents(extent, features)
            self._story.extents[phrase.span] = extent
            self._story.lots.append(extent)
        return self._story.extents[phrase.span]

    def _distributed(self, lot: Lot) -> list[Lot]:
        """What "each" ranges over: a count in the clause, the people that it lists, or things told before."""
        if lot.marked(Mark.ALL) and lot.marked(Mark.EQUALLY) and not lot.whole:
            kind = Kind(lot.kind.content)
            return [replace(lot, kind=kind, whole=self._whole(lot, kind), pers=())]
        if Mark.EACH not in lot.marks or (lot.pers and not lot.overs and len(self._who) < 2):
            return [lot]
        counts = [x for x in self._story.lots if x.name in lot.overs and x.kind.dimension != Dimension.TIME]
        if counts:
            return [replace(lot, pers=(*lot.pers, counts[0].kind))]
        for slot in (Slot.TO, Slot.WHO):
            things = lot.things(slot)
            if len(things) > 1 and Mark.ASKED in lot.marks:
                return self._shared_among(lot, things)
            if len(things) > 1:
                ordered = sorted(things, key=lambda thing: (thing.head, sorted(thing.modifiers)))
                return [replace(lot.placed(slot, thing), name=next(self._story.names)) for thing in ordered]
            for thing in things:
                if thing.plural:
                    per = Kind() if thing == THEY else as_kind(thing)
                    return [replace(lot.without(slot), pers=(*lot.pers, per))]
        return [replace(lot, pers=(*lot.pers, Kind()))]

    def _shared_among(self, lot: Lot, people: frozenset[Thing]) -> list[Lot]:
        spans = tuple(sorted(self._story.referents.first_span(person) for person in people))
        number = Number(Fraction(len(people)), "listed", spans)
        kind, marks = Kind(Class.PERSON.lower()), frozenset({Mark.EXTENT})
        listed = replace(self._whole(lot, kind), number=number, marks=marks)
        return [listed, replace(lot, pers=(*lot.pers, kind), overs=(*lot.overs, listed.name))]

    def _tell_contents(self, lot: Lot, features: Features) -> None:
        for phrase in (member for listed in features.phrases(Role.INSIDE) for member in members(listed)):
            with Features(phrase) as inside:
                rate = self._counted(inside, replace(self._whole(lot), span=phrase.span))
                named = inside.phrase(Role.PER)
            per = kind_in(self._lexicon, named) if named else lot.kind
            is_own = per.head == lot.kind.head
            overs = (lot.name,) if lot.number and is_own else ()
            self._story.lots.append(replace(rate, pers=(lot.kind if is_own else per,), overs=overs))

    def _tell_supply(self, lot: Lot) -> None:
        """What a question says there is to use. In a statement, "with 8 cards" may mean many things."""
        if phrase := self._features.phrase(Role.SUPPLY):
            held = replace(self._whole(lot), span=phrase.span, marks=frozenset({Mark.START}))
            with Features(phrase) as features:
                supply = self._counted(features, held.placed(Slot.WHO, *self._who) if self._who else held)
            if not (lot.marked(Mark.ASKED) or supply.kind.dimension == Dimension.MONEY):
                raise Refusal("feature_unread", phrase.span)
            self._story.lots.append(supply)

    def _tell_speed(self, lot: Lot) -> None:
        if phrase := self._features.phrase(Role.SPEED):
            moving = replace(self._whole(lot), verb=lot.verb, settings=lot.settings, span=phrase.span)
            with Features(phrase) as speed:
                pers = tuple(kind_in(self._lexicon, per) for per in speed.phrases(Role.PER))
                overs = (lot.name,) if lot.kind.dimension == Dimension.TIME else lot.overs
                self._story.lots.append(replace(self._counted(speed, moving), pers=pers, overs=overs))

    def _tell_price(self, lot: Lot) -> bool:
        """Whether the lot still says something, once its price is told."""
        phrase = self._features.phrase(Role.PRICE)
        if not phrase:
            return True
        cost = self._grammar.plain[Sense.MEASURE]
        with Features(phrase) as features:
            price = self._counted(features, replace(self._whole(lot), verb=cost, span=phrase.span))
            per = features.phrase(Role.PER)
        kind = lot.whole.kind if lot.whole and lot.kind == Kind() else lot.kind
        is_counted = bool(lot.number or lot.share or lot.marked(Mark.ASKED, Mark.REST))
        overs = (lot.name,) if is_counted else ()
        if per or Mark.EACH in price.marks | lot.marks:
            named = kind_in(self._lexicon, per) if per else kind
            named = replace(named, head=kind.head, modifiers=kind.modifiers) if named.unit else named
            self._story.lots.append(replace(price, pers=(named,), overs=overs))
            return is_counted or lot.marked(Mark.ALL) or not lot.marked(Mark.INDEFINITE)
        if lot.verb.sense in (Sense.BUY, Sense.GET, Sense.SELL):
            verb = self._grammar.plain[Sense.EARN if lot.verb.sense is Sense.SELL else Sense.PAY]
            settings = (*lot.settings, Setting(Slot.FOR, frozenset([as_thing(kind)])))
            marks = lot.marks & (MOODS | _TIMES)
            price = replace(price, verb=verb, via=cost, settings=settings, marks=marks, pers=lot.pers)
        else:
            price = price.placed(Slot.WHO, as_thing(kind))
        self._story.lots.append(replace(price, overs=overs))
        return is_counted
