"""The greatest equal grouping of several amounts, and the least amount that several groupings share."""

from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.questions.sizes import Size, as_parts, noun_run, plain, sizes_in
from quod.solver.broad.linking.sums.products import is_container
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.text.forms import singular


def asks_for_common_size(board: Board) -> bool:
    return bool(_extreme(board)) or _is_about_cycles(board)


def common_size(board: Board) -> Measure:
    sizes = sizes_in(board)
    link = {"greatest": _greatest, "smallest": _smallest, "": _next_coincidence}[_extreme(board)]
    found = link(board, sizes)
    if found is None:
        raise Refusal("unsupported_word", board.target.span)
    board.put(board.target.revised(per=found.per))  # "in each row" only names the groups
    return found


def _question(board: Board) -> list[Word]:
    return board.story.sentence_at(board.target.span)


def _all_words(board: Board) -> list[str]:
    return plain(board.story.all_words)


def _extreme(board: Board) -> str:
    marks = board.target.marks & {Mark.GREATEST, Mark.SMALLEST}
    return min(marks) if marks else "greatest" if _supposes_most_groups(board) else ""


def _supposes_most_groups(board: Board) -> bool:
    """ "If she makes the greatest number of teams, how many are in each team?" """
    has_extreme = any(word.tag("extreme") == "greatest" for word in _question(board))
    groups = {per.thing.head for per in board.target.per}
    return has_extreme and any(word.entry.noun in groups for word in _asked(board)[0])


def _asked(board: Board) -> tuple[list[Word], list[Word]]:
    """What "the greatest number of" is followed by, and the question from there on."""
    question = _question(board)
    start = next((index for index, word in enumerate(question) if word.tag("extreme")), len(question))
    after = next(
        (i + 1 for i in range(start, len(question)) if plain([question[i]])[-1] in WORDS.partitives),
        None,
    )
    rest = question[after:] if after else []
    return noun_run(rest), rest


def _is_pack_size(board: Board, size: Size) -> bool:
    """ "packs of 6", "6 to a pack", "packs come with 6"."""
    after = plain(size.after[len(size.counted) :])
    if size.word_before(1).means("of"):
        return size.word_before(2).entry.plural
    if " ".join(after[:2]) in WORDS.packing or after[:1] in (["per"], ["each"]):
        return True
    own = (m for m in board.pool if m.number and m.number.spans == (size.word.span,))
    return any(len(m.per) == 1 and not m.per[0].over and not m.per[0].unit for m in own)


def _smallest(board: Board, sizes: list[Size]) -> Measure | None:
    """Equally many of each kind are wanted, and the question is about one kind, not about its packs."""
    packs = {size.word_before(2).entry.noun for size in sizes if size.word_before(1).means("of")}
    packs |= {size.after[2].entry.noun for size in sizes if " ".join(plain(size.after[:2])) in WORDS.packing}
    packs |= {per.thing.head for m in board.pool if m.number for per in m.per}
    packs |= {singular(size.word_before(2).text) for size in sizes if size.word_before(1).means("of")}
    if not _wants_equally_many(board, packs) or not all(_is_pack_size(board, size) for size in sizes):
        return None
    asked, rest = _asked(board)
    nouns = [word.entry.noun for word in asked]
    own = [size for size in sizes if set(nouns) <= size.nouns and set(nouns) & size.packed]
    is_of_each = WORDS.distributives.meets(plain(rest)) and (bool(own) or rest[0].means("each"))
    others = set(nouns).difference(*(size.packed for size in sizes))
    is_about_packs = any(noun in packs or is_container(board, Thing(noun)) for noun in others)
    if not (len(own) == 1 or is_of_each) or is_about_packs or WORDS.summing & set(plain(rest)):
        return None
    if len({word.entry.unit for size in sizes for word in size.after[:1]}) > 1:
        return None
    kind = next((word.entry.noun for word in asked if word.entry.plural), WORDS.any_things.first)
    model = board.target.like(kind=Thing(kind), per=(), unit=board.lexicon.units.get(kind))
    return board.derive(model, "least_common", parts=as_parts(board, sizes, model))


def _wants_equally_many(board: Board, packs: set[str]) -> bool:
    """As many things of each kind, and not as many packs or as much money."""
    words = _all_words(board)
    if WORDS.unlike_counts & set(words):
        return False
    follows = [words[i + 1 : i + 4] for i, word in enumerate(words) if word in WORDS.equal_words]
    amounts = [after for after in follows if after and after[0] in WORDS.amount_nouns]
    return bool(amounts) and not any(singular(word) in packs for after in amounts for word in after)


def _greatest(board: Board, sizes: list[Size]) -> Measure | None:
    """All of several amounts go into groups that are alike."""
    words = set(_all_words(board))
    units = {word.entry.unit for size in sizes for word in size.after[:1]}
    if "equally" not in board.story.adverbs or words & WORDS.uneven or len(units) != 1:
        return None
    if any(_is_pack_size(board, size) and not size.after[0].entry.unit for size in sizes):
        return None
    spans = {size.word.span for size in sizes}
    stated = [m for m in board.pool if m.number and spans & set(m.number.spans)]
    if len({m.verb for m in stated}) > 1:
        return None
    target, unit = board.target, units.pop()
    if unit:
        is_piece = target.aspect in ("length", "width") and unit.dimension == "length" and not target.unit
        model = target.like(kind=Thing(unit.name), unit=unit, dimension=unit.dimension, per=())
        return _common_factor(board, sizes, model) if is_piece else None
    asked, rest = _asked(board)
    if not asked or is_currency(target.dimension) or not all(size.counted for size in sizes):
        return None
    kinds = {tuple(plain(size.counted)) for size in sizes}
    is_one_sentence = len({board.story.sentence_of(span) for span in spans}) == 1
    if (len(kinds) < len(sizes) and not is_one_sentence) or any(
        per.unit for m in board.pool for per in m.per
    ):
        return None
    noun = next((word for word in asked if word.entry.plural), asked[-1]).entry.noun
    members = [size for size in sizes if _is_member(board, size, noun)]
    model = target.like(kind=Thing(noun), per=())
    if Mark.GREATEST not in target.marks:
        return None if members else _share_of_one_kind(board, sizes, model)
    is_group_size = bool(target.per) or any(
        " ".join(pair) in WORDS.for_each_group for pair in pairwise(plain(rest))
    )
    if is_group_size:
        return _common_factor(board, sizes, model) if members == sizes and _is_unmixed(board) else None
    return None if members or _is_unmixed(board) else _common_factor(board, sizes, model)


def _is_member(board: Board, size: Size, noun: str) -> bool:
    """Whether the noun may cover what the number counts: "students" may cover "boys"."""
    counted = [word.entry.noun for word in size.counted]
    are_people = board.is_person(noun) and any(map(board.is_person, counted))
    is_general = board.tag(noun, "general_noun") == "thing"
    return are_people or is_general or any(noun in (own, *board.ancestors(own)) for own in counted)


def _is_unmixed(board: Board) -> bool:
    """Each group holds one kind alone, so its size divides every amount."""
    words = _all_words(board)
    is_one_sort = any(a in WORDS.before_one_sort and b in WORDS.sort_words for a, b in pairwise(words))
    return is_one_sort or bool(WORDS.unmixed & set(words))


def _common_factor(board: Board, sizes: list[Size], model: Measure) -> Measure:
    return board.derive(model, "greatest_common", parts=as_parts(board, sizes, model))


def _share_of_one_kind(board: Board, sizes: list[Size], groups: Measure) -> Measure | None:
    target = board.target
    wanted = target.kind.words
    own = [index for index, size in enumerate(sizes) if wanted <= {w.entry.noun for w in size.counted}]
    if len(own) != 1 or _is_unmixed(board):
        return None
    count = _common_factor(board, sizes, groups)
    return board.derive(target, "share", total=board.pool[own[0]], count=count)


def _is_about_cycles(board: Board) -> bool:
    words = pairwise(board.story.all_words)
    cycles = sum(before.text in WORDS.recurring and word.is_number for before, word in words)
    return cycles > 1 and bool(WORDS.recurring_words & set(plain(_question(board))))


def _next_coincidence(board: Board, sizes: list[Size]) -> Measure | None:
    """Things that recur every so often have just coincided, and the question is when all next will."""
    target, question = board.target, _question(board)
    periods = {size.after[0].entry.noun for size in sizes}
    if any(size.word_before(1).text not in WORDS.recurring for size in sizes) or periods != {
        target.kind.head
    }:
        return None
    words = board.story.all_words
    asked = set(plain(word for word in question if word.span >= target.span))
    told = set(plain(word for word in words if word.span < target.span))
    is_dated = any(word.tag("time_noun") == "weekday" for word in words) or WORDS.dating & (told | asked)
    is_repeated = any(word.text in WORDS.later_ranks for word in question if word.span >= target.span)
    is_about_all = len(sizes) == 2 or "all" in asked
    has_just_coincided = WORDS.coinciding & told and WORDS.just_now & told
    if is_dated or is_repeated or not (is_about_all and has_just_coincided and WORDS.coinciding & asked):
        return None
    clause = (target.clause[0], question[-1].span[1])  # "until ... again" is part of what is asked
    target = board.put(target.revised(clause=clause))
    model = target.copy(per=())
    return board.derive(model, "least_common", parts=as_parts(board, sizes, model))
