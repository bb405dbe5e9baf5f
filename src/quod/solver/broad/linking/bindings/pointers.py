"""Which of several amounts "his apples", "the pens in the box" or "those" points to."""

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def pointed_to(board: Board, part: Measure, entries: list[Measure]) -> list[Measure]:
    """The entries, less the stocks of other holders, places and times than the part's phrase names."""
    assert part.portion
    owner = part.portion.kind.owner
    owners = frozenset({owner}) if owner else part.slot("from")
    places = part.slot("at") if part.role == "subject" else frozenset()
    if part.role == "subject" and not _is_restricted_by_place(board, part):
        places = frozenset()  # "8 of them are on the first team" says where they are, not whose they are
        owners = owners if owner or _is_named_in_phrase(board, part, owners) else frozenset()
    for pointer in (owners, places, frozenset() if owners else part.agents):
        if not pointer or EVERYONE in pointer:
            continue
        own = [m for m in entries if _mentions(board, m, pointer)]
        if pointer is not places and own and is_gift_to(board, own[0], part):
            entries = own
        elif any(map(_brings, own)):
            kept = [m for m in entries if m in own or not _is_another_stock(m, own)]
            if pointer is not part.agents or kept == entries or _is_own(board, part, entries, own):
                entries = kept
        elif pointer is not part.agents:
            entries = [m for m in entries if not (_brings(m) and _is_elsewhere(board, m, pointer))]
    return entries


def _is_own(board: Board, part: Measure, entries: list[Measure], own: list[Measure]) -> bool:
    """Of several stocks, "his", and "them" just after his own, are the actor's. "All" is everyone's."""
    words = words_in(board, part.span)
    stocks = [m for m in entries if _brings(m) and m.place < part.place]
    if all(m in own for m in stocks) or any(word in WORDS.possessives for word in words):
        return not WORDS.shared_possessives.meets(words) or len(part.agents) > 1
    if WORDS.universal.meets(words):
        return False
    if Mark.ELLIPTICAL not in part.marks or stocks[-1] not in own:
        raise Refusal("base_unclear", part.span)
    return True


def _is_restricted_by_place(board: Board, part: Measure) -> bool:
    following = (w for w in board.story.all_words if w.span[0] >= part.span[1])
    opening = board.story.sentence_at(part.span)[0]
    return any(word.tag("preposition") for word in (next(following, opening), opening))


def _is_named_in_phrase(board: Board, part: Measure, things: frozenset[Thing]) -> bool:
    words = words_in(board, part.span)
    return any(thing.head in word or word in WORDS.possessives for thing in things for word in words)


def is_gift_to(board: Board, entry: Measure, part: Measure) -> bool:
    """The entry gives the amount to the one who then has or handles a part of it."""
    assert part.portion
    owner = part.portion.kind.owner
    holders = frozenset({owner}) if owner else part.agents
    is_given = entry.frame.id == "give" and entry.order < part.order
    return is_given and entry.slots.get("to") == holders and not board.overlap(entry.agents, holders)


def _mentions(board: Board, entry: Measure, pointer: frozenset[Thing]) -> bool:
    named = {*entry.agents, *entry.within, *entry.fillers()}
    belongings = (t for t in (*named, entry.kind) if not t.named and not board.is_person(t.head))
    named |= {thing.owner for thing in belongings if thing.owner}
    return board.overlap(pointer, frozenset(named))


def _brings(entry: Measure) -> bool:
    """Whether it adds to what there is, as opposed to taking from it or sorting it."""
    frame = entry.frame
    is_loss = frame.agent < 0 or frame.moves < 0
    return not entry.portion and not is_loss


def _is_another_stock(entry: Measure, own: list[Measure]) -> bool:
    """What someone else takes may come out of the same stock. What they have, or get likewise, does not."""
    frame = entry.frame
    is_own_gain = frame.agent > 0 and frame.id != "take" and ("from" not in entry.slots)
    is_apart = entry.is_state or is_own_gain or any(m.verb == entry.verb and _brings(m) for m in own)
    return _brings(entry) and is_apart and bool(entry.agents or entry.slots.keys() & {"at", "time"})


def _is_elsewhere(board: Board, entry: Measure, pointer: frozenset[Thing]) -> bool:
    holders = entry.agents | entry.slot("at")
    return bool(holders) and all(board.excludes(one, other) for one in pointer for other in holders)


def _ends_in(board: Board, part: Measure, pronouns: frozenset[str]) -> bool:
    words = words_in(board, part.span)
    return len(words) > 1 and words[-2] in WORDS.partitives and words[-1] in pronouns


def last_mentioned(board: Board, part: Measure, entries: list[Measure]) -> Measure | None:
    """ "Half are hens, and a fifth of these are brown": the fifth is of the hens."""
    earlier = [m for m in entries if m.place < part.place]
    if len(earlier) < 2 or not earlier[-1].portion or Mark.REST in part.marks:
        return None
    last = earlier[-1]
    if _ends_in(board, part, WORDS.demonstratives):
        if _ends_in(board, last, WORDS.demonstratives) and _is_parallel(last, part):
            raise Refusal("base_unclear", part.span)
        if len(earlier) > 2 and earlier[-2].parent == last.parent and _share_a_sentence(board, *earlier[-2:]):
            raise Refusal("base_unclear", part.span)
        return last
    is_sorted = Mark.SORT in last.marks and Mark.ELLIPTICAL not in last.marks and not _is_parallel(last, part)
    if is_sorted and part.portion and part.portion.scale and _ends_in(board, part, WORDS.plural_objects):
        raise Refusal("base_unclear", part.span)
    return None


def nested_history(board: Board, part: Measure, entries: list[Measure]) -> list[Measure]:
    """ "She spends $50 of that and saves the rest": the rest of that, and not of all she has."""
    assert part.portion
    earlier = [m for m in entries if m.place < part.place]
    if not earlier or not (Mark.REST in part.marks or part.portion.of_rest):
        return []
    last = earlier[-1]
    parent = last.parent
    if parent is None or parent == earlier[0] or parent not in earlier or not parent.portion:
        return []
    if not _share_a_sentence(board, last, part):
        raise Refusal("base_unclear", part.span)
    return [parent, *(m for m in earlier if m.parent == parent)]


def _is_parallel(one: Measure, other: Measure) -> bool:
    return Mark.SORT in one.marks & other.marks or (one.verb == other.verb and Mark.SORT not in one.marks)


def _share_a_sentence(board: Board, one: Measure, other: Measure) -> bool:
    return board.story.sentence_of(one.span) == board.story.sentence_of(other.span)


def check_pronoun(board: Board, part: Measure, history: list[Measure]) -> None:
    """ "He has $20. He earns $10 and saves half of it": half of the $10, or of the $30?"""
    stocks = [m for m in history if _brings(m)]
    if Mark.ELLIPTICAL not in part.marks or part.marks & {Mark.REST, Mark.ALL, Mark.BUT} or len(stocks) < 2:
        return
    assert part.portion
    first, last = stocks[0], stocks[-1]
    is_one_telling = first.verb == last.verb and _share_a_sentence(board, first, last)
    is_beside_last = _share_a_sentence(board, last, part) or _ends_in(board, part, WORDS.demonstratives)
    if not part.portion.of_rest and not is_one_telling and is_beside_last:
        raise Refusal("base_unclear", part.span)
