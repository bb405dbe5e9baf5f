"""Whether what happens in a lot is what a description asks about, and is real in the same way."""

from dataclasses import replace

from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching.fit import Fit
from quod.solver.strict.meanings import GAINS, LOSSES, MOODS, Dimension, Lot, Mark, Sense, Slot

_CALLS_FOR = (Sense.NEED, Sense.HOLD, Sense.LOSE, Sense.PUT, Sense.GIVE, Sense.GET)
_MEETS_A_NEED = (Sense.NEED, *GAINS, Sense.PAY, Sense.GIVE)


def turned_to(lexicon: Lexicon, lot: Lot, query: Lot) -> Lot:
    """What one gives, the other gets. What one charges, the other pays."""
    is_charged = lexicon.is_in(lot.verb.said, Class.CHARGING) and lot.via is not None
    is_anothers = lot.things(Slot.WHO).isdisjoint(query.things(Slot.WHO))
    if is_charged and is_anothers and query.verb.sense in (Sense.PAY, Sense.MEASURE):
        return replace(lot.without(Slot.WHO), verb=query.verb)
    goods, priced = lot.things(Slot.AT, Slot.FOR), query.things(Slot.WHO)
    is_a_price = query.verb.sense is Sense.MEASURE and not query.has_person(Slot.WHO) and not query.pers
    if is_a_price and lot.verb.sense is Sense.PAY and goods == priced != frozenset() and not lot.via:
        return lot.without(Slot.AT, Slot.FOR).placed(Slot.WHO, *goods)
    is_handed = (
        lot.verb.name in lexicon.general_verbs
        and lot.verb.sense is Sense.GET
        and query.verb.sense is Sense.GIVE
    )
    if is_handed and (lot.things(Slot.FROM) or (lot.via and is_anothers)):
        return replace(
            lot.without(Slot.FROM)
            .placed(Slot.TO, *lot.things(Slot.WHO))
            .placed(Slot.WHO, *lot.things(Slot.FROM)),
            verb=query.verb,
        )
    is_given = lot.verb.sense in (Sense.GIVE, Sense.DIVIDE) and bool(lot.things(Slot.TO))
    is_given = is_given and not lexicon.is_in(query.verb.said, Class.WAGE)
    if not (
        is_given and query.verb.sense in (Sense.GET, Sense.EARN) and query.verb.name in lexicon.general_verbs
    ):
        return lot
    turned = (
        lot.without(Slot.TO).placed(Slot.WHO, *lot.things(Slot.TO)).placed(Slot.FROM, *lot.things(Slot.WHO))
    )
    return replace(turned, verb=query.verb)


def fit(lexicon: Lexicon, lot: Lot, query: Lot) -> Fit:
    is_same = is_same_verb(lexicon, lot, query)
    is_need = query.verb.sense is Sense.NEED or (query.marked(Mark.GOAL) and lot.verb != query.verb)
    if is_need and not (is_same and lot.via):
        return Fit.WITHIN if _is_needed(lot, query) else Fit.OTHER
    if is_same:
        return _of_mood(lot, query)
    senses = {lot.verb.sense, query.verb.sense}
    are_opposed = bool(senses & {*GAINS, Sense.EARN} and senses & LOSSES)
    return Fit.APART if are_opposed or senses == {Sense.SELL, Sense.LOSE} else Fit.OTHER


def is_same_verb(lexicon: Lexicon, lot: Lot, query: Lot) -> bool:
    wanted, dimension = query.verb, query.kind.dimension
    if lexicon.is_in(wanted.said, Class.WAGE) and lexicon.is_in(lot.verb.said, Class.UNEARNED):
        return False
    if wanted.name in (lot.verb.name, lot.via and lot.via.name):
        return True
    if lot.verb.sense in lexicon.general_verbs.get(wanted.name, ()):
        return True
    if dimension == Dimension.LENGTH and wanted.sense is Sense.TRAVEL:  # Any speed covers ground.
        return lot.via is not None and (
            lot.verb.sense is not Sense.TRAVEL or lot.verb.name in lexicon.general_verbs
        )
    if dimension == Dimension.TIME and not lot.is_state:  # Any doing takes time, and spends it.
        if any(wanted.said == thing.head for thing in lot.things(Slot.DOING)):
            return True
        is_any = not query.things(Slot.DOING) or (
            lot.via is not None
            and (lexicon.is_in(lot.verb.name, Class.LASTING) or lot.verb.name in query.heads(Slot.DOING))
        )
        return wanted.sense in (Sense.TAKE, Sense.PAY) and is_any
    if dimension == Dimension.MONEY and (wanted.sense, lot.verb.sense) == (Sense.PAY, Sense.MEASURE):
        is_particular = not lot.via and not lot.pers and not any(thing.generic for thing in lot.things())
        return is_particular or not set(query.overs).isdisjoint(lot.overs)
    is_taken_up = lot.verb.sense is Sense.NEED or (lot.via == lot.verb and lot.verb.sense is Sense.PUT)
    if lot.via and is_taken_up and lexicon.is_in(wanted.name, Class.USING):
        return True  # What the cakes that he made needed, or what he put on each, he used.
    if lot.via and lexicon.is_in(lot.verb.name, Class.FULL) and wanted.sense in (Sense.GET, Sense.PUT):
        return True  # What fills his bags is what he gathered.
    if (
        query.marked(Mark.ABLE) and lot.via and lot.via.sense is Sense.HOLD and lot.is_state
    ):  # He can ship what they can hold.
        return lexicon.is_in(wanted.name, Class.STOWING) or wanted.sense in (Sense.HAVE, Sense.HOLD)
    return {wanted.sense, lot.verb.sense} == {Sense.HAVE, Sense.HOLD}


def _is_needed(lot: Lot, query: Lot) -> bool:
    if query.verb.sense is Sense.ACT:  # The problems on his pages are those that he has to do.
        return lot.via is not None and lot.is_state
    if query.verb.sense not in _MEETS_A_NEED or lot.marked(Mark.NOT):
        return False
    if lot.verb.sense is Sense.NEED or (lot.marked(Mark.GOAL) and query.verb.sense is Sense.NEED):
        return True
    is_held = lot.is_state and (lot.verb.sense is not Sense.HAVE or lot.has_person(Slot.WHO))
    is_for_these = not is_held and not set(query.overs).isdisjoint(lot.overs)
    return lot.via is not None and (
        is_for_these or lot.via.sense in _CALLS_FOR or lot.verb.sense is Sense.MAKE
    )


def _of_mood(lot: Lot, query: Lot) -> Fit:
    moods = MOODS - {Mark.ABLE} if lot.is_state else MOODS  # Whether it is a capacity is settled later.
    own, wanted = lot.marks & moods, query.marks & moods
    if (Mark.NOT in own) != (Mark.NOT in wanted):
        return Fit.OTHER
    is_foreseen = bool(own) and query.marked(Mark.FUTURE, Mark.GOAL, Mark.ABLE)
    if not (own == wanted or is_foreseen or (lot.via and not own)):
        return Fit.OTHER
    is_over = query.marked(Mark.PAST, Mark.PERFECT) and not query.marked(Mark.FUTURE)
    return Fit.UNCLEAR if lot.marked(Mark.FUTURE) and is_over else Fit.WITHIN
