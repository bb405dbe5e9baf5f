"""What a fraction, a counted part or "the rest" is a part of."""

from dataclasses import replace
from itertools import combinations

from quod.solver.broad.linking.bindings.pointers import last_mentioned, may_be_of_the_last, pointed_to
from quod.solver.broad.linking.board import Board, entries_of
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.linking.ledger.entries import closing, entries, keep_books
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.linking.matching.kinds import Fit, bare
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Portion
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Beside
from quod.solver.refusal import Refusal


def bind_portion(board: Board, part: Measure) -> None:
    """Each names exactly one parent."""
    part = _read_as_rest(board, part)
    portion = part.portion
    assert portion
    is_counted = portion.scale is None and not part.has(Mark.REST, Mark.ALL, Mark.BUT)
    is_of_rest = part.has(Mark.REST) or portion.of_rest
    try:
        whole = board.latest(portion.whole) if portion.whole else _whole(board, part, portion, is_counted)
    except Refusal:
        whole = _rest_of_parts(board, part, portion) if is_of_rest else None
        if whole is None and not (is_counted or part.has(Mark.ALL)):
            raise
    if whole is None:
        return
    terms = list(entries_of(board, whole))
    wholes = frozenset(
        m for sign, term in terms if sign > 0 for m in (*term.leaves, *term.wholes) if not m.per
    )
    # The rest leaves out every part of its whole. "Half of the books on one shelf" are not half of all.
    siblings = [
        m
        for m in board.pool
        if is_of_rest and m.place < part.place and m.parent and not m.parent.portion and m.wholes == wholes
    ]
    holders = {per.thing.head for m in whole.leaves for per in m.per}
    if any((-1, m) not in terms for m in siblings) or any(
        m.role in ("at", "from") and m.kind.head in holders for m in board.beside(part)
    ):
        raise Refusal("base_unclear", part.span)
    part = board.latest(part).revised(parent=whole, wholes=wholes)
    part = board.put(_described_like(board, part, whole) if part.has(Mark.SORT) else part)
    if portion.scale:
        board.define(
            part, "fraction_of", whole=board.converted(whole, part), scale=board.scale(portion.scale, part)
        )
    elif portion.but:
        board.define(part, "rest", whole=whole, parts=[part.like(number=portion.but)])
    elif not is_counted:
        board.define(part, "same", other=board.converted(whole, part))


def _read_as_rest(board: Board, part: Measure) -> Measure:
    """ "of the other pens" and "of the pens that are left" are of the rest."""
    portion, after = part.portion, board.story.words_in((part.span[1], part.clause[1]))[:3]
    is_left = len(after) == 3 and after[0].means("that") and after[2].means("left")
    if not (portion and portion.scale and (is_left or WORDS.contrasting.are_all(portion.kind.mods))):
        return part
    whole, own = (kind.without_mods(WORDS.contrasting) for kind in (portion.kind, part.kind))
    return board.put(part.revised(kind=own, portion=replace(portion, of_rest=True, kind=whole)))


def _described_like(board: Board, part: Measure, whole: Measure) -> Measure:
    """ "Ana bought 12 pens. Half are red": she bought the red ones too."""
    told = min((m for m in board.pool if m in part.wholes), key=lambda m: m.place, default=whole)
    slots, verbs = {**told.slots, **whole.slots, **part.slots}, part.other_verbs | {whole.verb, "have"}
    sense = whole.sense if whole.verb else part.sense
    return part.revised(agents=part.agents or whole.agents, slots=slots, other_verbs=verbs, sense=sense)


def _whole(board: Board, part: Measure, portion: Portion, is_counted: bool) -> Measure | None:
    what = anything_of(part, portion.kind)
    found = [
        m for m in entries(board, what, {part}) if not (m.is_mention or (is_counted and m.has(Mark.SINGLE)))
    ]
    found = [m for m in found if not (Mark.SORT in part.marks & m.marks and m.order >= part.order)]
    if any(m.number for m in found) and not any(portion.kind.mods <= m.kind.mods for m in found):
        raise Refusal("whole_missing", part.span)
    found = pointed_to(board, part, [m for m in found if board.is_like(what, m)])
    history = [m for m in found if m.place < part.place or m.has(Mark.START)]
    if last := last_mentioned(board, part, history):
        return last
    if not history:  # in "He spent half of his money. He has $15", the $15 are not what he spent half of
        is_done = part.tense == "past" and (part.frame.agent or part.frame.moves)
        before = (m for m in found if not (m.has(Mark.LEFT, Mark.NOW) or (is_done and m.tense == "present")))
        stocks = (m for m in before if m.is_stock and not m.portion)
        history = [m for m in stocks if board.is_like(m, what)][:1]
    elif (
        (parent := history[0].parent)
        and parent not in history
        and board.is_like(what, parent)
        and not board.overlap(history[0].slot("to"), part.agents)
    ):
        history.insert(0, parent)
    if is_counted and not history:
        return None
    history = history or [_unknown_whole(board, part, what)]
    first = history[0]
    agents = first.agents if len({m.agents for m in history if m.verb == first.verb}) == 1 else NOBODY
    stock = what.like(sense=first.sense, agents=agents, slots=first.slots if len(history) == 1 else {})
    books = keep_books(board, stock, history, carve=True)
    if not is_counted and may_be_of_the_last(board, part, history):
        raise Refusal("base_unclear", part.span)
    return _base(books, part, portion, is_counted)


def _unknown_whole(board: Board, part: Measure, what: Measure) -> Measure:
    agents, order = part.agents if part.role != "subject" else NOBODY, part.order.shifted(Beside.BEFORE)
    unknown = what.copy(sense=board.lexicon.verbs["have"], agents=agents, order=order, event=-1)
    board.pool.append(unknown.marked(Mark.START, Mark.VAGUE))
    return board.pool[-1]


def _base(books: Books, part: Measure, portion: Portion, is_counted: bool) -> Measure | None:
    """The stock that the part is taken of: what remains, what there was at first, or all that came in."""
    is_of_rest = portion.of_rest or part.has(Mark.REST)
    if is_of_rest and not (books.losses or books.restated or part.has(Mark.ALL, Mark.BUT)):
        raise Refusal("whole_missing", part.span)
    if is_of_rest or part.has(Mark.ALL, Mark.BUT):
        return closing(books)
    if part.has(Mark.START):
        books.board.put(part.unmarked(Mark.START))
        return closing(books, [])
    if any(
        part.has(Mark.RESTRICTED) or (not is_counted and _may_shrink_base(loss, part))
        for loss in books.losses
    ):
        raise Refusal("base_unclear", part.span)
    return closing(books, [(sign, event) for sign, event in books.changes if sign > 0])


def _may_shrink_base(loss: Measure, part: Measure) -> bool:
    """ "She ate 4, then gave half away": half of all, or half of what remained?"""
    is_gone = not loss.has(Mark.SORT) and (
        loss.frame.moves or (loss.frame.agent and (loss.role != "subject" or loss.has(Mark.PASSIVE)))
    )
    is_later = (
        part.has(Mark.THEN)
        or part.marks >= {Mark.ALSO, Mark.UNBASED}
        or ("time" in part.slots and loss.event != part.event and not part.has(Mark.JOINED))
    )
    return bool(is_gone) and (loss.portion is None or loss.portion.of_rest or is_later)


def _rest_of_parts(board: Board, rest: Measure, portion: Portion) -> Measure | None:
    """ "There are 40 pets. There are 18 dogs. The rest are mice": no ledger takes the dogs out."""
    earlier = [m for m in board.amounts if m.place < rest.place]
    whole = next((m for m in earlier if board.includes(m.kind, portion.kind)), None)
    if whole is None or not whole.number or whole.per or whole.hazards or whole.has(Mark.LISTED):
        return None
    parts = [m for m in board.amounts if m not in (whole, rest) and not m.per]
    parts = [m for m in parts if m.portion or board.kind(bare(whole.kind), m.kind) is not Fit.CONTRAST]
    if not parts or not all(
        whole.place < m.place < rest.place and _is_part(board, m, whole, rest) for m in parts
    ):
        return None
    if not all(board.differ(one, other) or one.verb != other.verb for one, other in combinations(parts, 2)):
        return None
    parts = [board.put(part.revised(parent=whole, wholes=frozenset({whole}))) for part in parts]
    left = board.derive(whole, "rest", whole=whole, parts=[board.converted(part, whole) for part in parts])
    return board.put(left.revised(wholes=frozenset({whole})))


def _is_part(board: Board, part: Measure, whole: Measure, rest: Measure) -> bool:
    if part.portion:
        return part.parent == whole and (part.role != "object" or not part.is_state)
    if part.has(*FURTHER, Mark.TOTAL, Mark.NOW, Mark.LEFT, Mark.VAGUE) or not board.includes(
        whole.kind, part.kind
    ):
        return False
    # Told like the whole, but of one sort or of one who shares in it.
    if part.is_state or part.verb == whole.verb:
        is_a_share = (
            whole.has(Mark.TOTAL) and part.verb == rest.verb and part.agents not in (NOBODY, whole.agents)
        )
        return not board.differ(whole, part) and (
            is_a_share or (rest.has(Mark.SORT) and not board.includes(part.kind, whole.kind))
        )
    is_gain = (
        whole.is_state
        and (part.is_gain or part.frame.moves > 0 or part.frame.adds)
        and part.verb not in WORDS.keeping_verbs
    )
    return board.share_a_sentence(rest, part) and not is_gain and part.frame.id not in ("observe", "need")
