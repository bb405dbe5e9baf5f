"""What one event does to a stock: whether it happened, and which way it runs."""

from itertools import pairwise

from quod.solver.broad.guarding import Guards, refuse_faults
from quod.solver.broad.linking.ledger.books import Act, Books, is_let_fall
from quod.solver.broad.linking.ledger.evidence import GAIN_GUARDS, LOSS_GUARDS, is_worth_of_goods
from quod.solver.broad.linking.ledger.movements import goes_elsewhere, movement, path
from quod.solver.broad.linking.ledger.transfers import transfer
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, heads, words_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def effect(books: Books, event: Measure) -> int:
    """1 if the event adds to this stock, -1 if it takes from it, and 0 if it provably does neither."""
    act = Act(books, event)
    if reason := _why_idle(act):
        act.board.untouched[event] = reason
        return 0
    refuse_faults(_EVENT_GUARDS, event.clause, act)
    for rule in _RULES:
        if (sign := rule(act)) is not None:
            return sign
    refuse_faults(_VERB_GUARDS, event.clause, act)
    sign = movement(act) if act.frame.moves else transfer(act)
    is_outside = act.source or act.is_extra or (event.portion and event.portion.whole)
    if (
        books.carve
        and (event.portion or (act.refers_back and act.frame.adds))
        and (sign is None or (sign > 0 and not is_outside))
    ):
        return -1  # "Ana took half of them" lessens the whole that is carved, although Ana gains
    if sign is None:
        raise Refusal("holder_unclear", event.clause)
    if sign:
        refuse_faults(GAIN_GUARDS if sign > 0 else LOSS_GUARDS, event.clause, act)
    return sign


def _asks_about_now(want: Measure) -> bool:
    return want.has(Mark.NOW) and want.tense == "present" and not want.mood


def _why_idle(act: Act) -> str:
    """The reason, if the event is denied or only wished for, or leaves the things where they are."""
    books, event, want = act.books, act.event, act.books.want
    if event.mood == "wish" and event.tense == "present" and _asks_about_now(want) and books.opening:
        return "not_done"
    if books.carve or act.asks_left or not books.opening:
        return ""
    if event.is_denied:  # "did not sell 3", unless a remainder hints that the others went
        is_plain = act.frame.agent and event.verb not in WORDS.deniable_verbs and not event.has(Mark.SUPPOSED)
        return "not_done" if is_plain and not any(m.has(Mark.REST) for m in act.board.pool) else ""
    is_blemish = event.verb in WORDS.blemishes and not event.slots  # a card that is torn is still a card
    is_to_do = any(m.slot("purpose", "for", "at") for m in (want, *books.opening))
    is_plain = want.tense == "present" and not (want.has(Mark.NOW, Mark.THEN) or is_to_do or want.kind.mods)
    is_handled = act.frame.neutral and event.portion and is_plain
    is_declined = act.frame.id == "observe" and any(
        m.is_denied and m.order.follows(event.order) for m in act.board.pool
    )
    return "no_change" if is_blemish or is_handled or is_declined else ""


# Whether it happened, and after the stock was counted


def _is_denied(act: Act) -> bool:
    return act.event.is_denied and not act.books.carve


def _is_only_planned(act: Act) -> bool:
    event, want = act.event, act.books.want
    if event.has(Mark.SUPPOSED):  # "if she buys 5, she will have 17" leaves what she has as it is
        outcomes = (m for m in act.board.pool if m.is_state and m.tense == "future" and m != act.board.target)
        return want.tense != "future" and any(act.board.share_a_sentence(m, event) for m in outcomes)
    asks_what_will_be_left = act.asks_left and not _asks_about_now(want)
    looks_ahead = want.tense == "future" or want.mood or act.books.carve or asks_what_will_be_left
    is_planned = event.mood in ("wish", "need", "can") or event.tense == "future"
    return is_planned and (not looks_ahead or (event.mood == "can" and not event.sources))


def _precedes_opening(act: Act) -> bool:
    """What Al has today already takes in what he got yesterday, or "has already" given away."""
    event = act.event
    counts = [m for m in act.books.held[:1] if m.number and not act.board.share_a_sentence(m, event)]
    if (
        counts
        and event.tense == "past"
        and not (
            event.has(*FURTHER, Mark.QUESTION) or act.books.changes[1:] or act.books.losses or act.books.carve
        )
    ):
        words = act.board.story.words_in(event.clause)
        is_pluperfect = any(a.tag("auxiliary") == "had" and b.is_past for a, b in pairwise(words))
        if (is_pluperfect and not event.slot("time")) or all(
            m.has(Mark.NOW) and m.tense == "past" for m in counts
        ):
            return True
    states = [m for m in act.books.opening if m.is_state and m.tense == "present" and m.number]
    is_current = any("time" in m.slots or event.is_gain or not act.asks_left for m in states)
    if not is_current or event.tense != "past":
        return False
    is_in_the_total = event.is_gain and not event.has(*FURTHER) and all(m.has(Mark.TOTAL) for m in states)
    is_begun = (is_in_the_total or event.has(Mark.ALREADY, Mark.START)) and not any(
        "purpose" in m.slots for m in states
    )
    return (
        is_begun
        or WORDS.days_gone.meets(words_of(event.slot("time")))
        or act.board.says(WORDS.past_shifts, event.clause)
    )


def _is_unpaid(act: Act) -> bool:
    """A price comes out of the stock only if its holder buys the goods."""
    board, price = act.board, act.event
    if price.verb != "cost":
        return False
    if board.mentions(WORDS.reselling_words) or not (act.asks_left or board.mentions(WORDS.paying_words)):
        return True
    goods = {thing.head for _, thing in price.goods}
    if any(m.verb == "spend" and goods & heads(m.slot("at")) for m in act.books.losses):
        return True  # they are paid for already
    dealings = [
        m for m in board.events if m.dimension != "money" and (m in price.leaves or m.kind.head in goods)
    ]
    return any(board.are_apart(act.books.people, m.agents) or m.is_loss for m in dealings)


def _may_be_the_part_in_play(act: Act) -> bool:
    """ "He boils 10 of them" sets them apart from the rest only where the text speaks of a rest."""
    board, event = act.board, act.event
    if not (act.books.carve and event.portion and event.role == "object" and act.holder_acts):
        return False
    has_rest = any(
        m.has(Mark.REST, Mark.LEFT) or (m.portion and m.portion.of_rest) for m in (*board.pool, board.target)
    )
    is_set_apart = has_rest or board.mentions(WORDS.words_for_a_rest)
    return not (event.is_loss or act.frame.finishes or event.is_state or is_set_apart)


_EVENT_GUARDS: Guards[Act] = {
    "negated_event": (_is_denied,),
    "order_unclear": (_precedes_opening,),
    "planned_event": (_is_only_planned,),
    "verb_unknown": (_is_unpaid, _may_be_the_part_in_play),
}

# Which way it runs, where something other than the verb's frame says so


def _has_no_direction(event: Measure) -> bool:
    frame = event.frame
    return not frame or frame.neutral or (frame.id in ("make", "cook") and "to" in event.slots)


def _price(act: Act) -> int | None:
    """In "buys $3 worth of sweets", the money runs against the verb."""
    is_worth = is_worth_of_goods(act) and act.event.kind.content and act.holder_acts
    return (
        -1
        if act.event.verb == "cost"
        else -act.frame.agent
        if is_worth and act.frame.id in ("buy", "sell")
        else None
    )


def _work_done(act: Act) -> int | None:
    """It lessens what is left to do."""
    books, event = act.books, act.event
    tasks = (books.want, *books.opening)
    needs = {m.verb for m in tasks if m.mood == "need"}
    is_work = (
        _has_no_direction(event)
        or (act.frame.id == "make" and not act.is_extra)
        or (event.verb in needs and not event.mood)
        or (
            act.asks_left
            and event.verb in heads(books.want.slot("purpose"))
            and not (event.mood or event.is_gain)
        )
    )
    is_asked = (
        event.verb in needs
        or any(event.verb in heads(m.slot("purpose")) for m in tasks)
        or (event.verb == "finish" and act.asks_left)
    )
    is_of_task = (
        act.asks_left or books.carve or needs or books.want.slot("purpose") or books.want.has(Mark.NOW)
    )
    return -1 if books.opening and is_work and is_asked and is_of_task else None


def _part_taken_out(act: Act) -> int | None:
    """ "A third of them walk", "5 are red"."""
    event = act.event
    is_actor = event.role == "subject" and not (act.is_extra or act.frame.moves > 0 or event.unit)
    names_a_part = is_actor if event.portion or not act.frame.moves else False
    is_handled = _has_no_direction(event) and (event.portion or act.frame.finishes)
    return -1 if act.books.carve and (names_a_part or is_handled or event.is_state) else None


def _level(act: Act) -> int | None:
    event = act.event
    if not is_let_fall(event):
        return act.frame.changes if act.frame.changes and event.role in ("by", "object") else None
    if act.board.overlap(act.books.places, event.slot("to", "at")):
        return 1
    return (
        -1 if act.is_here(act.source) or (act.asks_left and (act.holder_acts or not event.agents)) else None
    )


def _implied_loss(act: Act) -> int | None:
    """ "Left" says that some went, and this is what happened to some of them."""
    books, event = act.books, act.event
    is_no_further_loss = event.has(Mark.SORT) or event.mood or event.parent in books.losses
    if not (act.asks_left and books.has_entries) or is_no_further_loss:
        return None
    if _has_no_direction(event) and any(
        (m.verb, m.agents, m.role) == (event.verb, event.agents, event.role) for m in books.losses
    ):
        return -1  # what a verb did to some of the stock, it does to the next ones
    is_some_of_them = _has_no_direction(event) and (event.portion or event.has(Mark.ELLIPTICAL))
    is_only_event = not act.frame and all(m == event or m.is_stock for m in act.board.amounts)
    is_kept_back = event.verb in WORDS.saving and "for" in event.slots and not event.unit
    if act.is_extra or not (is_some_of_them or is_only_event or is_kept_back or act.frame.uses_up):
        return None
    if act.frame and act.board.are_apart(books.people, event.agents):
        return None
    if books.losses or (is_only_event and not is_some_of_them):
        act.board.assume("counts_as_loss", event.clause)
    return -1 if act.goal else act.doubt_loss()


def _implied_gain(act: Act) -> int | None:
    """ "Then she folded 4 more": "more" gives the direction that the verb lacks."""
    books, event = act.books, act.event
    is_open = _has_no_direction(event) or (event.verb in WORDS.growing and event.role == "subject")
    may_be_no_gain = act.asks_left or books.losses or act.frame.id == "observe"
    if not (act.is_extra and is_open and books.opening) or may_be_no_gain:
        return None
    is_own = event.role == "subject" or not books.people or act.holder_acts
    return 1 if is_own and not act.source and heads(event.slot("manner")) <= WORDS.inward_particles else None


_RULES = (
    _price,
    _work_done,
    goes_elsewhere,
    _part_taken_out,
    _level,
    path,
    _implied_loss,
    _implied_gain,
)

# What is left must have a verb that runs one way


def _is_undirected(act: Act) -> bool:
    return (
        _has_no_direction(act.event) or act.frame.state or act.frame.id == "need" or bool(act.frame.changes)
    )


def _is_not_what_moves(act: Act) -> bool:
    """The number counts those who act, or what they act with."""
    event, frame = act.event, act.frame
    if event.role == "subject":
        return not (
            frame.moves
            or event.has(Mark.PASSIVE)
            or (event.verb in frame.befalls and "object" not in event.slots)
        )
    is_material = frame.id in ("make", "cook") and any(m.role == "with" for m in event.sources)
    is_material &= act.books.has_entries
    return is_material or (event.role == "with" if event.unit else event.role != "object")


_VERB_GUARDS: Guards[Act] = {"verb_unknown": (_is_undirected, _is_not_what_moves)}
