"""The greatest equal grouping of several amounts, and the least amount that several groupings share."""

from itertools import dropwhile, pairwise, takewhile

from quod.solver.broad.linking.board import Board, numeral_spans
from quod.solver.broad.linking.search.remainders import take_as_even
from quod.solver.broad.linking.sums.products import available, outermost
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Numeral, Quantity, Thing, Value, heads, words_of
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.text import singular


def apply_common_size(board: Board) -> None:
    """The common factor or multiple joins the pool, as what "the greatest number of" names."""
    target, question = board.target, board.story.sentence_at(board.target.span)
    after = list(dropwhile(lambda word: not word.tag("extreme"), question))
    is_supposed = (
        after and after[0].tag("extreme") == "greatest" and heads(target.denominators) & set(_nouns(after))
    )
    if target.has(Mark.GREATEST) or is_supposed:
        found = _greatest(board, _nouns(after))
    elif target.has(Mark.SMALLEST):
        found = _smallest(board, _nouns(after))
    elif (
        board.mentions(WORDS.recurring)
        and len(periods := _periods(board)) > 1
        and WORDS.recurring_words.meets(board.words_around(target))
    ):
        found = _next_coincidence(board, periods)
    else:
        return
    if found is None:
        raise Refusal("unsupported_word", target.span)
    take_as_even(board)
    board.story.remarks[:] = [
        r for r in board.story.remarks if not (r.beside_question or r.description.is_state)
    ]
    parts = [m for part in board.definitions[found].each("parts") for m in board.rests_on(part)]
    if is_supposed and not target.has(Mark.GREATEST):  # the question goes on from the number of groups
        board.offer(
            found,
            found,
            [m for m in board.pool if not board.is_like(target, m) and (m in parts or not m.number)],
        )
    else:
        marks = target.marks & {Mark.GREATEST, Mark.SMALLEST}
        asked = board.put(board.target.revised(quantity=found.quantity, value=Value(), marks=marks))
        board.offer(
            found,
            asked,
            [m for m in board.pool if m in parts or not m.number or _counts_the_kinds(board, m, parts)],
        )


def _nouns(words: list[Word]) -> list[str]:
    """Those after "the greatest number of", up to the first plural or name."""
    named = list(dropwhile(lambda word: word.text.split()[-1] not in WORDS.partitives, words))[1:]
    run = [
        *takewhile(lambda w: (w.entry.open and not w.entry.name) or w.means("of") or w.means("each"), named)
    ]
    end = next((at + 1 for at, word in enumerate(run) if word.entry.plural), len(run))
    return [word.entry.noun for word in run[:end] if word.entry.open]


def _counts_the_kinds(board: Board, count: Measure, parts: list[Measure]) -> bool:
    """As "two ropes" and "one type" do. Its numeral is then accounted for."""
    is_idle = count.number is not None and count.number.value in (1, len(parts))
    board.story.set_aside |= dict.fromkeys(numeral_spans(count) if is_idle else (), "counts_the_parts")
    return is_idle


def _sizes(found: list[Measure]) -> list[Measure]:
    """The amounts that are told, less a "one" and a count of the others."""
    sizes = [
        m for m in outermost(found) if (m.is_told or m.sources) and not m.is_one and not m.has(Mark.SAME)
    ]
    first = sizes[0].number if sizes and not sizes[0].has(Mark.LISTED) else None
    counts_them = first and first.value == len(sizes) - 1 > 1
    return sizes[1:] if counts_them else sizes


def _greatest(board: Board, nouns: list[str]) -> Measure | None:
    """All of several amounts go into groups that are alike."""
    target, parts = board.target, _sizes([m for m in available(board) if not m.per])
    words = board.text
    is_even = "equally" in board.story.adverbs and not WORDS.uneven.meets(words)
    if not is_even or len(parts) < 2 or len({(m.verb, m.unit) for m in parts}) > 1:
        return None
    if unit := parts[0].unit:
        is_piece = target.aspect in ("length", "width") and unit.dimension == "length"
        model = target.like(quantity=Quantity(Thing(unit.name), unit, unit.dimension))
        return board.derive(model, "greatest_common", parts=parts) if is_piece else None
    if not nouns or is_currency(target.dimension):
        return None
    # If each group holds one kind alone, its size divides every amount. Otherwise the number of groups does.
    is_unmixed = WORDS.unmixed.meets(words) or any(
        a in WORDS.before_one_sort and b in WORDS.sort_words for a, b in pairwise(words)
    )
    noun = Thing(nouns[-1])
    are_members = {
        board.includes(noun, m.kind) or (board.is_person(noun.head) and board.is_person(m.kind.head))
        for m in parts
    }
    return (
        board.derive(target.like(quantity=Quantity(noun)), "greatest_common", parts=parts)
        if are_members == {is_unmixed}
        else None
    )


def _smallest(board: Board, nouns: list[str]) -> Measure | None:
    """Equally many of each kind are wanted, and the question is about one kind, not about its packs."""
    sizes, words = (_sizes([m for m in board.pool if m.number]), board.text)
    packs = {per.thing.head for m in sizes for per in m.per}
    wanted = [
        {singular(word) for word in words[at + 1 : at + 4]}
        for at, word in enumerate(words)
        if word in WORDS.equal_words
    ]
    is_equal = any(WORDS.amount_nouns.meets(after) for after in wanted) and not any(
        after & packs for after in wanted
    )
    are_packs = len(sizes) > 1 and all(len(m.per) == 1 for m in sizes) and len({m.unit for m in sizes}) == 1
    if not (is_equal and are_packs and nouns):
        return None
    question = board.words((board.target.span[0], board.story.all_words[-1].span[1]))
    asked = list(dropwhile(lambda word: word not in WORDS.partitives, question))

    is_told = nouns[-1] in map(singular, board.words_around(sizes[-1])) and nouns[-1] not in board.ancestors(
        sizes[0].kind.head
    )
    is_of_one = (
        is_told
        or sum(set(nouns) <= words_of(m.kind.parts) for m in sizes) == 1
        or WORDS.distributives.meets(asked)
    )
    if not is_of_one or packs & set(nouns) or WORDS.summing.meets(asked) or WORDS.unlike_counts.meets(words):
        return None
    parts = [board.put(m.revised(per=())) for m in sizes]  # so many make one pack
    return board.derive(board.target.like(quantity=parts[0].quantity), "least_common", parts=parts)


def _periods(board: Board) -> list[Measure]:
    """The 6 days of "every 6 days"."""
    words, target = board.story.all_words, board.target
    found = (
        pair
        for before, *pair in zip(words, words[1:], words[2:], strict=False)
        if before.text in WORDS.recurring
    )
    sizes = ((Numeral(size.value, (size.span,)), noun.entry) for size, noun in found if size.value)
    return [board.scale(size, target, kind=Thing(entry.noun), unit=entry.unit) for size, entry in sizes]


def _next_coincidence(board: Board, periods: list[Measure]) -> Measure | None:
    """Things that recur every so often have just coincided, and the question is when all next will."""
    target, end = board.target, board.story.all_words[-1].span[1]
    told, asked = set(board.words((0, target.span[0]))), set(board.words((target.span[0], end)))
    is_dated = (WORDS.weekdays | WORDS.dating) & (told | asked) or WORDS.later_ranks & asked
    is_about_all = WORDS.coinciding & asked and (len(periods) == 2 or WORDS.universal & asked)
    if (
        is_dated
        or not (is_about_all and WORDS.coinciding & told and WORDS.just_now & told)
        or any(m.kind.head != target.kind.head for m in periods)
    ):
        return None
    board.story.remarks.clear()  # they tell what recurs
    # "one of the two lights"
    counts = (word for word in board.story.all_words if word.value in (1, len(periods)))
    board.story.set_aside |= {
        word.span: "counts_the_parts" for word in counts if all(m.span != word.span for m in periods)
    }
    board.put(target.revised(clause=(target.clause[0], end)))  # "until ... again" is part of what is asked
    return board.derive(target.copy(per=()), "least_common", parts=periods)
