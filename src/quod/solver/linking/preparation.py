"""Putting measures into the form in which they are linked: units settled, and rates made explicit."""

from dataclasses import replace
from itertools import permutations

from quod.solver.linking import prices
from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import UNSTATED, Measure, Per, Thing
from quod.solver.reading.dimensions import is_currency
from quod.solver.refusal import Refusal

_TIME = ("time", "calendar")
_HABITUAL = ("take", "cost", "need", "use", "have", "make", "charge", "sell", "earn")


def prepare(board: Board) -> None:
    for measure in (*board.pool, board.target):
        _settle_unit(board, measure)
    _open_singles(board)
    _adopt_kinds(board)
    _join_compounds(board)
    _give_each_agent_one(board)
    _count_coins(board)
    for measure in list(board.pool):
        _divide_by_size(board, measure)
    _drop_known_conversions(board)
    if not board.target.goods and not board.target.per:
        _generic(board, board.target)
    for measure in list(board.pool):
        if not (measure.goods and measure.comparison and prices.has_lots(board)):
            _generic(board, measure)
    for event in sorted({measure.event for measure in board.pool}):
        _pair(board, event)


def _settle_unit(board: Board, measure: Measure) -> None:
    """ "How much flour", "how far", "twice as much": the unit is the one that the text measures it in."""
    kind = measure.kind
    if measure.unit and measure.kind is UNSTATED:
        measure.kind, measure.dimension = Thing(measure.unit.name), measure.unit.dimension
    if measure.unit or measure.number or kind.members:
        return
    others = [m for m in (*board.pool, board.target) if m is not measure]
    if kind is UNSTATED:
        heads = _units_for(board, measure, others)
    elif not kind.plural:
        pers = [per.thing for m in others for per in m.per]
        holders = [
            k
            for k in (*(m.kind for m in others), *pers)
            if k.content and board.kind(kind, k.content) is Fit.MATCH
        ]
        if not holders or any(
            m.number and board.kind(kind, m.kind) is Fit.MATCH and not m.kind.content for m in others
        ):
            return
        measured = (
            [k for k in holders if k.head in board.catalog.units]
            or [k for k in holders if k.head == "piece"]
            or holders
        )
        heads = list(dict.fromkeys(k.head for k in measured))
        inner = [
            m.kind.head
            for m in others
            if any(per.thing.head in heads and not per.unit for per in m.per) and not is_currency(m.dimension)
        ]
        heads = list(dict.fromkeys(inner)) or heads
    else:
        return
    units = [board.catalog.units.get(head) for head in heads]
    if len(heads) > 1 and all(units) and len({unit.dimension for unit in units if unit}) == 1:
        ranked = sorted((unit for unit in units if unit), key=lambda unit: unit.size)
        is_money = is_currency(ranked[0].dimension)
        heads = [ranked[-1 if is_money else 0].name]
        if measure is board.target:
            board.assume("answer_unit", measure.span)
    if len(heads) != 1:
        raise Refusal("unit_unclear", measure.span)
    unit = board.catalog.units.get(heads[0])
    like = next((m.kind for m in others if m.kind.head == heads[0] and not unit), Thing(heads[0]))
    measure.kind = Thing(heads[0], content=kind if kind.head else None, plural=like.plural)
    measure.unit, measure.dimension = (unit, unit.dimension) if unit and not unit.coin else (None, "")
    if measure.portion:
        measure.portion.kind = measure.kind


def _units_for(board: Board, measure: Measure, others: list[Measure]) -> list[str]:
    counted = [
        m for m in others if m.kind.head and ("single" not in m.marks or (m.unit and m.role != "object"))
    ]
    units = [m.unit for m in counted if m.unit]
    units += [per.unit for m in counted for per in m.per if per.unit]
    dimension = measure.dimension
    if measure.aspect == "length":
        has_time = any(unit.dimension in _TIME for unit in units)
        is_extent = any(unit.dimension == "length" for unit in units) and (
            (measure.is_state and measure.agents) or not has_time
        )
        dimension, measure.aspect = ("length", "length") if is_extent else ("time", "")
    if (
        not dimension
        and measure.aspect in ("", "size")
        and any(is_currency(unit.dimension) for unit in units)
    ):
        dimension = (
            "money"
            if not any(m.verb == measure.verb and m.unit and not is_currency(m.dimension) for m in counted)
            else ""
        )
    if dimension == "money":
        names = [unit.name for unit in units if is_currency(unit.dimension)]
        if not names and any(m.kind.head in board.catalog.units for m in counted):
            board.assume("answer_unit", measure.span)
            return ["dollar"]
        if (
            set(names) == {"cent"}
            and measure is board.target
            and any(m.per or (m.goods and m.goods[0][0]) for m in counted)
        ):
            board.assume("answer_unit", measure.span)  # many cents are as often given in dollars
        return list(dict.fromkeys(names))
    if dimension:
        wanted = _TIME if dimension == "time" else (dimension,)
        amounts = [
            m.unit.name
            for m in counted
            if m.unit and m.unit.dimension in wanted and (m.per or dimension != "time")
        ]
        if dimension == "time" and amounts:
            amounts += [
                m.unit.name
                for m in counted
                if m.unit
                and m.unit.dimension in wanted
                and not m.per
                and not any(p.unit == m.unit for o in counted for p in o.per)
            ]
        return list(dict.fromkeys(amounts or [unit.name for unit in units if unit.dimension in wanted]))
    if measure.aspect == "score":
        measure.aspect = ""
        return ["point"]
    if measure.aspect == "speed" and measure is board.target and not measure.per:
        periods = {unit for unit in units if unit.dimension == "time"}
        if len(periods) == 1:
            measure.per, measure.aspect = tuple(Per(Thing(unit.name), unit) for unit in periods), ""
            return list({unit.name for unit in units if unit.dimension == "length"})
    if measure.aspect in ("manner", "speed"):
        raise Refusal("question_unread", measure.clause)
    alike = [m for m in counted if m.aspect == measure.aspect and measure.aspect] or [
        m for m in counted if m.verb == measure.verb and m.role == "object"
    ]
    return list(dict.fromkeys(m.kind.head for m in alike or counted))


def _open_singles(board: Board) -> None:
    """ "a 200-page book" is 200 pages, unless the text counts books too."""
    for content in [m for m in board.pool if m.role == "content" and m.per and not is_currency(m.dimension)]:
        single = content.per[0].over
        if (
            single
            and "single" in single.marks
            and single in board.pool
            and not content.per[1:]
            and single.role == "object"
            and "listed" not in single.marks
        ):
            noun = replace(single.kind, mods=frozenset())
            if not _is_counted_elsewhere(board, noun, single) and not any(
                per.thing.head == noun.head
                for m in board.pool
                if m.event != single.event
                for per in m.per
                if m.role != "content"
            ):
                plain = replace(
                    single,
                    kind=content.kind,
                    unit=content.unit,
                    dimension=content.dimension,
                    number=content.number,
                    span=content.span,
                    aspect=content.aspect,
                )
                plain.marks, plain.within, plain.hazards = (
                    single.marks - {"single", "sized"},
                    single.within | {noun},
                    single.hazards | content.hazards,
                )
                board.pool[board.pool.index(single)] = plain
                board.pool.remove(content)


def _adopt_kinds(board: Board) -> None:
    """A noun that nothing is counted as, such as "customers" after women and men, names what was counted."""
    target = board.target
    counted = [m for m in board.pool if m.kind.head and "single" not in m.marks]
    wanted = [(target.kind, [m.kind for m in counted if not m.unit])] if not target.unit else []
    if target.kind.content:
        wanted.append(
            (
                target.kind.content,
                [m.kind.content for m in counted if m.kind.content and m.kind.head == target.kind.head],
            )
        )
    counts = [m.kind for m in (*counted, target) if not m.unit and not m.per]
    wanted += [
        (per.thing, [k for k in counts if k.head != m.kind.head])
        for m in (*board.pool, target)
        for per in m.per
        if not per.unit
    ]
    denominators = {per.thing.head for m in board.pool for per in m.per}
    for wide, kinds in wanted:
        is_person = "person" in board.ancestors(wide.head) | {wide.head}
        people = [k for k in kinds if "person" in board.ancestors(k.head) | {k.head} and not k.members]
        is_known = any(
            board.kind(replace(wide, mods=frozenset(), owner=None), kind) is Fit.MATCH for kind in kinds
        )
        if wide.members or not wide.head or is_known or (wide is target.kind and wide.head in denominators):
            continue
        if is_person:
            narrow = [
                k
                for k in people
                if not board.catalog.exclusive(wide.head, k.head) and not board.catalog.has_rivals(wide.head)
            ]
            if (
                wide is target.kind
                and any(k.head in board.ancestors(wide.head) for k in narrow)
                and len({k.head for k in narrow}) > 1
            ):
                continue
            board.adopt(wide.head, narrow, "same_people", target.span)
        elif wide in (target.kind, target.kind.content) and not people:
            narrow = [k for k in kinds if k.head not in denominators and not k.members]
            if (
                board.catalog.is_kind(wide.head)
                and wide.head not in board.catalog.hypernyms
                and all(board.catalog.is_kind(k.head) for k in narrow)
            ):
                continue
            told = [m for m in counted if m.kind in narrow or m.kind.content in narrow]
            is_parallel = len({m.verb for m in told}) == 1 and all(
                m.number and m.role == "object" and "total" not in m.marks for m in told
            )
            is_topic = board.said_before(wide.head, told[0].clause) if told else False
            is_topic = (
                is_topic
                and not any(
                    m.kind.content or board.ancestors(m.kind.head) & {"container"} or m.per for m in told
                )
                and not any(wide.head in m.kind.mods or wide.head == m.kind.head for m in board.pool)
            )
            is_stuff = wide is target.kind.content
            if (
                is_parallel
                and len(set(narrow)) > 1
                and not target.per
                and (is_stuff or is_topic)
                and not target.comparison
                and target.aspect == ""
            ):
                board.adopt(wide.head, narrow, "kinds_included", target.span)


def _join_compounds(board: Board) -> None:
    """ "2 hours and 30 minutes" is one amount."""
    for large, small in zip(list(board.pool), board.pool[1:], strict=False):
        if not (large.unit and small.unit and large.number and small.number and large.event == small.event):
            continue
        if (
            large.unit.dimension == small.unit.dimension
            and large.unit.size > small.unit.size
            and large.role == small.role
            and not large.per
            and not large.kind.content
        ):
            joined = board.derive(small, "sum", parts=[board.in_unit(large, small.unit), small])
            joined.sources = frozenset()
            board.pool[board.pool.index(small)] = joined
            board.pool.remove(large)


def _give_each_agent_one(board: Board) -> None:
    for measure in [m for m in board.pool if "each_agent" in m.marks]:
        index = board.pool.index(measure)
        copies = [
            board.derive(replace(measure, agents=frozenset({agent})), "same", other=measure)
            for agent in sorted(measure.agents, key=str)
        ]
        for copy in copies:
            copy.sources = frozenset()
        if measure.comparison or measure.portion:
            raise Refusal("each_unattached", measure.span)
        board.pool[index : index + 1] = copies


def _count_coins(board: Board) -> None:
    """Asked for money, coins count at their face value."""
    target = board.target
    coin = board.catalog.units.get(target.kind.head)
    if coin and coin.coin and all(m.dimension == "money" and not m.per for m in board.pool):
        target.unit, target.dimension, target.verb = coin, "money", ""  # "How many dimes is that?"
        target.kind, target.frame = Thing(coin.name), None
        return
    if not (target.unit and target.unit.dimension == "money"):
        return
    if target.verb == "cost" and all(
        m.kind.head in board.catalog.units and not m.unit and m.is_state for m in board.pool
    ):
        target.verb, target.frame, target.agents, target.goods = (
            "",
            None,
            frozenset(),
            (),
        )  # "What are they worth?"
    for index, coins in enumerate(board.pool):
        coin = board.catalog.units.get(coins.kind.head)
        if coin and coin.coin and coins.number:
            worth = board.in_unit(coins, target.unit)
            worth.sources, worth.within = frozenset(), frozenset({coins.kind})
            worth.kind = Thing(target.unit.name)
            board.pool[index] = worth


def _drop_known_conversions(board: Board) -> None:
    """ "There are 4 quarts in a gallon" repeats the catalog. One that disagrees with it is refused."""
    for many, one in permutations(list(board.pool), 2):
        if (
            many.event == one.event
            and many.is_state
            and many.unit
            and one.unit
            and many.number
            and one.number
            and not many.per
            and many in board.pool
        ):
            if (
                many.dimension == one.dimension
                and one.number.value == 1
                and many.number.value == one.unit.size / many.unit.size != 1
            ):
                board.story.set_aside |= {
                    span: "repeated"
                    for m in (many, one)
                    if m.number and m.number.source == "numeral"
                    for span in m.number.spans
                }
                board.pool[:] = [m for m in board.pool if m not in (many, one)]
            elif (
                many.dimension == one.dimension not in _TIME
                and one.number.value == 1
                and many.unit != one.unit
            ):
                raise Refusal("unit_mismatch", many.clause)


def _divide_by_size(board: Board, measure: Measure) -> None:
    """ "3 every 5 minutes" is so many a minute."""
    for index, per in enumerate(measure.per):
        if per.size:
            if not measure.number:
                raise Refusal("unread_phrase", measure.clause)
            plain = replace(measure, per=(*measure.per[:index], *measure.per[index + 1 :]))
            model = replace(
                measure, per=(*measure.per[:index], replace(per, size=None), *measure.per[index + 1 :])
            )
            _replace(board, measure, board.derive(model, "ratio", total=plain, count=per.size))
            return


def _replace(board: Board, old: Measure, new: Measure) -> None:
    new.sources = frozenset()
    board.pool[board.pool.index(old)] = new


def _is_counted_elsewhere(board: Board, thing: Thing, measure: Measure) -> bool:
    others = [m for m in (*board.pool, board.target) if m.event != measure.event]
    kinds = [m.kind for m in others if "single" not in m.marks and "unnumbered" not in m.marks]
    kinds += [kind for m in others for count, kind in m.goods if count]
    return any(board.kind(replace(thing, owner=None), kind) is Fit.MATCH for kind in kinds)


def _generic(board: Board, measure: Measure) -> None:
    """ "A van holds 6" speaks of every van, where vans are counted."""
    if (
        any(not per.unit for per in measure.per)
        or any(count for count, _ in measure.goods)
        or len(measure.goods) > 1
    ):
        return
    if measure.role not in ("object", "subject", "with", "for", "at") or "single" in measure.marks:
        return
    if measure is board.target and not measure.is_state:
        return
    bearers = [
        *measure.agents,
        *measure.within,
        *(t for role in ("at", "for", "to") for t in measure.slots.get(role, ())),
    ]
    for thing in sorted(bearers, key=str):
        is_one = thing.determiner == "indefinite" or (
            measure.verb == "cost" and not thing.plural and thing in measure.agents
        )
        is_on_sale = (
            "price" in measure.marks
            and measure.tense == "present"
            and thing.plural
            and measure.verb == "earn"
            and not any(m.event == measure.event and m is not measure for m in board.pool)
        )
        is_any = is_on_sale or (
            thing.plural
            and not thing.determiner
            and not thing.owner
            and not thing.members
            and ((measure.is_state and measure.tense == "present") or measure.verb == "cost")
            and thing in measure.agents
        )
        if "listed" in measure.marks and thing not in measure.agents:
            continue
        if (
            (is_one or is_any)
            and not thing.named
            and _is_counted_elsewhere(board, thing, measure)
            and thing.head != measure.kind.head
        ):
            unit = board.catalog.units.get(thing.head)
            measure.per = (Per(thing, unit if unit and not unit.coin else None), *measure.per)
            measure.agents -= {thing}
            measure.within -= {thing}
            measure.slots = {
                role: rest for role, things in measure.slots.items() if (rest := things - {thing})
            }
            measure.goods = ()
            return


def _pair(board: Board, event: int) -> None:
    """ "It takes 3 minutes to run 2 laps" is a rate, where the text goes on to other laps."""
    pair = [m for m in board.pool if m.event == event and m.role not in ("content", "whole")]
    if len(pair) == 2 and pair[0].dimension and pair[0].dimension == pair[1].dimension:
        return
    if (
        len(pair) != 2
        or event == board.target.event
        or any(m.per or not m.number for m in pair)
        or "listed" in pair[0].marks & pair[1].marks
    ):
        return
    if board.kind(pair[0].kind, pair[1].kind) is Fit.MATCH or any(
        m.role == "subject" and m.tense == "present" and "pronominal" in m.marks for m in pair
    ):
        return
    if any(m.dimension in _TIME for m in pair) and any(
        m.role == "subject" and not m.unit and m.verb not in ("take", "have") for m in pair
    ):
        return  # more workers need less time
    others = [m for m in (*board.pool, board.target) if m.event != event]
    target = board.target

    def counted(measure: Measure, stated: bool) -> bool:
        if any(
            count and board.kind(measure.kind, kind) is Fit.MATCH for m in others for count, kind in m.goods
        ):
            return True
        kinds = [
            m.kind
            for m in others
            if (m is not target or not stated)
            and "unnumbered" not in m.marks
            and (not m.per or m.per[0].over or not stated)
            and ("single" not in m.marks or m.event == target.event)
        ]
        kinds += [] if stated else [per.thing for m in others for per in m.per]
        return any(
            Fit.MATCH in (board.kind(measure.kind, kind), board.kind(kind, measure.kind)) for kind in kinds
        )

    is_one = [m.number is not None and m.number.value == 1 for m in pair]
    if any(m.marks & {"tender", "sized"} or m.role in ("by", "near", "from") for m in pair):
        return
    is_general = (
        any(m.mood == "can" or (m.tense == "present" and m.verb in _HABITUAL) for m in pair)
        or "steady" in board.story.adverbs
    )
    is_asked_of_other = any(
        m.event == target.event and counted(m, True) for m in others if m is not target
    ) and any(
        board.kind(m.kind, o.kind) is Fit.MATCH
        for m in pair
        for o in others
        if o.event == target.event and o is not target
    )
    if not (is_general or is_asked_of_other) or not (counted(pair[0], True) or counted(pair[1], True)):
        return
    if not (
        all(counted(m, False) for m in pair)
        or any(one and counted(m, True) for one, m in zip(is_one, pair, strict=True))
    ):
        return
    ranked = sorted(
        pair,
        key=lambda m: (
            "single" in m.marks,
            counted(m, True),
            not is_currency(m.dimension),
            m.number is not None and m.number.value == 1,
            m.role != "object",
        ),
    )
    amount, count = ranked
    if not is_general and not is_currency(amount.dimension) and not is_currency(count.dimension):
        board.assume("steady_rate", amount.clause)
    model = replace(amount, per=(Per(count.kind, count.unit),), agents=amount.agents - {count.kind})
    _replace(board, amount, board.derive(model, "ratio", total=amount, count=count))
    board.pool.remove(count)
