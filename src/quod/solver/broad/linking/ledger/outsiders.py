"""What the act of someone other than its holder does to a stock."""

from quod.solver.broad.linking.ledger.books import is_fresh
from quod.solver.broad.linking.ledger.evidence import is_part_of, other_stocks
from quod.solver.broad.linking.ledger.parties import Parties
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Mark


def outsider_s_effect(act: Parties) -> int | None:
    """The act touches this stock only if it could touch no other."""
    frame = act.frame
    if _has_own_stock(act):
        hands_to_someone = act.agent_loses and not frame.removes and not act.goal
        takes_from_someone = (frame.id == "take" or act.event.verb in WORDS.winning) and not act.source
        return None if hands_to_someone or takes_from_someone or (act.is_place and frame.adds) else 0
    if act.source or (act.goal and frame.adds) or _may_touch_another_stock(act):
        return None
    if frame.removes and act.books.has_entries:
        if act.agent_loses:
            return -1 if _uses_this_stock(act) else None
        if _takes_from_stock(act):
            is_regained = act.event.verb in WORDS.finding and bool(act.books.losses)
            return None if is_regained or (is_fresh(act.event) and not _was_done_before(act)) else -1
    if _brings_in(act):
        return 1
    if _takes_out(act):
        return -1
    return 0 if _is_gain_from_elsewhere(act) else None


def _has_own_stock(act: Parties) -> bool:
    board = act.board
    held = [m for m in board.pool if m.is_state and board.overlap(m.agents, act.event.agents)]
    return any(board.quantity(act.books.want, m) is Fit.MATCH for m in held)


def _may_touch_another_stock(act: Parties) -> bool:
    if act.uses_what_it_took():
        return True
    is_apart = act.agent_gains and not (act.frame.removes or act.frame.adds) and not act.is_passive
    if is_apart or act.goal or is_part_of(act.event, act.books.held):
        return False
    return bool(other_stocks(act.board, act.books, act.event))


def _uses_this_stock(act: Parties) -> bool:
    event = act.event
    is_stranger = any(agent.named or agent.owner for agent in event.agents)
    if act.frame.pays and is_stranger and not (act.is_place or (event.portion and not act.books.losses)):
        return False  # people pay and sell out of what is their own
    if act.refers_back or act.books.wants_remainder:
        return True
    if not act.is_place:
        return not is_stranger
    is_drawn_off = event.verb in WORDS.spilling and any(agent.named for agent in event.agents)
    return is_drawn_off or not (event.agents and event.verb in act.frame.deposits)


def _takes_from_stock(act: Parties) -> bool:
    if act.frame.id == "take" or act.event.portion or _was_done_before(act) or act.is_harvest():
        return True
    kinds = {kind for agent in act.event.agents for kind in (agent.head, *act.board.ancestors(agent.head))}
    is_sale = act.frame.id == "buy" and "customer" in kinds and not act.is_extra
    return is_sale or (act.is_place and act.books.wants_remainder)


def _was_done_before(act: Parties) -> bool:
    return any(loss.verb == act.event.verb for loss in act.books.losses)


def _brings_in(act: Parties) -> bool:
    books, event, frame = act.books, act.event, act.frame
    if act.agent_gains and _gains_for_stock(act):
        return True
    if (
        (frame.id == "give" or event.verb in WORDS.fetching)
        and act.is_extra
        and not act.goal
        and books.opening
    ):
        return True
    is_put_here = frame.id == "add" or act.is_extra or event.verb in WORDS.putting_here_verbs
    return frame.adds and act.is_place and is_put_here


def _gains_for_stock(act: Parties) -> bool:
    books, event = act.books, act.event
    if not act.frame.removes and (act.is_passive or (act.is_place and act.is_extra)):
        return True
    are_owned = all(a.owner in books.people and not act.board.is_person(a.head) for a in event.agents)
    if act.frame.id == "make" and event.agents and are_owned:
        return True  # "her hens lay 5 eggs"
    if act.frame.id == "make" and books.places and act.refers_back and Mark.NOW in books.want.marks:
        return not (books.want.agents or event.portion or event.slots.keys() - {"time"})
    is_common_stock = not books.want.agents and not books.places
    return is_common_stock and any(m.verb == event.verb for _, m in books.changes)


def _takes_out(act: Parties) -> bool:
    """ "5 were given away", but not "5 were delivered"."""
    is_about_stock = (bool(act.books.opening) or is_part_of(act.event, act.books.held)) and (
        act.is_passive or (act.is_place and act.refers_back)
    )
    is_outward = bool(act.frame.removes or act.goal or act.event.portion or act.books.wants_remainder)
    return act.agent_loses and is_about_stock and is_outward and act.frame.id != "return"


def _is_gain_from_elsewhere(act: Parties) -> bool:
    """ "Ugo bought 4" leaves Ana's alone, unless she makes or sells them."""
    books, agents = act.books, act.event.agents
    are_all_named = bool(agents and books.people) and all(person.named for person in agents | books.people)
    is_supplier = any(m.frame.id in ("make", "sell") for _, m in books.changes)
    may_be_supplied = is_supplier and act.frame.id in ("buy", "receive")
    return act.agent_gains and are_all_named and not (act.refers_back or may_be_supplied or act.frame.adds)
