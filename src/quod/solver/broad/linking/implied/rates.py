"""Rates that the text states without "each" or "per"."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import are_named, bare
from quod.solver.broad.linking.search.remainders import last_group_named, takes_all_it_can
from quod.solver.broad.linking.search.supplies import is_one_place
from quod.solver.broad.linking.sums.products import counts
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, OCCASION, Measure, Per, Scene, Thing, heads
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_GENERIC_ROLES = ("object", "subject", "with", "for", "at")
_UNPAIRED_ROLES = ("by", "near", "from")


def divide_by_size(board: Board, measure: Measure) -> None:
    """ "3 every 5 minutes" is so many a minute."""
    per = next((per for per in measure.per if per.size), None)
    if per is None or per.size is None:
        return
    # With a post every 5 feet, nothing says whether both ends have one.
    if not measure.number or (measure.is_one and not measure.unit and per.size.dimension == "length"):
        raise Refusal("unclear_match", measure.clause)
    plain = measure.copy(per=tuple(other for other in measure.per if other is not per))
    model = measure.copy(
        per=tuple(replace(per, size=None) if other is per else other for other in measure.per)
    )
    board.substitute(board.derive(model, "ratio", total=plain, count=per.size), measure)


def is_counted_elsewhere(board: Board, thing: Thing, measure: Measure) -> bool:
    target = board.target
    others = [m for m in (*board.pool, target) if m.event != measure.event]
    kinds = [m.kind for m in others if not m.has(Mark.SINGLE, Mark.UNNUMBERED)]
    kinds += [kind for m in others for count, kind in m.goods if count]
    kinds += [Thing(target.verb)] if target.kind.head == OCCASION.head else []
    is_sorted = any(board.lexicon.has_rivals(mod) or board.tag(mod, "imitation") for mod in thing.mods)
    if thing.mods and not is_sorted and bare(thing).as_kind == target.kind and target.is_need:
        return True  # "A lift chair holds 4. How many chairs are needed?"
    return any(board.includes(thing.without_mods(WORDS.fresh_words), kind) for kind in kinds)


def generalise(board: Board, measure: Measure) -> None:
    """ "A van holds 6" speaks of every van, where vans are counted."""
    is_rate = any(not per.unit for per in measure.per)
    prices_a_lot = len(measure.goods) > 1 or any(count for count, _ in measure.goods)
    is_task = (
        measure.event == board.target.event
        and board.target.kind.head in heads(measure.agents)
        and (board.target.is_need or measure.has(Mark.TOTAL))
    )
    if is_task or is_rate or prices_a_lot or measure.role not in _GENERIC_ROLES or measure.has(Mark.SINGLE):
        return
    if measure.has(Mark.CAPACITY) and board.target.kind.head in WORDS.default_turns and not measure.per:
        board.put(measure.revised(per=(Per(bare(board.target.kind)),)))  # what a van holds goes in each trip
        return
    for thing in sorted(measure.agents | measure.within | measure.slot("at", "for", "to")):
        if _stands_for_any(board, measure, thing) and (
            is_counted_elsewhere(board, thing, measure) or _is_left_implicit(board, thing, measure)
        ):
            is_standing = (
                measure.is_state or measure.verb in WORDS.time_taking_verbs or is_currency(measure.dimension)
            )
            if measure.is_fact and not (is_standing or thing in measure.slot("to")):
                # What was scored in a game need not be in every game.
                board.assume("steady_rate", measure.clause)
            unit = board.lexicon.units.get(thing.head)
            slots = {role: rest for role, things in measure.slots.items() if (rest := things - {thing})}
            scene = Scene(measure.agents - {thing}, slots, measure.role, measure.within - {thing})
            board.put(
                measure.revised(
                    per=(Per(thing, unit if unit and not unit.coin else None), *measure.per), scene=scene
                )
            )
            return


def _is_left_implicit(board: Board, thing: Thing, measure: Measure) -> bool:
    """They are counted without a number: "each box", "as many as she can", "in the last box"."""
    if any(
        thing.unowned in m.denominators
        for m in board.rates
        if m.event != measure.event and m.role != "content"
    ):
        return True
    is_packing = thing in measure.slot("at") and measure.verb == "have" and not measure.agents
    if (
        is_packing
        and board.is_said_once(thing.head)
        and any(measure.kind in m.denominators for m in board.rates)
    ):
        return "container" in board.lineage(measure.kind.head)  # "there are 5 boxes in a case"
    last = last_group_named(board)
    return measure != board.target and (
        (takes_all_it_can(board) and not board.is_someone(thing))
        or (last is not None and last.head == thing.head)
    )


def generalise_question(board: Board) -> None:
    """ "How many are in one row?" and "how many does a van hold?" ask for each, where those are counted."""
    target = board.target
    ones = [
        m
        for m in board.beside(target)
        if (is_one_place(m) or (m.is_one and m.role == "subject")) and is_counted_elsewhere(board, m.kind, m)
    ]
    is_of_anyone = target.is_state or any(agent.determiner == "indefinite" for agent in target.agents)
    if (
        len(ones) == 1
        and not board.rates
        and any(m.has(Mark.EQUALLY) or WORDS.even_words.meets(board.words_around(m)) for m in board.pool)
    ):
        agents = frozenset(agent for agent in target.agents if agent.head != ones[0].kind.head)
        board.put(target.revised(per=(Per(ones[0].kind),), agents=agents))
        board.set_aside(ones[0], "one_thing")
    elif is_of_anyone and not any(
        agent.plural and (target.has(Mark.TOTAL) or any(agent in m.denominators for m in board.rates))
        for agent in target.agents
    ):
        generalise(board, target)


def _stands_for_any(board: Board, measure: Measure, thing: Thing) -> bool:
    """ "a van", "the pen costs", "vans hold", "she sells pens for $2"."""
    is_agent = thing in measure.agents
    if thing.named or thing.head == measure.kind.head or (measure.has(Mark.LISTED) and not is_agent):
        return False
    if thing.determiner == "indefinite" or not thing.plural:
        return thing.determiner == "indefinite" or (is_agent and measure.verb == "cost")
    beside = board.beside(measure)
    if thing.head in heads(m.kind for m in beside):
        return False  # "4 crates hold 80"
    is_timeless = measure.verb == "cost" or (measure.is_state and measure.tense == "present")
    is_asking_price = (
        measure.has(Mark.PRICE) and measure.tense == "present" and measure.verb == "earn" and not beside
    )
    return (is_agent and is_timeless and not (thing.determiner or thing.owner)) or is_asking_price


def align_proportion(board: Board) -> None:
    """Where the text says that the rate is steady, its second pair of amounts may be told in other words."""
    amounts, target = board.amounts, board.target
    if "steady" not in board.story.adverbs or len(amounts) != 3 or target.per or target.comparison:
        return
    first, second, given = amounts
    is_plain = not any(
        m.hazards or m.has(Mark.EXTRA, Mark.MORE, Mark.LEFT, Mark.REST) for m in (*amounts, target)
    )
    if not (
        is_plain
        and given.number
        and board.share_a_sentence(first, second)
        and _may_be_rate(board, first, second)
    ):
        return
    for known, asked in ((first, second), (second, first)):
        is_same = all(m.agents in (NOBODY, known.agents) for m in (given, target))
        is_same &= target.verb in (first.verb, second.verb, *WORDS.duration_verbs)
        if is_same and board.is_like(known, given) and board.is_like(target, asked) and not given.per:
            board.put(second.revised(event=first.event))
            board.put(given.revised(sense=known.sense, scene=known.scene, event=target.event))
            board.put(target.revised(sense=asked.sense, scene=asked.scene))


def pair_into_rate(board: Board, event: int) -> None:
    """ "It takes 3 minutes to run 2 laps" is a rate, where the text goes on to other laps."""
    pair = [m for m in board.pool if m.event == event and m.role not in ("content", "whole")]
    if len(pair) != 2 or event == board.target.event or not _may_be_rate(board, *pair):
        return
    if "steady" not in board.story.adverbs and any(_is_one_of_several(board, m) for m in pair):
        return
    is_general = "steady" in board.story.adverbs or any(map(_is_habit, pair))
    stated = [m for m in pair if _recurs(board, m, stated=True)]
    is_applied = all(_recurs(board, m, stated=False) for m in pair) or any(m.is_one for m in stated)
    # "How long do 6 laps take?" states another amount of one of the two.
    given = [
        m
        for m in board.pool
        if m.event != event and (m.has(Mark.SUPPOSED) or board.share_a_sentence(m, board.target))
    ]
    is_asked = any(board.includes(m.kind, other.kind) for m in pair for other in given)
    is_asked |= board.target.verb == "take" and board.target.tense == "future"
    goes_on = (
        pair[0].tense == "past"
        and board.target.has(Mark.TOTAL)
        and any(m.has(Mark.EXTRA) for m in board.pool)
    )
    # A total takes in the first stretch too.
    if not (stated and is_applied and (is_general or is_asked)) or goes_on:
        return
    amount, count = sorted(
        pair,
        key=lambda m: (
            m.has(Mark.SINGLE) or _is_any_one(m) or (m.is_one and m.role == "for" and not m.unit),
            m in stated,
            not is_currency(m.dimension),
            m.is_one,
            m.role != "object",
        ),
    )
    if not is_general and not any(is_currency(m.dimension) for m in pair):
        board.assume("steady_rate", amount.clause)
    model = amount.copy(per=(Per(count.kind, count.unit),), agents=amount.agents - {count.kind})
    board.substitute(board.derive(model, "ratio", total=amount, count=count), amount, count)


def _may_be_rate(board: Board, first: Measure, second: Measure) -> bool:
    pair = (first, second)
    if any(
        not m.number
        or m.per
        or (m.role in _UNPAIRED_ROLES and m.frame.id != "make")
        or m.has(Mark.TENDER, Mark.SIZED)
        for m in pair
    ):
        return False
    if (
        Mark.LISTED in first.marks & second.marks
        or first.dimension == second.dimension != ""
        or board.includes(first.kind, second.kind)
    ):
        return False
    has_time = any(m.dimension in TIME_DIMENSIONS for m in pair)
    return not (has_time and any(_may_share_the_work(board, m) for m in pair))  # more workers need less time


def _may_share_the_work(board: Board, measure: Measure) -> bool:
    """Only what the work is done to takes longer for being more."""
    if measure.unit or (
        measure.role == "object" and measure.verb not in WORDS.light_verbs | WORDS.sustaining_verbs
    ):
        return False
    return not board.lexicon.is_kind(measure.kind.head) or WORDS.workers.meets(
        board.lineage(measure.kind.head)
    )


def _is_one_of_several(board: Board, measure: Measure) -> bool:
    """What one boy has or does, the next need not. What he can do, needs or is born with, any does."""
    is_generic = measure.mood == "can" or measure.verb in WORDS.time_taking_verbs
    is_generic |= any(m.kind.head in WORDS.limbs for m in board.beside(measure))
    is_animate = WORDS.animate_kinds.meets(board.lineage(measure.kind.head))
    return measure.is_one and measure.role == "subject" and is_animate and not is_generic


def _is_any_one(measure: Measure) -> bool:
    """As in "one log yields 5 planks"."""
    return measure.is_one and measure.role == "subject" and measure.tense != "past"


def _is_habit(measure: Measure) -> bool:
    is_possession = measure.verb == "have" and are_named(measure.agents)
    return (
        _is_any_one(measure)
        or measure.mood == "can"
        or (measure.tense == "present" and measure.verb in WORDS.habitual and not is_possession)
    )


def _recurs(board: Board, measure: Measure, *, stated: bool) -> bool:
    """Its kind is counted outside its clause. With `stated`, the question and rates do not suffice."""
    target = board.target
    others = [
        m
        for m in (*board.amounts, *board.beside(target), target)
        if m.event != measure.event and not m.has(Mark.UNNUMBERED)
    ]
    kinds = [kind for m in others for count, kind in m.goods if count]
    if stated:
        kinds += [
            m.kind
            for m in others
            if m != target
            and (
                not m.per
                or m.per[0].over
                or m.per[-1].unit
                or any(counts(board, m.per[0], n) for n in others)
            )
        ]
    else:
        kinds += [kind for m in others for kind in (m.kind, *m.denominators, last_group_named(board)) if kind]
    return any(board.either_includes(measure.kind, kind) for kind in kinds)
