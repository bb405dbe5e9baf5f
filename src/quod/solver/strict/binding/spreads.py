"""What a clause spreads its lot over, and what it tells in passing: contents, a price, a speed."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.distribution import distributed
from quod.solver.strict.binding.features import Features, members
from quod.solver.strict.binding.nouns import kind_in
from quod.solver.strict.binding.story import Clause, Story
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import (
    MOODS,
    TENSES,
    Dimension,
    Kind,
    Lot,
    Mark,
    Sense,
    Slot,
    Thing,
)


def spread(clause: Clause, lot: Lot) -> Lot:
    """The lot with what it is per, the counts in its own clause, and how far off in time it is."""
    story, features = clause.story, clause.features
    lot = _shifted(clause, lot)
    doers = [_extent(story, lot, phrase) for phrase in features.phrases(Role.BY)]
    extents = doers + [_extent(story, lot, phrase) for phrase in features.phrases(Role.OVER)]
    if not lot.marked(Mark.ASKED):
        extents += [_extent(story, lot, phrase) for phrase in features.phrases(Role.SOURCE)]
    pers, who = _pers(story, features), lot.things(Slot.WHO)
    if doers and lot.verb.sense is not Sense.MEASURE:
        lot = lot.placed(Slot.WHO, *(doer.kind.as_thing() for doer in doers))
    is_a_wage = story.lexicon.is_in(lot.verb.name, Class.INCOME)
    if lot.verb.sense is Sense.MEASURE and len(who) == 1 and not is_a_wage:
        [stuff] = who
        if any(per.unit for per in pers):  # "Apples cost $2 per pound" is per pound of apples.
            pers, lot = tuple(_of(per, stuff.as_kind()) for per in pers), lot.without(Slot.WHO)
        elif len(pers) == 1 and _is_a_pack_of(story, pers[0], stuff):
            pers = (replace(pers[0], content=stuff.head),)
    overs = tuple(extent.name for extent in extents)
    compared = lot.comparison and replace(
        lot.comparison, reference=replace(lot.comparison.reference, pers=pers, overs=overs)
    )
    return replace(lot, pers=pers, overs=overs, comparison=compared)


def _is_a_pack_of(story: Story, per: Kind, stuff: Thing) -> bool:
    """ "Jam costs $4 a jar" is per jar of jam."""
    is_a_pack = not per.content and any(
        story.lexicon.is_in(per.head, c) for c in (Class.CONTAINER, Class.VESSEL)
    )
    return is_a_pack and stuff.head != per.head and not (stuff.person or stuff.is_anonymous)


def _pers(story: Story, features: Features) -> tuple[Kind, ...]:
    return tuple(kind_in(story.lexicon, phrase) for phrase in features.phrases(Role.PER))


def _of(measure: Kind, stuff: Kind) -> Kind:
    return replace(measure, head=stuff.head, modifiers=stuff.modifiers) if measure.unit else measure


def _shifted(clause: Clause, lot: Lot) -> Lot:
    """Of an age, "in 5 years" says when, and not how long."""
    phrase = clause.features.phrase(Role.SHIFT)
    if not phrase and clause.story.lexicon.is_age(lot.verb) and (phrase := clause.features.phrase(Role.OVER)):
        if lot.marked(Mark.THEN) and any(other.shift for other in clause.story.lots):
            raise Refusal("order_unclear", phrase.span)  # "Later" is after that time, and not after now.
        lot = lot.marking(Mark.FUTURE)
    if not phrase:
        return lot
    with Features(phrase) as features:
        lot = replace(lot, shift=clause.story.counted(features, lot).number).marking(*features.marks & TENSES)
    if not lot.comparison:
        return lot
    reference = lot.comparison.reference
    then = replace(reference, shift=lot.shift).marking(*lot.marks & TENSES)
    reference = replace(reference, marks=reference.marks - TENSES) if reference.marked(Mark.NOW) else then
    return replace(lot, comparison=replace(lot.comparison, reference=reference))


def _extent(story: Story, lot: Lot, phrase: Phrase) -> Lot:
    if phrase.span not in story.extents:
        marks = lot.marks & (MOODS | TENSES | {Mark.SAMPLE}) | {Mark.EXTENT}
        empty = replace(
            story.beside(lot, span=phrase.span), verb=lot.verb, settings=lot.settings, marks=marks
        )
        with Features(phrase) as features:
            extent = replace(story.counted(features, empty), pers=_pers(story, features))
            _tell_contents(story, features, extent)
        story.extents[phrase.span] = extent
        story.lots.append(extent)
    return story.extents[phrase.span]


def tell(clause: Clause, lot: Lot) -> None:
    """Adds the lot to the story, with those that its clause tells in passing."""
    story, features = clause.story, clause.features
    _tell_contents(story, features, lot)
    for supply in (*features.phrases(Role.SUPPLY), *features.phrases(Role.SOURCE)):
        _tell_supply(story, supply, lot)
    if speed := features.phrase(Role.SPEED):
        _tell_speed(story, speed, lot)
    price = features.phrase(Role.PRICE)
    if not price:
        story.lots += distributed(story, lot)
    elif _tell_price(story, price, lot):
        story.lots.append(replace(lot, marks=lot.marks - {Mark.EACH}))


def _tell_contents(story: Story, features: Features, lot: Lot) -> None:
    for phrase in (member for listed in features.phrases(Role.INSIDE) for member in members(listed)):
        with Features(phrase) as inside:
            rate = story.counted(inside, story.beside(lot, span=phrase.span))
            [per] = _pers(story, inside) or [lot.kind]
        if per.head and per.head == rate.kind.head:
            raise Refusal("each_unattached", phrase.span)
        is_own = per.head == lot.kind.head
        if rate.marked(Mark.SAME):  # "Packs 60 pens, 12 to a box"
            if is_own:
                raise Refusal("noun_missing", phrase.span)
            rate = replace(rate, kind=lot.kind, marks=rate.marks - {Mark.SAME})
        overs = (lot.name,) if lot.number and is_own else ()
        story.lots.append(replace(rate, pers=(lot.kind if is_own else per,), overs=overs))


def _tell_supply(story: Story, phrase: Phrase, lot: Lot) -> None:
    """What a question says there is to use. In a statement, "with 8 cards" may mean many things."""
    held = story.beside(lot, span=phrase.span).placed(Slot.WHO, *lot.things(Slot.WHO)).marking(Mark.START)
    with Features(phrase) as features:
        supply = story.counted(features, held.marking(*lot.marks & {Mark.TENDER}))
    if not (lot.marked(Mark.ASKED) or supply.kind.dimension == Dimension.MONEY):
        raise Refusal("feature_unread", phrase.span)
    story.lots.append(supply)


def _tell_speed(story: Story, phrase: Phrase, lot: Lot) -> None:
    moving = replace(story.beside(lot, span=phrase.span), verb=lot.verb, settings=lot.settings)
    overs = (lot.name,) if lot.kind.dimension == Dimension.TIME else lot.overs
    with Features(phrase) as features:
        story.lots.append(replace(story.counted(features, moving), pers=_pers(story, features), overs=overs))


def _tell_price(story: Story, phrase: Phrase, lot: Lot) -> bool:
    """Whether the lot still says something, once its price is told."""
    plain = story.grammar.plain
    with Features(phrase) as features:
        price = story.counted(
            features, replace(story.beside(lot, span=phrase.span), verb=plain[Sense.MEASURE])
        )
        pers = _pers(story, features)
    if lot.comparison:
        raise Refusal("feature_unread", phrase.span)  # It may be the price of what it is compared with.
    goods = lot.whole.kind if lot.whole and lot.kind == Kind() else lot.kind
    is_counted = bool(lot.number or lot.share or lot.marked(Mark.ASKED, Mark.REST))
    price = replace(price, overs=(lot.name,) if is_counted else ())
    is_on_offer = lot.verb.sense is Sense.SELL and not (
        is_counted or lot.marked(Mark.PAST, Mark.FUTURE, Mark.PERFECT)
    )
    if is_on_offer and (lot.whole or lot).marked(Mark.PLURAL) and not pers:  # "Sells pens for $2"
        story.lots.append(replace(price, pers=(goods,)))
        return False
    if not pers and any(thing.plural and thing.generic for thing in lot.things(Slot.AT)):
        raise Refusal("each_unattached", phrase.span)  # "Sells them in bunches for $9 each"
    if pers or price.marked(Mark.EACH) or lot.marked(Mark.EACH):
        story.lots.append(replace(price, pers=(_of(pers[0], goods) if pers else goods,)))
        return is_counted or not lot.marked(Mark.INDEFINITE)
    if lot.verb.sense in (Sense.BUY, Sense.GET, Sense.SELL):
        verb = plain[Sense.EARN if lot.verb.sense is Sense.SELL else Sense.PAY]
        paid = replace(
            price, verb=verb, via=price.verb, settings=lot.settings, marks=lot.marks & (MOODS | TENSES)
        )
        story.lots.append(replace(paid, pers=lot.pers).adding(Slot.FOR, goods.as_thing()))
    else:
        story.lots.append(price.placed(Slot.WHO, goods.as_thing()))
    return is_counted
