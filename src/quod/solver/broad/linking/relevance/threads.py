"""Proofs for a story that tells several things, of which the question picks out one."""

from collections.abc import Callable
from itertools import product

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.guards.wording import words_read
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.relevance.scope import Scope
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import (
    EVERYONE,
    NOBODY,
    Measure,
    Thing,
    heads,
    spelled,
    words_of,
)
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark


def is_of_another_thread(scope: Scope, measure: Measure) -> bool:
    if measure.has(Mark.TOTAL, Mark.SAME) or measure.hazards or scope.is_in_play(measure):
        return False
    if not scope.is_direct:  # another kind is no matter, even where a stock is worked backwards
        is_of_a_stock = scope.only_adds and scope.is_plain and not (scope.board.assumed or scope.board.rates)
        return is_of_a_stock and bool(measure.number) and _is_of_the_other_half(scope, measure)
    proofs = (
        _is_another_deed,
        _follows_the_start,
        _is_an_idle_rate,
        _is_not_named,
        _is_of_the_other_half,
    )
    return any(holds(scope, measure) for holds in proofs)


def _is_another_deed(scope: Scope, measure: Measure) -> bool:
    """What was eaten is asked and told. What there was, or was picked, adds nothing to it."""
    target, deeds = scope.target, scope.deeds
    if not deeds or measure.per or measure.mood or measure.verb in (target.verb, *WORDS.returning_verbs):
        return False
    if is_currency(target.dimension) and not is_currency(measure.dimension):
        return False  # it may be goods without a price
    if measure.is_state:
        return _is_their_stock(scope, measure)
    takes_away = target.is_loss or (target.frame.removes and not target.is_gain) or target.frame.moves < 0
    return _feeds_them(scope, measure) if takes_away else _draws_on_them(scope, measure)


def _is_their_stock(scope: Scope, stock: Measure) -> bool:
    """To "have 5 goals in the first game", or "3 buns for breakfast", is one more deed."""
    target, deeds = scope.target, scope.deeds
    is_told_alike = any(stock.slots.keys() & m.slots.keys() for m in deeds) or stock.slot("for")
    if (
        stock.verb != "have"
        or target.verb in WORDS.piling_verbs
        or (is_told_alike and target.frame.id not in _PARTING_FRAMES)
    ):
        return False
    is_drawn_on = target.is_loss and stock.agents == target.agents
    is_outside = stock.has(Mark.LEFT) or all(stock.order < m.order for m in deeds)
    is_a_size = bool(stock.agents) and not any(a.plural or scope.board.is_someone(a) for a in stock.agents)
    is_outside |= is_a_size and len(deeds) > 1 and target.frame.finishes  # of the pool or the book
    return is_outside and (scope.only_adds or is_drawn_on or is_currency(target.dimension))


def _feeds_them(scope: Scope, event: Measure) -> bool:
    """A gain is no part of a loss, unless it is another's and so perhaps the same deal."""
    board, target = scope.board, scope.target
    is_received = board.overlap(target.agents, event.slot("to"))
    if event.portion or not (is_received or event.is_gain or event.frame.moves > 0):
        return False
    if (event.frame.id == "buy" or event.has(Mark.PRICE)) and is_currency(target.dimension):
        return False  # what is spent may be net of sales
    is_own = all(m.agents == event.agents for m in scope.deeds) and event.frame.id in (
        "buy",
        "receive",
        "earn",
    )
    return is_received or is_own or all(event.order < m.order for m in scope.deeds)


def _draws_on_them(scope: Scope, event: Measure) -> bool:
    """What later becomes of the things that were picked does not change how many were."""
    is_own = all(m.agents == event.agents for m in scope.deeds)
    is_of_them = bool(event.portion or event.kind.content)
    if event.has(Mark.EXTRA) or event.slot("which") or not any(m.order < event.order for m in scope.deeds):
        return False
    if is_currency(scope.target.dimension) and not is_of_them:
        return False  # the question may be what was earned after costs
    if event.portion:
        return event.is_loss or not event.has(Mark.PASSIVE)
    return event.frame.id in (_PARTING_FRAMES if is_own else ()) or event.frame.id in ("consume", "lose")


_PARTING_FRAMES = ("give", "sell", "spend", "lose")


def _follows_the_start(scope: Scope, event: Measure) -> bool:
    """What happens later does not change what there was at first."""
    board = scope.board
    if not scope.target.has(Mark.START) or event.is_state or event.has(Mark.START, Mark.ALREADY):
        return False
    verbs = {word.entry.verb for m in scope.stated for word in board.story.words_in(m.clause)}
    is_earlier = board.says(WORDS.forms_of_have, event.clause)  # "he had taken 5 out"
    counts = (m for m in scope.stated if m.is_state and not m.has(Mark.NOW, Mark.LEFT))
    before = [m for m in counts if m.order < event.order and (m.tense, event.tense) != ("present", "past")]
    return not (is_earlier or verbs & WORDS.keeping_verbs) and before == scope.stated


def _is_an_idle_rate(scope: Scope, rate: Measure) -> bool:
    """How many legs a spider has does not bear on how many spiders there are, nor a price on a count."""
    board, target = scope.board, scope.target
    packs = heads(rate.denominators)
    is_counted = any(per.over for per in rate.per)
    are_idle = all(scope.may_hold_things(noun) and board.is_said_once(noun) for noun in packs)
    if rate.is_state and packs and are_idle and not is_counted:
        # No cases are counted, so their size is no matter.
        return not (board.may_be_like(target, rate) or rate.unit or any(m.parent for m in board.pool))
    if (
        not rate.per
        or not target.kind.head
        or any(board.may_be_like(m, rate) for m in (target, *scope.stated))
    ):
        return False
    if target.is_need or target.mood:
        return False
    if rate.has(Mark.PRICE) or rate.verb == "cost":
        return not any(is_currency(m.dimension) and not m.per for m in board.pool)
    bearers = [per.thing for per in rate.per if not per.unit] or rate.denominators
    is_idle = (scope.only_adds or packs == heads(target.denominators)) and not board.overlap(
        [rate.kind], scope.kinds
    )
    return is_idle and all(board.overlap([thing], scope.kinds) for thing in bearers)


def _is_of_the_other_half(scope: Scope, measure: Measure) -> bool:
    """The story sets dimes beside nickels, the question names the dimes, and this is told of the nickels."""
    board, told = scope.board, _traits(measure)
    if EVERYONE in scope.target.agents or _may_draw_on_the_same(scope, measure):
        return False
    taken = scope.asked | words_read(scope.stated)
    for used, peer in product(scope.stated, scope.unused):
        own, other = _traits(used) - _traits(peer), _traits(peer) - _traits(used)
        is_passed_over = own & scope.asked and other & told and not (own & told or other & taken)
        if is_passed_over and _are_parallel(board, used, peer):
            return not any(board.ancestors(word) & scope.asked for word in other)
    return False


def _may_draw_on_the_same(scope: Scope, measure: Measure) -> bool:
    """Two rates may share a total, and a stock changes with what is of its kind, holds it or uses it up."""
    target, noun = scope.target, measure.kind.head
    is_quotient = any(link.roles.keys() >= {"total", "rate"} for link in scope.links)
    if measure.per and (is_quotient or any(noun in heads(m.denominators) for m in scope.stated)):
        return True
    if not (target.is_state or target.mood) or all(m.is_state for m in (measure, *scope.stated)):
        return False
    is_made = measure.frame.id in ("make", "cook") and not scope.is_listed(measure)
    is_alike = any(scope.board.kind(kind, Thing(noun)) is not Fit.CONTRAST for kind in scope.kinds)
    return is_made or is_alike or bool(target.dimension) or scope.may_hold_things(noun)


def _traits(measure: Measure) -> set[str]:
    """Its nouns and their modifiers. Times are left out, since one may run on into another."""
    return spelled(measure.things - measure.slot("time"))


def _are_parallel(board: Board, one: Measure, other: Measure) -> bool:
    """One sentence tells them in the same way, which sets the two against each other."""
    forms = {
        (m.verb, m.role, m.dimension, len(m.per), m.mood, m.hazards, m.number is None) for m in (one, other)
    }
    return len(forms) == 1 and board.share_a_sentence(one, other) and not (one.portion or other.portion)


_FIELDS: tuple[Callable[[Measure], frozenset[Thing]], ...] = (
    lambda m: m.agents,
    lambda m: m.slot("time"),
    lambda m: m.slot("at"),
)


def _is_not_named(scope: Scope, measure: Measure) -> bool:
    """The question names whose, of when or for what its peers are, and this one is told with another."""
    target = scope.target
    peers = [
        m
        for m in scope.stated
        if (m.verb, m.denominators, m.dimension) == (measure.verb, measure.denominators, measure.dimension)
    ]
    is_running = (
        (target.is_state and not measure.is_state) or target.slot("from", "until") or target.has(Mark.LEFT)
    )
    if measure.portion or not peers or is_running:
        return False
    for field in _FIELDS:
        own, used = field(measure), NOBODY.union(*map(field, scope.stated))
        are_asked = all(
            field(m) and words_of(field(m)) <= scope.asked
            for m in peers
            if m in scope.terms or m.is_product or not scope.only_adds
        )
        is_asked = any(thing.words <= scope.asked for thing in own)
        is_passed_over = own and are_asked and not is_asked and words_of(used) & scope.asked
        if is_passed_over and all(_are_two(scope, measure, *pair) for pair in product(own, used)):
            return True
    return False


def _are_two(scope: Scope, measure: Measure, one: Thing, other: Thing) -> bool:
    """Two things that each have a size or a price are two, though the lexicon knows neither."""
    board = scope.board
    is_measured = (measure.is_state and bool(measure.aspect or measure.goods)) or (
        measure.verb == "spend" and one in measure.slot("at")
    )
    is_a_relation = one.owner == other and board.is_someone(one)
    return board.excludes(one, other) or is_a_relation or (is_measured and not board.overlap([one], [other]))
