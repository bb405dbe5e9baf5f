"""Rates that the text states without "each" or "per"."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.leftovers import last_group_named, takes_all_it_can
from quod.solver.broad.linking.search.supplies import is_one_place
from quod.solver.broad.linking.sums.products import is_worker
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Per, Scene, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_GENERIC_ROLES = ("object", "subject", "with", "for", "at")
_BEARER_ROLES = ("at", "for", "to")
_UNPAIRED_ROLES = ("by", "near", "from")


def substitute(board: Board, old: Measure, new: Measure) -> None:
    board.pool[board.pool.index(old)] = as_stated(board, new)


def as_stated(board: Board, derived: Measure) -> Measure:
    """For the pool, as if the text had stated it."""
    return board.put(derived.revised(sources=frozenset()))


def divide_by_size(board: Board, measure: Measure) -> None:
    """ "3 every 5 minutes" is so many a minute."""
    for index, per in enumerate(measure.per):
        if per.size:
            if not measure.number:
                raise Refusal("unread_phrase", measure.clause)
            if _marks_points_along_a_line(measure, per):
                raise Refusal("unclear_match", measure.clause)
            before, after = measure.per[:index], measure.per[index + 1 :]
            plain = measure.copy(per=(*before, *after))
            model = measure.copy(per=(*before, replace(per, size=None), *after))
            substitute(board, measure, board.derive(model, "ratio", total=plain, count=per.size))
            return


def _marks_points_along_a_line(measure: Measure, per: Per) -> bool:
    """With a post every 5 feet, nothing says whether both ends have one."""
    return measure.is_one and not measure.unit and bool(per.unit and per.unit.dimension == "length")


def is_counted_elsewhere(board: Board, thing: Thing, measure: Measure) -> bool:
    others = [m for m in (*board.pool, board.target) if m.event != measure.event]
    kinds = [m.kind for m in others if not m.marks & {Mark.SINGLE, Mark.UNNUMBERED}]
    kinds += [kind for m in others for count, kind in m.goods if count]
    target = board.target
    if target.kind.head == OCCASION.head:
        kinds.append(Thing(target.verb))
    if target.kind.head == thing.head and not _has_other_sorts(board, thing):
        kinds.append(thing)
    return any(board.kind(replace(thing, owner=None), kind) is Fit.MATCH for kind in kinds)


def _has_other_sorts(board: Board, thing: Thing) -> bool:
    """Else "a new radio" and the question's "radios" are the same."""
    things = [t for m in (*board.pool, board.target) for t in (m.kind, *m.agents, *m.fillers())]
    return not thing.mods or any(t.head == thing.head and not t.mods <= thing.mods for t in things)


def _is_left_implicit(board: Board, thing: Thing, measure: Measure) -> bool:
    """They are counted without a number: "each box", "as many as she can", "in the last box"."""
    others = [m for m in board.pool if m.event != measure.event and m.role != "content"]
    if any(per.thing == replace(thing, owner=None) and not per.unit for m in others for per in m.per):
        return True
    last = last_group_named(board)
    is_asked = takes_all_it_can(board) or (last is not None and last.head == thing.head)
    return is_asked and measure != board.target


def generalise(board: Board, measure: Measure) -> None:
    """ "A van holds 6" speaks of every van, where vans are counted."""
    if measure == board.target:
        _ask_for_each(board)
        measure = board.target
    if not _may_be_generic(board, measure):
        return
    fillers = [thing for role in _BEARER_ROLES for thing in measure.slot(role)]
    for thing in sorted([*measure.agents, *measure.within, *fillers]):
        if _stands_for_any(board, measure, thing) and (
            is_counted_elsewhere(board, thing, measure) or _is_left_implicit(board, thing, measure)
        ):
            if _is_one_occasion(measure):
                board.assume("steady_rate", measure.clause)
            unit = board.lexicon.units.get(thing.head)
            slots = {role: rest for role, things in measure.slots.items() if (rest := things - {thing})}
            scene = Scene(measure.agents - {thing}, slots, measure.role, measure.within - {thing})
            per = Per(thing, unit if unit and not unit.coin else None)
            board.put(measure.revised(per=(per, *measure.per), scene=scene))
            return


def _ask_for_each(board: Board) -> None:
    """ "How many are in one row?" asks for each row, where equal rows are counted."""
    target = board.target
    ones = [m for m in board.pool if m.event == target.event and is_one_place(m) and m.number]
    words = {word for m in board.pool for word in board.words_around(m)}
    if len(ones) != 1 or any(m.per for m in board.pool) or not words & WORDS.even_words:
        return
    one = ones[0]
    if one.number and is_counted_elsewhere(board, one.kind, one):
        board.put(target.revised(per=(Per(one.kind),)))
        board.story.set_aside |= dict.fromkeys(one.number.spans, "one_thing")
        board.pool.remove(one)


def _is_one_occasion(measure: Measure) -> bool:
    """What someone scored in a game need not be what is scored in every game."""
    is_so_many_to_one = Mark.ELLIPTICAL in measure.marks and "to" in measure.slots
    is_standing = (
        measure.is_state or measure.mood or measure.verb in WORDS.time_taking_verbs or is_so_many_to_one
    )
    return measure.tense == "past" and not is_standing and not is_currency(measure.dimension)


def _may_be_generic(board: Board, measure: Measure) -> bool:
    is_rate = any(not per.unit for per in measure.per)
    prices_a_lot = len(measure.goods) > 1 or any(count for count, _ in measure.goods)
    is_of_anyone = measure.is_state or any(agent.determiner == "indefinite" for agent in measure.agents)
    asks_about_event = measure == board.target and (not is_of_anyone or _is_about_them_all(measure))
    is_amount = measure.role in _GENERIC_ROLES and Mark.SINGLE not in measure.marks
    return is_amount and not (is_rate or prices_a_lot or asks_about_event)


def _is_about_them_all(target: Measure) -> bool:
    return Mark.TOTAL in target.marks and any(agent.plural for agent in target.agents)


def _stands_for_any(board: Board, measure: Measure, thing: Thing) -> bool:
    """ "a van", "the pen costs", "vans hold", "she sells pens for $2"."""
    is_agent = thing in measure.agents
    if thing.named or thing.head == measure.kind.head or (Mark.LISTED in measure.marks and not is_agent):
        return False
    if thing.determiner == "indefinite":
        return True
    if not thing.plural:
        return is_agent and measure.verb == "cost"
    if any(m.event == measure.event and m.kind.head == thing.head for m in board.pool):
        return False  # "4 crates hold 80"
    is_bare = not (thing.determiner or thing.owner or thing.members)
    is_timeless = measure.verb == "cost" or (measure.is_state and measure.tense == "present")
    return (is_agent and is_bare and is_timeless) or _is_asking_price(board, measure)


def _is_asking_price(board: Board, measure: Measure) -> bool:
    is_alone = not any(m.event == measure.event and m != measure for m in board.pool)
    return Mark.PRICE in measure.marks and measure.tense == "present" and measure.verb == "earn" and is_alone


def pair_into_rate(board: Board, event: int) -> None:
    """ "It takes 3 minutes to run 2 laps" is a rate, where the text goes on to other laps."""
    pair = [m for m in board.pool if m.event == event and m.role not in ("content", "whole")]
    if len(pair) != 2 or event == board.target.event or not _may_be_rate(board, pair):
        return
    is_general = "steady" in board.story.adverbs or any(_is_habit(m) for m in pair)
    if not (is_general or _question_gives_one(board, pair)) or not _is_applied(board, pair):
        return
    goes_on = any(Mark.EXTRA in m.marks for m in board.pool) and Mark.TOTAL in board.target.marks
    if goes_on and pair[0].tense == "past":
        return  # the total takes in this first stretch too
    amount, count = sorted(pair, key=lambda m: _fitness_as_denominator(board, m))
    if not is_general and not any(is_currency(m.dimension) for m in pair):
        board.assume("steady_rate", amount.clause)
    model = amount.copy(per=(Per(count.kind, count.unit),), agents=amount.agents - {count.kind})
    substitute(board, amount, board.derive(model, "ratio", total=amount, count=count))
    board.pool.remove(count)


def _may_be_rate(board: Board, pair: list[Measure]) -> bool:
    first, second = pair
    if not all(_may_be_term(m) for m in pair) or Mark.LISTED in first.marks & second.marks:
        return False
    is_same_dimension = bool(first.dimension) and first.dimension == second.dimension
    if is_same_dimension or board.kind(first.kind, second.kind) is Fit.MATCH:
        return False
    has_workers = any(_may_share_the_work(board, m) for m in pair)
    has_time = any(m.dimension in TIME_DIMENSIONS for m in pair)
    return not (has_workers and has_time)  # more workers need less time


def _may_share_the_work(board: Board, measure: Measure) -> bool:
    """Only what the work is done to takes longer for being more."""
    if measure.unit:
        return False
    is_supplied = measure.verb in WORDS.sustaining_verbs and is_worker(board, measure.kind)
    if measure.role == "object" and measure.verb not in WORDS.light_verbs and not is_supplied:
        return False
    is_known_product = board.lexicon.is_kind(measure.kind.head) and not is_worker(board, measure.kind)
    return not is_known_product or (measure.role == "subject" and measure.verb not in WORDS.lasting_verbs)


def _may_be_term(measure: Measure) -> bool:
    is_plain = bool(measure.number) and not measure.per and measure.role not in _UNPAIRED_ROLES
    return is_plain and not measure.marks & {Mark.TENDER, Mark.SIZED}


def _is_habit(measure: Measure) -> bool:
    is_possession = measure.verb == "have" and any(agent.named for agent in measure.agents)
    is_timeless = measure.tense == "present" and measure.verb in WORDS.habitual and not is_possession
    return measure.mood == "can" or is_timeless


def _question_gives_one(board: Board, pair: list[Measure]) -> bool:
    """ "How long do 6 laps take?" states another amount of one of the two."""
    target, sentence_of = board.target, board.story.sentence_of
    beside = [
        m for m in board.pool if sentence_of(m.span) == sentence_of(target.span) != sentence_of(pair[0].span)
    ]
    given = [m for m in board.pool if m.event == target.event or (m in beside and Mark.SUPPOSED in m.marks)]
    is_alike = any(board.kind(m.kind, other.kind) is Fit.MATCH for m in pair for other in given)
    return is_alike and any(_recurs(board, m, pair[0].event, stated=True) for m in given)


def _is_applied(board: Board, pair: list[Measure]) -> bool:
    """The text states another amount of one term, which is 1 or whose partner comes up again too."""
    stated = [m for m in pair if _recurs(board, m, m.event, stated=True)]
    both_recur = all(_recurs(board, m, m.event, stated=False) for m in pair)
    return bool(stated) and (both_recur or any(m.is_one for m in stated))


def _fitness_as_denominator(board: Board, measure: Measure) -> tuple[bool, ...]:
    return (
        Mark.SINGLE in measure.marks,
        _recurs(board, measure, measure.event, stated=True),
        not is_currency(measure.dimension),
        measure.is_one,
        measure.role != "object",
    )


def _recurs(board: Board, measure: Measure, event: int, *, stated: bool) -> bool:
    """Its kind is counted outside the event. With `stated`, the question and rates do not suffice."""
    target = board.target
    others = [m for m in (*board.pool, target) if m.event != event]
    goods = [kind for m in others for count, kind in m.goods if count]
    if not stated and (last := last_group_named(board)):
        goods.append(last)
    if any(board.kind(measure.kind, kind) is Fit.MATCH for kind in goods):
        return True
    counted = [m for m in others if Mark.UNNUMBERED not in m.marks]
    counted = [m for m in counted if Mark.SINGLE not in m.marks or m.event == target.event]
    if stated:
        kinds = [m.kind for m in counted if m != target and (not m.per or m.per[0].over or m.per[-1].unit)]
    else:
        kinds = [m.kind for m in counted] + [per.thing for m in others for per in m.per]
    return any(
        Fit.MATCH in (board.kind(measure.kind, kind), board.kind(kind, measure.kind)) for kind in kinds
    )
