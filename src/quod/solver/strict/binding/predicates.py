"""What a clause says of its lot: the verb in its sense, or the quality that some of a whole have."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.nouns import kind_in, number_of
from quod.solver.strict.binding.story import Clause, Story
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import (
    GAINS,
    MOODS,
    Dimension,
    Kind,
    Lot,
    Mark,
    Sense,
    Setting,
    Slot,
    Thing,
    Verb,
)

_MAY_MOVE = (Sense.TRAVEL, Sense.UNKNOWN)
_KEPT_BY_A_PARTICLE = (Sense.HAVE, Sense.ACT, Sense.TRAVEL, Sense.DIVIDE, Sense.MAKE, Sense.BUY, Sense.SELL)
_TAKES_FROM_WHAT_WAS_TOLD = (Sense.LOSE, Sense.TAKE, Sense.REMOVE, Sense.DEPART)


def predicated(clause: Clause, lot: Lot) -> Lot:
    story, features = clause.story, clause.features
    word, particle = features.word(Role.VERB), features.word(Role.PARTICLE)
    lemma = features.constant(Role.VERB) or lot.verb.name
    if word:
        lemma = story.lexicon.attribute_of.get(word.noun) or word.verb
    elif lot.marked(Mark.SIZED):
        lemma = _attribute_by_unit(story, lot) or lemma
    if lot.marked(Mark.TENDER):  # The change that he should get is the change.
        lot = replace(lot, marks=lot.marks - MOODS)
    if quality := features.phrase(Role.QUALITY):
        return _said_to_be(
            story, _by_themselves(clause, lot, lemma, None, None), kind_in(story.lexicon, quality)
        )
    if lot.marked(Mark.SELF) and not lot.marked(Mark.PASSIVE):
        return _as_part(story, _by_themselves(clause, lot, lemma, word, particle))
    lot = replace(lot, marks=lot.marks - {Mark.SELF}, verb=transitive(story.grammar, lot, lemma, particle))
    if (
        word
        and lot.marked(Mark.PASSIVE)
        and lot.verb.sense is Sense.UNKNOWN
        and not (particle or lot.settings)
    ):
        return _said_to_be(story, lot, Kind(modifiers=frozenset([word.noun])))  # "3 were bruised"
    return _in_context(story, lot)


def _in_context(story: Story, lot: Lot) -> Lot:
    """ "Shares 3 with Bo" gives him 3. The extra that she picked is what is left. A price is money."""
    if lot.marked(Mark.WORTH) and story.lexicon.sense(lot.verb.said) not in (Sense.BUY, Sense.SELL):
        raise Refusal("unit_unclear", lot.span)  # Stamps are no money until they are traded.
    sharers = lot.things(Slot.WITH)
    is_handed = lot.verb.sense is Sense.DIVIDE and lot.verb.change and lot.number
    if is_handed and not lot.marked(Mark.EQUALLY) and [thing.plural for thing in sharers] == [False]:
        lot = lot.without(Slot.WITH).placed(Slot.TO, *sharers)
    if lot.marks >= {Mark.ASKED, Mark.LEFT} and lot.verb.sense in GAINS and not lot.marked(*MOODS):
        return replace(lot, verb=story.grammar.plain[Sense.HAVE])
    if lot.verb.sense is Sense.MEASURE and not (lot.kind.head or lot.kind.dimension or lot.kind.either):
        return replace(lot, kind=Kind(dimension=story.lexicon.attributes[lot.verb.name].dimension))
    return _as_part(story, lot)


def _attribute_by_unit(story: Story, lot: Lot) -> str:
    """ "The bag is 5 kg" tells its weight, and "Bo is 24 years" his age."""
    lexicon = story.lexicon
    if lot.kind.unit == lexicon.year and lot.has_person(Slot.WHO):
        return next(name for name, row in lexicon.attributes.items() if row.dimension == Dimension.TIME)
    return lexicon.default_attributes.get(lot.kind.dimension, "")


def transitive(grammar: Grammar, lot: Lot, lemma: str, particle: Word | None = None) -> Verb:
    uses = (Use.MONEY, Use.OBJECT) if lot.kind.dimension == Dimension.MONEY else (Use.OBJECT,)
    plain = grammar.verb(lemma, *uses)
    if not particle:
        return plain
    phrasal = grammar.verb(f"{lemma} {particle.token.text}", *uses)
    return plain if phrasal.sense is Sense.UNKNOWN and plain.sense in _KEPT_BY_A_PARTICLE else phrasal


def _intransitive(grammar: Grammar, lemma: str, following: Word | None, is_particle: bool) -> Verb:
    """Those who buy or eat are not themselves bought or eaten, so such a verb changes no count here."""
    is_place = following is not None and not is_particle and Class.INSIDE in following.symbols
    if following and not (
        is_place and grammar.verb(lemma, Use.OBJECT).sense in _MAY_MOVE
    ):  # "Swim in a pond"
        phrasal = grammar.verb(f"{lemma} {following.token.text}", Use.SUBJECT)
        if is_particle or phrasal.sense is not Sense.UNKNOWN:
            return phrasal
    plain, with_object = grammar.verb(lemma, Use.SUBJECT), grammar.verb(lemma, Use.OBJECT)
    if plain.sense is not Sense.UNKNOWN:
        return plain
    return replace(
        with_object, sense=Sense.UNKNOWN if with_object.sense in _MAY_MOVE else Sense.ACT, change=""
    )


def _by_themselves(clause: Clause, lot: Lot, lemma: str, word: Word | None, particle: Word | None) -> Lot:
    """The things counted are the subject. While they are doing something, they are there."""
    grammar, after = clause.story.grammar, clause.words[clause.words.index(word) + 1 :] if word else ()
    following = particle or (after[0] if after and Role.PER not in clause.features else None)
    verb = _intransitive(grammar, lemma, following, particle is not None)
    is_busy = lot.marked(Mark.ONGOING) and verb.sense in (Sense.ACT, Sense.RISE, *_MAY_MOVE)
    if is_busy:
        lot = replace(lot, settings=(*lot.settings, Setting(Slot.DOING, frozenset([Thing(lemma)]))))
    if not is_busy and verb.sense is not Sense.HAVE:
        return replace(lot, verb=verb)
    if owners := lot.whole and lot.whole.things(Slot.WHO):
        kept = tuple(setting for setting in lot.settings if setting.things != owners)
        lot = replace(lot, settings=kept).placed(Slot.WHO, *owners)
    return replace(
        lot,
        verb=replace(grammar.plain[Sense.HAVE], said=lemma)
        if grammar.lexicon.is_in(lemma, Class.STAYING)
        else grammar.plain[Sense.HAVE],
    )


def _as_part(story: Story, lot: Lot) -> Lot:
    """The rest is a part of what was told, and so is a share, or a bare number that is taken away."""
    is_share = lot.share is not None and not lot.marked(Mark.MORE, Mark.FEWER)
    is_of_the_told = lot.marked(Mark.SELF, Mark.PASSIVE) or lot.kind == Kind()
    is_share = is_share or (lot.marked(Mark.FRACTION, Mark.PERCENT) and is_of_the_told)
    if not lot.whole and (is_share or lot.marked(Mark.REST, Mark.BUT)):
        return replace(lot, whole=story.beside(lot, lot.kind)).marking(Mark.PART)
    is_bare = not lot.whole and lot.kind == Kind() and not lot.marked(Mark.MORE, Mark.FEWER, Mark.ASKED)
    if is_bare and (lot.verb.sense in _TAKES_FROM_WHAT_WAS_TOLD or lot.marked(Mark.SELF, Mark.PASSIVE)):
        return replace(lot, whole=story.beside(lot)).marking(Mark.PART, Mark.BARE)
    return lot


def _said_to_be(story: Story, lot: Lot, quality: Kind) -> Lot:
    kind = (
        quality
        if quality.head or quality.either
        else replace(lot.kind, modifiers=lot.kind.modifiers | quality.modifiers)
    )
    whole = lot.whole or story.beside(lot, lot.kind)
    return replace(lot, kind=kind, whole=whole, verb=story.grammar.plain[Sense.HAVE]).marking(Mark.PART)


def levelled(clause: Clause, lot: Lot) -> Lot:
    """Something rises or falls in an attribute: the one named, or else the last that was told."""
    story, features = clause.story, clause.features
    word, particle = features.word(Role.VERB), features.word(Role.PARTICLE)
    verb = _intransitive(
        story.grammar, word.verb if word else features.constant(Role.VERB), particle, particle is not None
    )
    noun = features.word(Role.ATTRIBUTE)
    named = story.lexicon.attribute_of[noun.noun] if noun else features.constant(Role.ATTRIBUTE)
    told = [other for other in story.lots if other.verb.sense is Sense.MEASURE]
    if verb.sense not in (Sense.RISE, Sense.FALL) or not (named or told):
        raise Refusal("verb_unknown", lot.span)
    attribute = story.grammar.verb(named) if named else told[-1].verb
    holders = {other.things(Slot.WHO) for other in told if other.verb == attribute}
    if len(holders) == 1 and all(thing.is_anonymous for thing in lot.things(Slot.WHO)):
        lot = lot.placed(Slot.WHO, *holders.pop())
    kind = replace(
        lot.kind, dimension=lot.kind.dimension or story.lexicon.attributes[attribute.name].dimension
    )
    factor = number_of(story.lexicon, features.word(Role.FACTOR))
    return replace(lot, kind=kind, verb=verb, via=attribute, factor=factor)
