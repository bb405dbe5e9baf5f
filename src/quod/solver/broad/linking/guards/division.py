"""A division must be of the very amount that the question is about."""

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import Board, is_same_scale, terms_of
from quod.solver.broad.linking.matching.kinds import are_named
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing, heads, words_of
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark


def _asks_of_something_new(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """The question brings in a person, or a sort of the things, that the story never spoke of."""

    if not want.has(Mark.QUESTION) or want.has(Mark.SIZED):
        return False
    has_names = any(agent.named for m in board.pool if m.event != want.event for agent in m.agents)
    names = {agent.head for agent in want.agents if agent.named and has_names}
    sorts = {mod for mod in want.kind.mods - WORDS.of_any_group if mod.isalpha()}
    return any(not board.said_before(word, want.clause) for word in names | sorts)


def _is_person(board: Board, thing: Thing) -> bool:
    return not thing.plural and board.is_someone(thing)


def _mixes_holders(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """One person divides, and some of the stock is another's that was never handed over."""
    stock, dividers = terms_of(board, total, 1), want.agents or divisor.agents
    if [_is_person(board, agent) for agent in dividers] != [True]:
        return False
    if not any(board.overlap(dividers, term.agents) for term in stock):
        return bool(want.agents) and all(map(_is_held_by_name, stock)) and divisor.verb == "cost"
    kept = (m for m in stock if not (m.has(Mark.EXTRA) or board.overlap(dividers, [*m.fillers()])))
    holders = (agent for m in kept for agent in m.agents if _is_person(board, agent))
    return len(stock) > 1 and any(not board.overlap(dividers, [holder]) for holder in holders)


def _is_held_by_name(measure: Measure) -> bool:
    return measure.verb == "have" and are_named(measure.agents)


def _mixes_sorts(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """The division is said of one of the sorts, holders, places or times that were added."""
    named = _words_about(want) | _words_about(divisor) | words_of(board.target.slot("for"))
    terms = [_words_about(term) for term in terms_of(board, total, 1) if not term.has(Mark.EXTRA)]
    shared = set.intersection(*terms) if terms else set()
    return len({bool((words - shared) & named) for words in terms}) > 1


def _divides_only_some(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """It divides "Monday's eggs", "the beads she found", or "them" just after one of the amounts."""
    terms = terms_of(board, total)
    if len(terms) < 2 or any(m.sources or m.has(Mark.EXTRA) or not m.number or m.is_loss for m in terms):
        return False
    words = {form for word in board.story.words_in(divisor.clause) for form in word.forms}
    if WORDS.summing.meets(words):
        return False
    traits = [heads(m.slot("time")) | ({m.verb} if m.is_gain else set()) for m in terms]
    if len({bool((own - set.intersection(*traits)) & words) for own in traits}) > 1:
        return True
    is_beside = [board.share_a_sentence(m, divisor) for m in terms]
    return WORDS.them.meets(words) and is_beside[-1] and not is_beside[0] and terms[-1].is_gain


def _words_about(measure: Measure) -> set[str]:
    things = filter(None, (measure.kind, measure.kind.content, *measure.parties))
    return words_of(member for thing in things for member in (thing, *thing.members))


def _takes_out_what_is_divided(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """What was used or spent may have gone on the very things that are asked about."""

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
    names_no_goods = bool(want.unit) or WORDS.containers.meets(board.lineage(want.kind.head))
    return is_for_packs and names_no_goods and not loss.sources and loss.verb == "spend"


def _is_parted_with(want: Measure, event: Measure) -> bool:
    """The event itself says that the things are out of play, which going by bus or being washed does not."""
    frame = event.frame
    if event.is_denied or event.verb == "cost" or (frame.id == "need"):
        return True
    if not frame or frame.state:
        return False
    is_done = (
        frame.finishes and frame.id != "travel" and (want.verb in WORDS.lasting_verbs or want.mood == "need")
    )
    is_taken = frame.removes and not event.agents & want.agents
    return frame.agent < 0 or frame.moves < 0 or frame.uses_up or is_done or is_taken


def _leaves_out_host(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Who takes 20 pupils somewhere may need a seat too."""
    if board.says(WORDS.self, want.clause) and board.is_person(divisor.kind.head):
        return True
    brought = (term for term in terms_of(board, total, 1) if term.kind.head != "person" and not term.is_state)
    return divisor.kind.head == "person" and any(
        _is_person(board, a) for term in brought for a in term.agents
    )


def _is_only_possible(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Money in hand tells what can be bought, and not what was."""

    is_fact = not want.mood and want.tense != "future" and bool(want.agents)
    return is_fact and divisor.verb == "cost" and _is_held_by_name(total) and total.tense == "present"


def _divides_two_prices(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """One price may be a bill and the other a part of it. Two prices make no sum to buy things with."""
    paid = terms_of(board, total, 1)
    return "cost" in (want.verb, divisor.verb) and len(paid) > 1 and any(term.verb == "cost" for term in paid)


def _is_race(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """One speed over another's distance is a race, not a trip."""
    speeds = (m for m in total.leaves - divisor.leaves if m.per and m.per[0].unit)
    return any((m.kind.head, m.denominators) == (divisor.kind.head, divisor.denominators) for m in speeds)


def _runs_round_the_clock(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Nobody's rate by the hour runs for whole days, and one's rate is not that of several."""
    asked, own = board.target.unit, want.unit
    is_other_scale = asked and own and want.span == board.target.span and not is_same_scale(own, asked)
    is_about_several = len(want.agents) > 1 or (EVERYONE in want.agents and len(board.story.people) > 1)
    return any(map(board.is_someone, divisor.agents)) and bool(
        is_other_scale or (is_about_several and len(divisor.agents) == 1)
    )


def _is_a_mean_of_rates(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """The mean of the rates, or the rate of the totals?"""
    return want.has(Mark.AVERAGE) and len(divisor.leaves) > 1 and len(total.leaves) > 1


def _divides_what_is_left(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """What is left does not tell how much was used, nor for how long."""
    return board.target.is_fact and total.is_state and total.has(Mark.LEFT) and not total.sources


def _packs_what_is_gone(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    return total.frame.id == "consume" or total.verb == "need"


def _is_another_journey(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Ana's walk tells no speed of her dog, or of her running."""

    is_another_s = bool(want.agents and total.agents) and not board.overlap(want.agents, total.parties)
    is_other_way = any(not board.said_before(manner.head, want.clause) for manner in want.slot("manner"))
    return (
        want.is_state and bool(divisor.unit) and total.frame.id == "travel" and (is_another_s or is_other_way)
    )


def _leaves_out_sharers(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """As 3 does in "between herself and 3 friends" or "among 3 boys and 2 girls"."""

    if divisor.verb == "share" and divisor.role == "object" and board.is_person(divisor.kind.head):
        return True
    has_others = any(m.role == divisor.role for m in board.beside(divisor))
    is_listed = divisor.has(Mark.LISTED) and divisor.role in ("among", "to", "subject")
    do_all_share = EVERYONE in total.agents or (total.verb == "share" and total.agents == divisor.agents)
    is_listed |= divisor.has(Mark.LISTED) and do_all_share and board.is_person(divisor.kind.head)
    return not divisor.sources and (board.says(WORDS.self, divisor.clause) or (is_listed and has_others))


def _is_done_by_all(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Each of those who walk 9 miles walks all 9."""

    is_stretch = total.dimension in ("length", "time") and want.verb != "take"
    is_gone_through = any(m.frame.neutral and m.verb not in WORDS.working for m in (total, want))
    are_named = divisor.number is not None and divisor.number.source == "listed"
    are_doers = any(agent.head == divisor.kind.head for agent in total.agents) or divisor.role in (
        "subject",
        "with",
    )
    are_people = (
        want.frame.neutral
        and not want.agents
        and bool(board.lineage(divisor.kind.head) & WORDS.animate_kinds)
    )
    is_divided = board.story.adverbs & {"equally", "average"}
    is_watched = divisor.role == "subject" and total.frame.finishes and total.verb in WORDS.perceiving
    is_by_all = (are_named or are_doers or are_people) and not is_divided
    return (is_stretch or is_watched) and is_gone_through and is_by_all


def _evens_out_the_parts(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Two jobs that pay $5 and $7 do not pay $6 each."""

    terms = terms_of(board, total)
    is_one_each = (
        divisor.number is not None
        and 1 < len(terms) == divisor.number.value
        and divisor.order < terms[0].order
    )
    is_shared = board.story.adverbs & {"equally", "average"} or want.has(Mark.AVERAGE)
    return is_one_each and not is_shared and all(term.verb == want.verb and term.slots for term in terms)


def _is_rest_for_something_else(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """What she keeps is not what goes into the pies, and what is left to read is not all of it."""
    rest = terms_of(board, total)[0]
    is_divided = rest.event == divisor.event or rest.frame.divides
    if not rest.has(Mark.REST) or rest.has(Mark.QUESTION, Mark.SORT) or is_divided:
        return False
    is_aimed = rest.verb in (*WORDS.outlay_verbs, want.verb, divisor.verb) or heads(
        {want.kind, *want.denominators}
    ) & _words_about(rest)
    return not is_aimed and not board.overlap(want.agents, rest.parties - rest.agents)


def _is_not_the_whole_of_it(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """What someone has is no bill, and no sum of sizes."""
    is_owned = _is_held_by_name(total) and len(total.leaves) == 1 and not total.has(Mark.REST)
    return is_owned and (
        want.aspect == total.aspect != "" or (want.verb == "cost" and not board.mentions(WORDS.spending))
    )


def _is_another_deed(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Money buys pens and makes none, and what is shared out is not what each one gives, earns or saves."""
    told = [m for m in total.leaves | divisor.leaves if m.verb]
    if (
        want.span != board.target.span
        or not board.is_new(want.verb)
        or any(m.frame is want.frame for m in told)
    ):
        return False
    if divisor.verb == "cost" and _is_held_by_name(total):
        return want.frame.id in ("sell", "make", "give", "lose")
    is_shared_out = any(m.verb in WORDS.dealing_out for m in told)
    is_own_deed = want.frame.id in ("give", "make", "earn") or want.verb in WORDS.saving
    return is_shared_out and is_own_deed and not (want.has(Mark.PASSIVE) or want.agents)


def _is_idle_time(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """The hours of a rest give no speed."""
    return divisor.verb in WORDS.idle_verbs and total.verb != divisor.verb


def _cuts_across_pieces(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Two ribbons of 5 m give two pieces of 3 m, and not three."""
    link = board.definitions.get(total)
    size = link.one("rate") if link and link.relation == "rate_times_count" else None
    if not (size and size.number and divisor.number and size.is_state) or size.per[0].unit:
        return False
    small, large = sorted((size.number.value, divisor.number.value))
    is_alike = size.unit is not None and size.unit == divisor.unit
    return is_alike and size.aspect in ("length", "weight") and bool(small and large % small)


def _takes_weight_for_money(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """The pounds of apples that one has, or that one weighs, buy nothing."""
    return (
        divisor.verb == "cost"
        and not is_currency(divisor.dimension)
        and bool(total.kind.content or total.aspect)
    )


def _does_not_lie_along_it(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """A height does not go into a length, nor a side into a square. A box does not hold its weight."""
    if not (total.aspect and divisor.aspect):
        return False
    if total.aspect == "weight":
        return want.has(Mark.CAPACITY) and total.is_state and not total.has(Mark.HOLDING)
    is_flat = board.mentions(WORDS.square_words) or board.mentions(WORDS.other_shapes)
    return [total.aspect, divisor.aspect].count("height") == 1 or is_flat


def _counts_the_cuts(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """Five pieces take four cuts."""
    return want.kind.head in WORDS.cuttings and want.kind.head not in heads(divisor.denominators)


def _pays_with_a_price(board: Board, want: Measure, total: Measure, divisor: Measure) -> bool:
    """What a book costs is no sum that pens are needed for."""
    return total.verb == divisor.verb == "cost" and (
        want.has(Mark.CAPACITY) or (want.is_need and want.has(Mark.PASSIVE))
    )


_Guards = Guards[Board, Measure, Measure, Measure]  # what is wanted, the total and the divisor
_ANY = (
    _mixes_holders,
    _asks_of_something_new,
    _mixes_sorts,
    _divides_only_some,
    _is_rest_for_something_else,
    _is_another_deed,
    _takes_out_what_is_divided,
)

_BY_RATE: _Guards = {
    "unclear_match": (
        *_ANY,
        _leaves_out_host,
        _is_only_possible,
        _divides_two_prices,
        _cuts_across_pieces,
        _takes_weight_for_money,
        _is_race,
        _does_not_lie_along_it,
        _counts_the_cuts,
        _pays_with_a_price,
        _runs_round_the_clock,
    )
}

_LEFT_OVER: _Guards = {"whole_missing": (_packs_what_is_gone,), "unclear_match": (_divides_two_prices,)}

DIVISION_GUARDS: dict[str, _Guards] = {
    "quotient": {**_BY_RATE, "order_unclear": (_divides_what_is_left,)},
    "enough": _BY_RATE,
    "at_most": _BY_RATE,
    "share": {
        "unclear_match": (
            *_ANY,
            _is_not_the_whole_of_it,
            _is_idle_time,
            _is_another_journey,
            _is_a_mean_of_rates,
        ),
        "each_unattached": (_leaves_out_sharers, _is_done_by_all, _evens_out_the_parts),
    },
    "left_after_packing": _LEFT_OVER,
    "left_after_sharing": _LEFT_OVER,
}
