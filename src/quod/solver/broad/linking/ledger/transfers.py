"""Which way a verb of handing over runs for the holders of one stock."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.linking.ledger.evidence import comes_back, doubt_loss, other_stocks
from quod.solver.broad.linking.ledger.movements import movement
from quod.solver.broad.linking.ledger.outsiders import outsider_s_effect
from quod.solver.broad.linking.ledger.parties import Parties
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog.schema import VerbFrame


def direction(board: Board, books: Books, event: Measure, frame: VerbFrame) -> int | None:
    """1 into the stock, -1 out of it, 0 past it, and None where the text does not settle it."""
    if frame.moves:
        return movement(board, books, event, frame)
    act = Parties(board, books, event, frame)
    if _is_paid_for_another(act):
        return -1 if act.holder_acts and "with" not in event.slots else None
    is_goal = board.overlap(books.holders, act.goal)
    if board.overlap(books.holders, act.source):
        takes_from_self = act.holder_acts and act.agent_gains and not act.is_place
        return None if is_goal or takes_from_self else -1
    if is_goal:
        gives_to_self = act.holder_acts and act.agent_loses and not frame.adds
        return None if gives_to_self else 1
    return _by_agent(act)


def _is_paid_for_another(act: Parties) -> bool:
    """ "Ana bought Bo a pen for $3", or "with her father's card": the money is not where the goods are."""
    event = act.event
    is_purchase = Mark.PRICE in event.marks or any(m.verb == "buy" for m in event.sources)
    is_lent = any(means.owner and means.owner not in act.books.people for means in event.slot("with"))
    return event.verb == "spend" and (is_lent or (is_purchase and bool(event.slots.keys() & {"to", "for"})))


def _by_agent(act: Parties) -> int | None:
    """Where the clause names the stock neither as its source nor as its goal."""
    board, books, event, frame = act.board, act.books, act.event, act.frame
    if comes_back(board, books, event) and EVERYONE not in event.agents:
        return 1
    if _is_first_gift(act):
        books.people |= act.goal
        return 1
    if _names_no_one_holder(act):
        return None
    if frame.divides and not frame.adds and "with" in event.slots and not act.goal:
        is_given_some = board.overlap(books.holders, event.slots["with"])
        return -1 if act.holder_acts else 1 if is_given_some else None
    if act.holder_acts and frame.adds and act.agent_loses:
        return _when_holder_puts(act)
    if frame.adds and not act.goal and books.places and act.is_extra:
        return None if other_stocks(board, books, event) or _continues_a_loss(act) else 1
    if act.holder_acts or not (books.holders or books.opening):
        return _when_holder_acts(act)
    return outsider_s_effect(act)


def _names_no_one_holder(act: Parties) -> bool:
    """ "5 were won" does not say by whom, nor "Ana and Bo bought 8" how many are Ana's."""
    event, asked = act.event, act.books.want.agents
    if act.is_passive and not event.agents and act.agent_gains:
        return act.frame.id == "receive" or (event.role == "object" and "object" in event.slots)
    if event.role == "subject" and act.frame.id == "return" and not act.is_passive:
        return True
    agents = frozenset(agent for m in event.leaves for agent in m.agents)
    return act.holder_acts and bool(asked) and asked < agents and all(person.named for person in agents)


def _when_holder_acts(act: Parties) -> int | None:
    books, event = act.books, act.event
    if _may_draw_on_place(act):
        return -1 if books.wants_remainder or event.verb in WORDS.withdrawing or act.is_harvest() else None
    if _continues_a_loss(act) or act.uses_what_it_took():
        return None
    books.people |= event.agents
    gathers_from_stock = act.frame.id == "gather" and books.wants_remainder and event.portion
    return None if gathers_from_stock else act.frame.agent


def _may_draw_on_place(act: Parties) -> bool:
    """What Ana picks or takes may come out of the very place that is asked about."""
    books, places = act.books, [place.head for place in act.books.places]
    is_filled = bool(places) and all(p == "dish" or "container" in act.board.ancestors(p) for p in places)
    draws = act.frame.id == "take" or (act.event.verb in WORDS.harvesting_verbs and not is_filled)
    is_about_place = "at" in books.want.slots or (act.is_place and bool(books.people))
    is_stocked = any(m.is_state for m in books.opening)
    return draws and is_stocked and is_about_place and not (act.source or act.is_extra)


def _continues_a_loss(act: Parties) -> bool:
    """ "He used 5 eggs and then added 2 more"."""
    was_used = act.books.has_just_lost and act.books.losses[-1].verb in WORDS.ingredient_verbs
    return was_used and act.frame.adds and not act.goal


def _when_holder_puts(act: Parties) -> int | None:
    books, event = act.books, act.event
    if event.verb in WORDS.reserving:
        return -1 if books.wants_remainder else None
    if books.wants_remainder and books.has_entries and not books.places:
        if event.dimension != "money":
            doubt_loss(act.board, event)
        return -1
    if act.goal:
        is_still_held = (
            all(place.owner in books.people for place in act.goal) and not books.places
        )  # "his pocket"
        return (
            -1 if books.wants_remainder or ((event.portion or books.places) and not is_still_held) else None
        )
    is_put_in = (
        event.verb in WORDS.depositing_verbs and "at" in books.want.slots and not books.wants_remainder
    )
    is_new = not event.portion and (act.is_extra or event.verb == "plant" or is_put_in)
    return 1 if books.places and is_new else None


def _is_first_gift(act: Parties) -> bool:
    """Where nobody's stock is named, it is that of whoever is given some and goes on to use them."""
    if act.books.holders or act.books.has_entries or act.frame.id not in ("give", "buy"):
        return False
    later = [m for m in act.board.pool if m.order > act.event.order and not m.is_state]
    return bool(later) and act.board.overlap(act.goal, later[0].agents)
