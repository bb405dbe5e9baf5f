"""A division must be of the very amount that the question is about."""

from typing import NamedTuple

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import Board, terms_of, words_in
from quod.solver.broad.linking.sums.products import is_container
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing, words_of
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Hazard, Mark


class Division(NamedTuple):
    want: Measure
    total: Measure
    divisor: Measure


def _asks_of_something_new(board: Board, division: Division) -> bool:
    """The question brings in a person, or a sort of the things, that the story never spoke of."""
    want = division.want
    if Mark.QUESTION not in want.marks or Mark.SIZED in want.marks:
        return False
    has_names = any(agent.named for m in board.pool if m.event != want.event for agent in m.agents)
    names = {agent.head for agent in want.agents if agent.named and has_names}
    sorts = {mod for mod in want.kind.mods - WORDS.of_any_group if mod.isalpha()}
    return any(not board.said_before(word, want.clause) for word in names | sorts)


def _is_person(board: Board, thing: Thing) -> bool:
    return not thing.plural and (thing.named or board.is_person(thing.head))


def _mixes_holders(board: Board, division: Division) -> bool:
    """One person divides, and some of the stock is another's that was never handed over."""
    want, total, divisor = division
    stock = terms_of(board, total, 1)
    dividers = want.agents or divisor.agents
    if len(dividers) != 1 or not all(_is_person(board, agent) for agent in dividers):
        return False
    if not any(board.overlap(dividers, term.agents) for term in stock):
        return bool(want.agents) and all(_is_held_by_name(term) for term in stock) and divisor.verb == "cost"
    return any(
        any(
            _is_person(board, agent) and not board.overlap(dividers, frozenset({agent}))
            for agent in term.agents
        )
        and not board.overlap(dividers, frozenset(term.fillers()))
        and Mark.EXTRA not in term.marks
        for term in stock
        if len(stock) > 1
    )


def _is_held_by_name(measure: Measure) -> bool:
    return measure.verb == "have" and bool(measure.agents) and all(agent.named for agent in measure.agents)


def _mixes_sorts(board: Board, division: Division) -> bool:
    """The division is said of one of the sorts, holders, places or times that were added."""
    named = _words_about(division.want) | _words_about(division.divisor)
    terms = [
        _words_about(term) for term in terms_of(board, division.total, 1) if Mark.EXTRA not in term.marks
    ]
    shared = set.intersection(*terms) if terms else set()
    return len({bool((words - shared) & named) for words in terms}) > 1


def _is_rest_for_something_else(board: Board, division: Division) -> bool:
    """What she keeps is not what goes into the pies, and what is left to read is not all of it."""
    want, total, divisor = division
    term = terms_of(board, total)[0]
    is_rest = Mark.REST in term.marks and Mark.QUESTION not in term.marks
    groups = {want.kind.head, *(per.thing.head for per in want.per)}
    is_divided = term.event == divisor.event or bool(term.frame.divides)
    is_aimed = term.verb in (*WORDS.outlay_verbs, want.verb, divisor.verb) or groups & _words_about(term)
    is_left_to_asker = board.overlap(want.agents, frozenset(term.fillers()))
    return is_rest and not (is_divided or is_aimed or is_left_to_asker or Mark.SORT in term.marks)


def _words_about(measure: Measure) -> set[str]:
    things = filter(None, (measure.kind, measure.kind.content, *measure.parties))
    return words_of(member for thing in things for member in (thing, *thing.members))


def _takes_out_what_is_divided(board: Board, division: Division) -> bool:
    """What was used or spent may have gone on the very things that are asked about."""
    want, total, divisor = division
    story, losses = board.story, terms_of(board, total, -1)
    if not losses:
        return False
    loss = losses[-1]
    if loss.mood == want.mood == "need":
        return True  # what must be given away may raise the goal
    if "left" in story.adverbs or WORDS.rest_words & story.mentioned.keys():
        return False
    receives = board.overlap(want.agents | divisor.agents, loss.slot("to"))
    if not _is_parted_with(want, loss) or receives or loss.verb == want.verb:
        return True
    if loss.verb not in (*WORDS.using_up_verbs, divisor.verb):
        return False
    aims = [thing for role in ("at", "for", "to", "purpose") for thing in loss.slot(role)]
    if not aims:
        return not want.mood or loss.tense != "past"
    is_for_packs = is_currency(loss.dimension) and not want.kind.content and not want.kind.mods
    names_no_goods = bool(want.unit) or is_container(board, want.kind)
    return is_for_packs and names_no_goods and not loss.sources and loss.verb == "spend"


def _is_parted_with(want: Measure, event: Measure) -> bool:
    """The event itself says that the things are out of play, which going by bus or being washed does not."""
    frame = event.frame
    if Hazard.NEGATED in event.hazards or event.verb == "cost" or (frame.id == "need"):
        return True
    if not frame or frame.state:
        return False
    is_done = (
        frame.finishes and frame.id != "travel" and (want.verb in WORDS.lasting_verbs or want.mood == "need")
    )
    is_taken = frame.removes and not event.agents & want.agents
    return frame.agent < 0 or frame.moves < 0 or frame.uses_up or is_done or is_taken


def _leaves_out_host(board: Board, division: Division) -> bool:
    """Who takes 20 pupils somewhere may need a seat too."""
    want, total, rate = division
    if _says_self(board, want) and board.is_person(rate.kind.head):
        return True
    brought = (term for term in terms_of(board, total, 1) if term.kind.head != "person" and not term.is_state)
    return rate.kind.head == "person" and any(_is_person(board, a) for term in brought for a in term.agents)


def _says_self(board: Board, measure: Measure) -> bool:
    return not WORDS.self.isdisjoint(words_in(board, measure.clause))


def _is_only_possible(board: Board, division: Division) -> bool:
    """Money in hand tells what can be bought, and not what was."""
    want, total, rate = division
    is_fact = not want.mood and want.tense != "future" and bool(want.agents)
    return is_fact and rate.verb == "cost" and _is_held_by_name(total) and total.tense == "present"


def _divides_two_prices(board: Board, division: Division) -> bool:
    """One price may be a bill and the other a part of it. Two prices make no sum to buy things with."""
    added = terms_of(board, division.total, 1)
    return division.divisor.verb == "cost" and len(added) > 1 and any(term.verb == "cost" for term in added)


def _divides_what_is_left(board: Board, division: Division) -> bool:
    """What is left does not tell how much was used, nor for how long."""
    total, is_done = division.total, board.target.tense == "past" and not board.target.mood
    return is_done and total.is_state and Mark.LEFT in total.marks and not total.sources


def _packs_what_is_gone(board: Board, division: Division) -> bool:
    return division.total.frame.id == "consume"


def _is_not_the_whole_of_it(board: Board, division: Division) -> bool:
    """What someone has is no bill, and no sum of sizes."""
    want, total, _ = division
    is_owned = _is_held_by_name(total) and len(total.leaves) == 1 and Mark.REST not in total.marks
    is_unspent = want.verb == "cost" and not WORDS.spending.meets(board.story.mentioned)
    return is_owned and (is_unspent or (bool(want.aspect) and want.aspect == total.aspect))


def _is_another_journey(board: Board, division: Division) -> bool:
    """Ana's walk tells no speed of her dog, or of her running."""
    want, total, time = division
    is_another_s = bool(want.agents and total.agents) and not board.overlap(want.agents, total.parties)
    is_other_way = any(not board.said_before(manner.head, want.clause) for manner in want.slot("manner"))
    return want.is_state and bool(time.unit) and total.frame.id == "travel" and (is_another_s or is_other_way)


def _leaves_out_sharers(board: Board, division: Division) -> bool:
    """As 3 does in "between herself and 3 friends" or "among 3 boys and 2 girls"."""
    count = division.divisor
    if count.verb == "share" and count.role == "object" and board.is_person(count.kind.head):
        return True
    has_others = any(m.event == count.event and m.role == count.role and m != count for m in board.pool)
    is_listed = Mark.LISTED in count.marks and count.role in ("among", "to", "subject")
    return not count.sources and (_says_self(board, count) or (is_listed and has_others))


def _is_done_by_all(board: Board, division: Division) -> bool:
    """Each of those who walk 9 miles walks all 9."""
    want, total, count = division
    is_stretch = total.dimension in ("length", "time") and want.verb != "take"
    is_gone_through = any(m.frame.neutral and m.verb not in WORDS.working for m in (total, want))
    are_named = count.number is not None and count.number.source == "listed"
    are_doers = any(agent.head == count.kind.head for agent in total.agents) or count.role in (
        "subject",
        "with",
    )
    are_people = (
        want.frame.neutral and not want.agents and bool(board.lineage(count.kind.head) & WORDS.animate_kinds)
    )
    is_divided = board.story.adverbs & {"equally", "average"}
    return is_stretch and is_gone_through and (are_named or are_doers or are_people) and not is_divided


def _covers_other_goods(board: Board, division: Division) -> bool:
    """What cups and plates cost together does not divide into the price of a plate."""
    want, total, count = division
    paid = terms_of(board, total, 1)
    is_price_of_goods = (
        want.verb == "cost" and bool(count.frame.pays) and not board.is_person(count.kind.head)
    )
    return is_price_of_goods and len(paid) > 1 and any(term.verb in WORDS.price_verbs for term in paid)


def _evens_out_the_parts(board: Board, division: Division) -> bool:
    """Two jobs that pay $5 and $7 do not pay $6 each."""
    want, total, count = division
    terms = terms_of(board, total)
    is_one_each = (
        count.number is not None and 1 < len(terms) == count.number.value and count.order < terms[0].order
    )
    is_shared = board.story.adverbs & {"equally", "average"} or Mark.AVERAGE in want.marks
    return is_one_each and not is_shared and all(term.verb == want.verb and term.slots for term in terms)


_ANY = (
    _mixes_holders,
    _asks_of_something_new,
    _is_rest_for_something_else,
    _mixes_sorts,
    _takes_out_what_is_divided,
)

_BY_RATE: Guards[Board, Division] = {
    "unclear_match": (*_ANY, _leaves_out_host, _is_only_possible, _divides_two_prices)
}

_LEFT_OVER: Guards[Board, Division] = {
    "whole_missing": (_packs_what_is_gone,),
    "unclear_match": (_divides_two_prices,),
}

DIVISION_GUARDS: dict[str, Guards[Board, Division]] = {
    "quotient": {**_BY_RATE, "order_unclear": (_divides_what_is_left,)},
    "enough": _BY_RATE,
    "at_most": _BY_RATE,
    "share": {
        "unclear_match": (*_ANY, _is_not_the_whole_of_it, _is_another_journey, _covers_other_goods),
        "each_unattached": (_leaves_out_sharers, _is_done_by_all, _evens_out_the_parts),
    },
    "left_after_packing": _LEFT_OVER,
    "left_after_sharing": _LEFT_OVER,
}
