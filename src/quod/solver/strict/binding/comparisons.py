"""What a lot is compared with: its clause again, with what follows "than" in its counterpart's place."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.features import Features, members
from quod.solver.strict.binding.nouns import kind_in, number_of
from quod.solver.strict.binding.predicates import transitive
from quod.solver.strict.binding.story import Clause, Story
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import THEY, Comparison, Kind, Lot, Mark, Sense, Slot, Thing

_PLACES = (Slot.AT, Slot.TO, Slot.FROM, Slot.FOR)
_SIGNS = {Mark.MORE: 1, Mark.FEWER: -1, Mark.DIFFERENCE: 0, Mark.FOLD: 1}


def compared(clause: Clause, lot: Lot) -> Lot:
    story = clause.story
    if lot.marked(Mark.RESTATING):
        lot = _as_before(story, lot)
    factor = number_of(story.lexicon, clause.features.word(Role.FACTOR))
    standard = clause.features.phrase(Role.THAN)
    is_comparative = lot.marked(Mark.FEWER) or (lot.marked(Mark.MORE) and lot.verb.sense is Sense.MEASURE)
    is_relative = lot.share and lot.marked(Mark.MORE) and lot.things(Slot.WHEN) and not lot.whole
    is_comparative = is_comparative or bool(is_relative and all(o.verb == lot.verb for o in story.lots))
    if not (standard or factor or (is_comparative and not lot.marked(Mark.ASKED))):
        if (lot.marked(Mark.RESTATING, Mark.FOLD) or lot.share) and not (lot.share and lot.whole):
            raise Refusal("reference_missing", lot.span)
        return lot
    if not factor and not lot.marked(*_SIGNS):
        raise Refusal("feature_unread", lot.span)
    if lot.is_vague and (lot.marked(Mark.SOME) or not factor) and not lot.marked(Mark.ASKED):
        raise Refusal("vague_quantity", lot.span)
    sign = next((sign for mark, sign in _SIGNS.items() if lot.marked(mark)), 1)
    plain = replace(lot, number=None, share=None, marks=lot.marks - {*_SIGNS} | lot.marks & {Mark.FOLD})
    described = replace(story.named(plain), marks=plain.marks - {Mark.ASKED, Mark.THEN, Mark.FOLD})
    reference = _standard(story, described, standard) if standard else _only_earlier(story, lot)
    return replace(plain, comparison=Comparison(reference, sign, factor, lot.number, lot.share))


def _as_before(story: Story, lot: Lot) -> Lot:
    if not story.lots or not story.lots[-1].has_numeral or story.lots[-1].pers:
        raise Refusal("reference_missing", lot.span)
    before = story.lots[-1]
    kind = before.kind if lot.kind == Kind() else lot.kind
    return replace(lot, kind=kind, verb=before.verb, settings=before.settings).marking(
        *before.marks & {Mark.PAST}
    )


def _only_earlier(story: Story, lot: Lot) -> Lot:
    """For "twice as many", or "3 more than that"."""
    earlier = [other for other in story.lots if other.has_numeral]
    earlier = [
        other for other in earlier if (other.sentence, other.verb) == (lot.sentence, lot.verb)
    ] or earlier
    if (
        len(earlier) != 1
        or not earlier[0].number
        or earlier[0].pers
        or earlier[0].shift
        or lot.things(Slot.WHICH)
    ):
        raise Refusal("reference_missing", lot.span)
    return replace(story.named(earlier[0]), number=None)


def _standard(story: Story, lot: Lot, phrase: Phrase) -> Lot:
    who, reference = lot.things(Slot.WHO), replace(lot, span=phrase.span)
    with Features(phrase) as features:
        if features.word(Role.PRONOUN):
            return _only_earlier(story, lot)
        if echo := features.word(Role.VERB):
            lemma = story.lexicon.attribute_of.get(echo.noun) or echo.verb
            reference = replace(reference, verb=transitive(story.grammar, lot, lemma))
        for setting in (story.referents.setting(part, who) for part in features.phrases(Role.SETTING)):
            reference = reference.placed(setting.slot, *setting.things)
        if Mark.PAST in features.marks and not lot.marked(Mark.PAST) and lot.is_state:
            raise Refusal("order_unclear", phrase.span)
        reference = reference.marking(*features.marks & {Mark.TOTAL, Mark.NOW})
        if noun := features.phrase(Role.WHAT):
            kind = kind_in(story.lexicon, noun)
            if not (kind.head or lot.kind.modifiers):
                raise Refusal("reference_missing", phrase.span)
            reference = replace(
                reference, kind=kind if kind.head else replace(lot.kind, modifiers=kind.modifiers)
            )
        party = features.phrase(Role.THING)
    return _with_counterpart(story, lot, reference, party) if party else reference


def _with_counterpart(story: Story, lot: Lot, reference: Lot, party: Phrase) -> Lot:
    """What follows "than" may be another kind, day, sort, place or holder."""
    who = lot.things(Slot.WHO)
    are_people = bool(who) and all(thing.person for thing in who)
    # "Than he did on Monday" may be of the same person. "Than he did" is not.
    differs = (reference.settings, reference.verb) != (lot.settings, lot.verb)
    things = story.referents.things(party, () if differs else who, are_people and _has_capitals(party))
    if _are_stuffs(story, things, lot) or _are_kinds(things, lot):
        kinds = tuple(thing.as_kind() for thing in sorted(things, key=Thing.key))
        return replace(reference, kind=kinds[0] if len(kinds) == 1 else Kind(either=kinds), whole=None)
    if _are_days(story, things, lot):
        return replace(reference, marks=reference.marks - {Mark.NOW}).placed(Slot.WHEN, *things)
    if lot.kind.modifiers and (sort := _sort(things, party)):
        return replace(reference, kind=replace(lot.kind, modifiers=sort))
    slots = [setting.slot for setting in lot.settings if setting.slot in _PLACES]
    if len(slots) == 1 and are_people and _are_places(story, things):
        return reference.placed(slots[0], *things)
    if not who:
        raise Refusal("reference_missing", reference.span)
    return _held_by(reference, who, things)


def _held_by(reference: Lot, who: frozenset[Thing], others: frozenset[Thing]) -> Lot:
    """Each has them in his own box."""
    [other, *more] = others
    for setting in reference.settings:
        if not more and any(thing.owner in who for thing in setting.things):
            owned = (replace(t, owner=other) if t.owner in who else t for t in setting.things)
            reference = reference.placed(setting.slot, *owned)
    return reference.placed(Slot.WHO, *others)


def _are_stuffs(story: Story, things: frozenset[Thing], lot: Lot) -> bool:
    """ "More flour than sugar", where sugar is counted and holds nothing."""
    counted = {other.kind.head for other in story.lots}
    stuffs = counted.difference(*(other.heads(Slot.WHO) for other in story.lots))
    are_holders = not counted.isdisjoint(lot.heads(Slot.WHO))
    is_of_amounts = lot.verb.sense is not Sense.MEASURE and not are_holders
    return is_of_amounts and all(thing.head in stuffs and not thing.person for thing in things)


def _are_days(story: Story, things: frozenset[Thing], lot: Lot) -> bool:
    """In a story with no dates, April is a girl."""
    is_dated = any(other.things(Slot.WHEN) for other in (*story.lots, lot))
    are_names = not is_dated and all(story.lexicon.is_in(thing.head, Class.NAMESAKE) for thing in things)
    return not are_names and all(story.lexicon.is_in(thing.head, Class.DATE) for thing in things)


def _sort(things: frozenset[Thing], party: Phrase) -> frozenset[str]:
    """The basil of "more bean plants than basil"."""
    [thing, *others] = things
    is_bare = not (thing.owner or party.has(Mark.DEFINITE) or party.has(Mark.INDEFINITE))
    is_a_party = others or thing.plural or thing.person or thing.is_anonymous or _has_capitals(party)
    return thing.words if is_bare and not is_a_party else frozenset()


def _are_places(story: Story, things: frozenset[Thing]) -> bool:
    """ "More off the skirt than the coat"."""
    told = {noun for other in story.lots for t in other.things(*_PLACES) for noun in (t.head, t.content)}
    return all(thing.head in told and not thing.person for thing in things)


def _has_capitals(phrase: Phrase) -> bool:
    heads = [word for member in members(phrase) for word in Features(member).words(Role.HEAD)]
    return all(Class.CAPITAL in word.symbols for word in heads)


def _are_kinds(things: frozenset[Thing], lot: Lot) -> bool:
    """ "More pens than pencils" compares kinds, and "boys have more than girls" compares holders."""
    who = lot.things(Slot.WHO)
    are_bare = all(thing.plural and thing != THEY and (thing.generic or not who) for thing in things)
    return are_bare and lot.verb.sense is not Sense.MEASURE and not any(t.generic and t.plural for t in who)
