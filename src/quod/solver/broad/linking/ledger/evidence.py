"""A verb suggests which way a stock changes. The rest of the clause has to bear it out."""

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.ledger.books import Act, is_fresh
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, heads, words_of
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark

BODILY_ASPECTS = ("weight", "height", "age")


def _is_no_part_of_body(act: Act) -> bool:
    """The pounds that Ana buys or eats are not those that she weighs."""
    event = act.event
    is_bearer = any(
        m.aspect in BODILY_ASPECTS and m.agents & event.agents for m in (act.books.want, *act.books.opening)
    )
    return is_bearer and (event.verb not in WORDS.alters_a_body or event.kind.content is not None)


def _changes_no_owner(act: Act) -> bool:
    """Where the text speaks of owning, only a purchase, a sale or a gift to someone tells."""
    if not act.board.mentions(WORDS.owning_verbs):
        return False
    if act.event.verb in WORDS.lending_verbs or not act.board.says(
        WORDS.owning_verbs, act.board.target.clause
    ):
        return act.event.verb in WORDS.lending_verbs
    is_for_good = (
        act.event.verb in WORDS.final_verbs
        and not act.event.slot("for")
        and all(map(act.board.is_someone, act.source))
    )
    return not (act.frame.pays or is_for_good)


def _is_about_other_place(act: Act) -> bool:
    """One of a holder's places is asked about, and the event does not say that it touches that one."""
    event = act.event
    if "at" not in act.books.want.slots or act.is_here(event.slot("from", "to", "at")):
        return False
    if event.is_loss and "from" in event.slots:
        return not act.asks_left
    return act.may_be_elsewhere and any(m.agents & act.books.people & event.agents for m in act.other_stocks)


def is_worth_of_goods(act: Act) -> bool:
    """As in "buys $3 worth of sweets", where the money runs against the verb."""
    is_no_cash = act.frame.id in ("buy", "sell") or act.board.says(WORDS.no_cash, act.event.clause)
    return is_no_cash and is_currency(act.event.dimension)


# Gains


def _has_unread_particle(act: Act) -> bool:
    """ "Rents out" and "gets wrong" do not do what their verbs do."""
    words = {head for head in heads(act.event.slot("manner")) if not head.endswith("ly")} - WORDS.idle_manners
    is_regained = act.books.losses or is_fresh(act.event)
    return act.books.has_entries and bool(words - WORDS.regaining if is_regained else words)


def _may_be_counted_already(act: Act) -> bool:
    """It may be a later stage of what came in, or some of it."""
    books, event = act.books, act.event
    if is_fresh(event) or event.has(Mark.PRICE) or act.is_here(act.goal):
        return False
    is_later_stage = not act.source and any(
        event.verb in m.frame.leads_to.get(m.verb, ()) for m in books.held
    )
    is_of_them = event.portion and event.has(Mark.ELLIPTICAL) and not (books.losses or act.other_stocks)
    is_old = WORDS.former_words.meets(books.want.kind.mods)  # a bare number takes on the stock's words
    is_brought = any(m.verb in WORDS.fetching for m in books.held)
    is_old |= is_brought and event.verb in WORDS.fetching and act.board.says(WORDS.regaining, event.clause)
    is_old |= event.verb in WORDS.finding and ("among" in event.slots or WORDS.fates.meets(event.kind.mods))
    is_still_held = act.is_part_of(books.held) and not act.is_part_of(books.losses)
    return books.has_entries and bool(is_later_stage or is_of_them or is_old or is_still_held)


def _may_be_no_gain(act: Act) -> bool:
    """It is meant for another, or its verb may as well work on the stock."""
    books, event, frame = act.books, act.event, act.frame
    if (
        frame.id == "buy"
        and books.has_entries
        and act.holder_acts
        and act.board.are_apart(act.goal, books.holders)
    ):
        return True  # "buys Leo 3 more"
    if is_fresh(event) or event.has(Mark.PRICE) or act.comes_back or not _is_a_new_way_in(act):
        return False
    people = frozenset(filter(act.board.is_someone, event.slot("for")))
    if act.goal or (frame.id in ("buy", "take") and act.board.are_apart(books.holders, people)):
        return True
    if (
        act.source
        or event.kind.head in frame.sure_of.get(event.verb, ())
        or (frame.adds and not act.holder_acts)
    ):
        return False
    if event.verb in WORDS.saving:  # savings may come out of what was earned
        return act.asks_left or not all(m.is_state for m in (*books.held, *books.losses))
    # Yards knitted out of the yarn.
    is_material = frame.id == "make" and event.unit and event.verb not in WORDS.growing
    may_work_on_stock = act.asks_left and frame.id in ("make", "cook", "take", "add") and not books.losses
    return bool(is_material) or may_work_on_stock or event.verb in frame.doubtful


# Losses


def _is_lost_already(act: Act) -> bool:
    """ "She gave away 10. She gave 4 to Ana and 6 to Bo", and "she broke 4 and threw out the 4"."""
    event, losses = act.event, act.books.losses
    if event.portion:
        return event.parent in losses and not event.portion.of_rest
    if event.has(Mark.DEFINITE):
        return any(
            m.number.value == event.number.value if m.number and event.number else m.verb == event.verb
            for m in losses
        )
    first, *later = [m for m in (*losses, event) if (m.verb, m.agents) == (event.verb, event.agents)]
    if not later or event.has(*FURTHER):
        return False
    if Mark.TOTAL in first.marks | event.marks and not first.slots.keys() & event.slots.keys():
        return True
    is_like_the_rest = (
        first.has(Mark.PRICE) or first.slot("to", "time") or later[0].slots.keys() == first.slots.keys()
    )
    values = [m.number.value if m.number else 0 for m in (first, *later)]
    return len(later) > 1 and 0 < values[0] == sum(values[1:]) and not is_like_the_rest


def _is_another_s(act: Act) -> bool:
    """What Tom eats "from Ann's basket", or of "her apples", was not his."""
    event, board = act.event, act.board
    owners = [thing.owner for thing in (event.kind, *act.source) if thing.owner]
    if (
        event.is_loss
        and board.overlap(event.agents, act.books.want.agents)
        and board.are_apart(owners, event.agents)
    ):
        return True
    owner = event.portion.kind.owner if event.portion else None
    if owner and board.is_someone(owner) and any(person.named for person in act.books.people):
        return not act.is_here(frozenset({owner}))
    return not act.is_here(act.source) and any(board.overlap(act.source, m.agents) for m in act.other_stocks)


def _may_be_no_loss(act: Act) -> bool:
    books, event = act.books, act.event
    if act.asks_left or act.is_here(act.source):
        return False
    is_drawn = event.verb in WORDS.removing | WORDS.spilling
    if is_drawn and not books.places and any(not place.owner for place in act.source):
        return True  # "takes 5 books out of the library"
    if event.verb in WORDS.breaking and event.has(Mark.PASSIVE) and not books.want.has(Mark.NOW):
        return True  # those that "are broken" are still there
    is_sure = (
        event.is_gain or act.goal or event.unit or (event.verb in WORDS.swapping and "for" in event.slots)
    )
    return event.verb in act.frame.doubtful and not is_sure


def _is_of_another_sort(act: Act) -> bool:
    """Green pens are not lost from a stock of red ones."""
    event = act.event
    sorts = [m.kind.mods for m in act.books.held if m.kind.head == event.kind.head]
    return (
        bool(event.kind.mods and sorts)
        and not event.sources
        and all(mods and not mods & event.kind.mods for mods in sorts)
    )


def _is_the_recipient(act: Act) -> bool:
    """As in "gives 3 cats a bath"."""
    is_followed = "object" in act.event.slots or any(
        m.has(Mark.SINGLE) and m.role == "object" and not m.has(Mark.LISTED)
        for m in act.board.beside(act.event)
    )
    return act.frame.id == "give" and not act.goal and act.event.role == "object" and is_followed


def _may_be_out_of_the_stock(act: Act) -> bool:
    """Many verbs of getting can also take from a stock: "takes 3", "gets 3 wrong", "saves $5 on a shirt"."""
    books, event, frame = act.books, act.event, act.frame
    if act.source or not _is_a_new_way_in(act):
        return False
    is_taken = frame.id == "take" and event.kind.head not in frame.sure_of["take"]
    is_saved = event.verb in WORDS.saving and act.board.are_apart(
        event.slot("at"), books.places or books.people
    )
    is_two_way = event.verb in WORDS.two_way_verbs and not act.is_extra and (act.asks_left or is_saved)
    is_passed_on = frame.id == "receive" and "to" in event.slots
    return (is_taken and event.verb not in WORDS.lending_verbs) or is_two_way or is_passed_on


def _is_a_new_way_in(act: Act) -> bool:
    """Nothing came into the stock by this verb before, and the clause does not say that these do."""
    is_known = act.is_here(act.goal) or any(m.verb == act.event.verb for m in act.books.held)
    return act.books.has_entries and not is_known


def _lands_elsewhere(act: Act) -> bool:
    """The stock has a place, and these come to another: "3 more land on the roof"."""
    places = act.event.slot("at", "near") if act.frame.moves > 0 and not act.goal else NOBODY
    return bool(act.books.want.slot("at")) and (
        act.board.are_apart(places, act.books.holders) or any(t.head in WORDS.inner_parts for t in act.goal)
    )


def _is_only_a_tool(act: Act) -> bool:
    """The pens that are used to draw are still there."""
    event = act.event
    is_tool = event.verb in WORDS.using and (
        "tool" in act.board.ancestors(event.kind.head)
        or WORDS.keeping_uses.meets(heads(event.slot("purpose")))
    )
    return is_tool and not act.asks_left


def _is_another_thing(act: Act) -> bool:
    """Toy cars are not cars, the soup in a bowl is not the bowl, and empty cans are no cans of soup."""
    board, kind = act.board, act.event.kind
    stocks = [m.kind for m in act.books.opening if m.kind.head == kind.head and not m.sources]
    if not stocks or act.event.sources or act.books.carve:
        return False
    is_vessel = "container" in board.lineage(kind.head) and not any(k.content for k in stocks)
    is_content = kind.content and act.frame.id == "consume" and is_vessel
    is_emptied = WORDS.emptied.meets(kind.mods) and not any(k.mods & kind.mods for k in stocks)
    is_imitation = any(
        board.tag(mod, "imitation") for mod in kind.mods - words_of(stocks) - act.books.want.kind.mods
    )
    return bool(is_content) or is_emptied or is_imitation


def _is_done_elsewhere(act: Act) -> bool:
    """What others eat "in the ocean" or "at a cafe" is not out of someone's stock."""
    is_placed = act.board.are_apart(act.event.slot("at"), act.books.holders) and not is_currency(
        act.event.dimension
    )
    is_stranger = bool(act.books.want.agents and act.event.agents) and not any(
        a.owner for a in act.event.agents
    )
    return (
        is_placed
        and is_stranger
        and not (act.holder_acts or act.refers_back or act.is_place or act.is_here(act.source))
    )


_EITHER_WAY = (_is_no_part_of_body, _changes_no_owner, _is_about_other_place, _is_another_thing)
GAIN_GUARDS: Guards[Act] = {
    "verb_unknown": (*_EITHER_WAY, _has_unread_particle, _may_be_counted_already, _may_be_no_gain),
    "holder_unclear": (is_worth_of_goods, _may_be_out_of_the_stock, _lands_elsewhere),
}
LOSS_GUARDS: Guards[Act] = {
    "verb_unknown": (*_EITHER_WAY, _is_lost_already, _is_another_s, _may_be_no_loss, _is_the_recipient),
    "holder_unclear": (is_worth_of_goods, _is_only_a_tool, _is_done_elsewhere),
    "unclear_match": (_is_of_another_sort,),
}
