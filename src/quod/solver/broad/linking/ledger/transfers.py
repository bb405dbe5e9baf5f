"""Which way a verb of handing over runs: 1 into a stock, -1 out of it, 0 past it, None if that is open."""

from quod.solver.broad.linking.ledger.books import Act, is_fresh
from quod.solver.broad.linking.matching.kinds import are_named
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, heads
from quod.solver.broad.reading.marks import Mark


def transfer(act: Act) -> int | None:
    books, event, frame = act.books, act.event, act.frame
    if event.verb == "spend" and any(
        means.owner and means.owner not in books.people for means in event.slot("with")
    ):
        return None  # "with her father's card"
    is_a_price = any(m.has(Mark.PRICE) or m.verb == "buy" for m in event.leaves)
    if event.verb == "spend" and event.slot("to", "for") and is_a_price:
        # "bought Bo a pen for $3": the money is not where the goods are
        return -1 if act.holder_acts else None
    if act.is_here(act.source):
        return (
            None if act.is_here(act.goal) or (act.holder_acts and event.is_gain and not act.is_place) else -1
        )
    if act.is_here(act.goal):
        return None if act.holder_acts and event.is_loss and not frame.adds else 1
    if act.comes_back:
        return 1
    if frame.id == "share" and "with" in event.slots:
        return -1 if act.holder_acts else 1 if act.is_here(event.slots["with"]) else None
    if act.holder_acts and frame.id == "put":
        return _when_holder_puts(act)
    has_a_place = books.places or (act.is_place and event.has(Mark.PASSIVE))
    if frame.adds and not act.goal and act.is_extra and has_a_place:
        return None if act.other_stocks else 1
    return (
        _when_holder_acts(act)
        if act.holder_acts or not (books.holders or books.opening)
        else _when_another_acts(act)
    )


def _is_harvest(act: Act) -> bool:
    """Fruit is picked, and fish are caught, where they grow."""
    places = heads(act.books.want.slot("at"))
    is_source = any(
        act.board.tag(p, "setting") == "harvested" or "plant" in act.board.ancestors(p) for p in places
    )
    return act.event.verb in WORDS.harvesting_verbs and is_source and not act.is_extra


def _uses_what_it_took(act: Act) -> bool:
    """After Ana takes $10 out of the bank, what she spends is out of the $10."""
    takers = [
        taker for loss in act.books.losses for taker in (loss.agents if loss.is_gain else loss.slot("to"))
    ]
    return act.event.is_loss and act.board.overlap(act.event.agents, takers)


def _when_holder_acts(act: Act) -> int | None:
    books, event = act.books, act.event
    agents = frozenset(agent for m in event.leaves for agent in m.agents)
    if (NOBODY < books.want.agents < agents and are_named(agents)) or _uses_what_it_took(act):
        return None  # "Ana and Bo bought 8" does not say how many are Ana's
    # What Ana picks or takes may come out of the very place that is asked about.
    is_filled = bool(books.places) and all(
        p == "dish" or "container" in act.board.ancestors(p) for p in heads(books.places)
    )
    is_taken = act.frame.id == "take" and event.kind.head not in act.frame.sure_of["take"]
    draws = is_taken or (event.verb in WORDS.harvesting_verbs and not is_filled)
    is_about_place = "at" in books.want.slots or (act.is_place and books.people)
    if draws and is_about_place and books.opening and not (act.source or act.is_extra):
        return -1 if act.asks_left or event.verb in WORDS.withdrawing or _is_harvest(act) else None
    books.people |= event.agents
    return None if act.frame.id == "gather" and act.asks_left and event.portion else act.frame.agent


def _when_holder_puts(act: Act) -> int | None:
    books, event = act.books, act.event
    if act.asks_left and books.has_entries and (act.goal or not books.places):
        return (
            -1
            if books.places or event.dimension == "money" or event.verb in WORDS.reserving
            else act.doubt_loss()
        )
    if act.goal:
        is_own = all(place.owner in books.people for place in act.goal)  # "his pocket"
        is_still_held = (is_own and not books.want.slot("at")) or event.verb in WORDS.banking
        return -1 if (event.portion or books.places) and not is_still_held else None
    is_put_in = act.is_extra or (event.verb in WORDS.putting_here_verbs and not act.asks_left)
    return 1 if books.places and is_put_in and not event.portion else None


def _when_another_acts(act: Act) -> int | None:
    """The act touches this stock only if it could touch no other."""
    board, books, event, frame = act.board, act.books, act.event, act.frame
    if any(
        m.is_state and board.overlap(m.agents, event.agents) and board.is_like(books.want, m)
        for m in board.pool
    ):
        has_unnamed_party = (event.is_loss and not frame.removes and not act.goal) or (
            frame.id == "take" and not act.source
        )
        return None if has_unnamed_party or (act.is_place and frame.adds) else 0
    is_elsewhere = act.source or (frame.adds if act.goal else act.may_be_elsewhere)
    if is_elsewhere or _uses_what_it_took(act):
        return None
    if frame.removes and books.has_entries and event.is_loss:
        return -1 if _uses_this_stock(act) else None
    if frame.removes and books.has_entries and _takes_from_stock(act):
        return None if is_fresh(event) or (event.verb in WORDS.finding and books.losses) else -1
    if _brings_in(act):
        return 1
    is_about_stock = event.has(Mark.PASSIVE) or (act.is_place and act.refers_back)
    is_gone = event.is_loss and (act.goal or event.portion or act.asks_left)
    if is_gone and is_about_stock and books.has_entries:
        return -1  # "5 were given away", but not "5 were delivered"
    # "Ugo bought 4" leaves Ana's alone, unless she makes or sells them.
    is_supplier = any(m.frame.id in ("make", "sell") for _, m in books.changes)
    is_apart = event.is_gain and are_named(event.agents) and are_named(books.people)
    is_parallel = not event.portion and all(m.verb == event.verb for m in books.held)
    return 0 if is_apart and (is_parallel or not (act.refers_back or is_supplier or frame.adds)) else None


def _uses_this_stock(act: Act) -> bool:
    event = act.event
    is_stranger = any(agent.named or agent.owner for agent in event.agents)
    is_stranger |= are_named(act.books.people) and any(
        agent.determiner == "indefinite" and act.board.is_person(agent.head) for agent in event.agents
    )
    if act.frame.pays and is_stranger and not (act.is_place or event.portion):
        return False  # people pay and sell out of what is their own
    if act.refers_back or act.asks_left:
        return True
    may_land_here = (
        event.agents
        and event.verb in act.frame.deposits
        and not (is_stranger and event.verb in WORDS.spilling)
    )
    return not may_land_here if act.is_place else not is_stranger


def _takes_from_stock(act: Act) -> bool:
    is_sale = act.frame.id == "buy" and any(
        "customer" in act.board.lineage(agent.head) for agent in act.event.agents
    )
    is_drawn = act.frame.id == "take" or bool(act.event.portion) or _is_harvest(act)
    is_only_loss = not any(m.frame.moves < 0 or (m.is_loss and not m.frame.adds) for m in act.board.events)
    return is_drawn or is_sale or (act.is_place and act.asks_left and is_only_loss)


def _brings_in(act: Act) -> bool:
    books, event, frame = act.books, act.event, act.frame
    if frame.adds and act.is_place:
        return frame.id == "add" or act.is_extra or event.verb in WORDS.putting_here_verbs
    if frame.id == "give" or event.verb in WORDS.fetching:
        return act.is_extra and not act.goal and bool(books.opening)
    is_common_stock = not (books.want.agents or books.places) and any(
        m.verb == event.verb for _, m in books.changes
    )
    is_further = act.is_extra or (
        event.has(Mark.ELLIPTICAL) and books.want.has(Mark.NOW) and not event.portion
    )
    is_made = not frame.removes and frame.id != "receive" and "object" not in event.slots
    is_made_here = is_made and (event.has(Mark.PASSIVE) or (act.is_place and is_further))
    return event.is_gain and (is_made_here or is_common_stock)
