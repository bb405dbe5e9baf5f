"""The numbers of a problem about common factors or multiples, each with the words that stand round it."""

from collections.abc import Iterable
from dataclasses import dataclass

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Numeral, Quantity, Site, Thing, Value
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Moment
from quod.solver.broad.reading.words.entries import NOTHING, Word
from quod.solver.refusal import Refusal
from quod.solver.text.tokens import Kind


@dataclass(frozen=True, slots=True)
class Size:
    word: Word
    before: list[Word]  # back to the number before it, or to the start of its sentence
    after: list[Word]  # on to the end of its sentence

    @property
    def counted(self) -> list[Word]:
        return noun_run(self.after)

    @property
    def nouns(self) -> set[str]:
        return {word.entry.noun for word in (*self.before, *self.counted) if word.entry.open}

    @property
    def packed(self) -> set[str]:
        """What comes in packs of this size: the noun after the number, or the last plural before the pack."""
        before = self.before[:-2] if self.word_before(1).means("of") else self.before
        plurals = [word for word in before if word.entry.plural and word.entry.is_open_noun]
        return {word.entry.noun for word in self.counted or plurals[-1:]}

    def word_before(self, distance: int) -> Word:
        return self.before[-distance] if len(self.before) >= distance else NOTHING


def noun_run(words: list[Word]) -> list[Word]:
    """The nouns and adjectives at the start, up to the first plural, and those after an "of"."""
    for index, word in enumerate(words):
        if not word.entry.open:
            return words[:index]
        if word.entry.plural:
            has_content = any(following.means("of") for following in words[index + 1 : index + 2])
            return words[: index + 1] + (noun_run(words[index + 2 :]) if has_content else [])
    return words


def plain(words: Iterable[Word]) -> list[str]:
    """The words one by one, with set phrases taken apart."""
    return [part for word in words for part in word.text.split()]


def sizes_in(board: Board) -> list[Size]:
    """Sets aside the numbers that only count the kinds, as in "two ropes" and "one type"."""
    found = [size for sentence in board.story.words for size in _numbers(sentence)]
    found = [size for size in found if size.word.span not in board.story.set_aside]
    idle = [size for size in found if _names_one_of_them(size)]
    found = [size for size in found if size not in idle]
    spelled = [size for size in found if _may_count_the_kinds(size)]
    idle += [size for size in spelled if size.word.value == len(found) - len(spelled)]
    found = [size for size in found if size not in idle]
    if len(found) < 2 or not all(_is_whole(size.word) for size in found):
        raise Refusal("unsupported_word", board.target.span)
    if doubtful := next((m for m in board.pool if _is_doubtful(m, board.pool)), None):
        raise Refusal("vague_quantity", doubtful.span)
    board.story.set_aside |= {size.word.span: "counts_the_parts" for size in idle}
    return found


def as_parts(board: Board, sizes: list[Size], like: Measure) -> list[Measure]:
    """The sizes take the place of all that was measured: what has no number only describes the groups."""
    parts = []
    for order, size in enumerate(sizes):
        assert size.word.value
        span, kind = size.word.span, Thing(like.kind.head)
        clause = ((size.before or [size.word])[0].span[0], (size.counted or [size.word])[-1].span[1])
        number = Numeral(size.word.value, (span,))
        site = Site(span, clause, Moment(order), -2 - order)
        parts.append(Measure(site, Quantity(kind, like.unit, like.dimension), value=Value(number)))
    board.pool[:] = parts
    board.story.remarks.clear()
    board.story.undivided.clear()
    board.story.adverbs.discard("equally")
    return parts


def names_a_sort(word: Word) -> bool:
    return word.entry.noun in WORDS.sort_nouns


def _numbers(sentence: list[Word]) -> list[Size]:
    sentence = [word for word in sentence if word.text not in WORDS.exactness]
    places = [index for index, word in enumerate(sentence) if word.is_number]
    return [
        Size(sentence[index], sentence[previous + 1 : index], sentence[index + 1 :])
        for previous, index in zip([-1, *places], places, strict=False)
    ]


def _is_whole(word: Word) -> bool:
    return word.kind is Kind.NUMBER and word.value is not None and word.value.denominator == 1 < word.value


def _names_one_of_them(size: Size) -> bool:
    if size.word.text not in WORDS.bare_one:
        return False
    opens_sentence = not size.before and not WORDS.surplus_markers & set(plain(size.after))
    return opens_sentence or any(map(names_a_sort, size.after[:1]))


def _may_count_the_kinds(size: Size) -> bool:
    is_size = size.word_before(1).text in WORDS.before_a_size or any(w.entry.unit for w in size.after[:1])
    return size.word.text in WORDS.small_counts and not is_size


def _is_doubtful(measure: Measure, pool: list[Measure]) -> bool:
    is_beside_number = any(m.event == measure.event and m.number and Mark.LISTED in m.marks for m in pool)
    is_vague = Mark.VAGUE in measure.marks and is_beside_number
    is_compared = measure.comparison is not None and Mark.SAME not in measure.marks
    return is_vague or is_compared or bool(measure.number and measure.hazards)
