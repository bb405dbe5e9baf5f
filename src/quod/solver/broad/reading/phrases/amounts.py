"""The words before a noun that say how many: "5 more", "half as many", "some", "how much"."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.phrases.syntax import Amount, AmountKind, Cursor
from quod.solver.broad.reading.words.entries import Word
from quod.solver.text.tokens import Kind

_OPENING_CLASSES = frozenset(
    {"prefix", "bound", "comparative", "question", "vague", "same", "rest", "marker"}
)
_DIRECTIONS = {"more": 1, "less": -1}
_WITHOUT_NUMBER: tuple[AmountKind, ...] = ("vague", "same", "rest")


def read_amount(cursor: Cursor) -> Amount | None:
    word = cursor.peek()
    if not word.is_number and _OPENING_CLASSES.isdisjoint(word.entry.tags) and not word.means("another"):
        return None
    start = cursor.at
    marks = _marks(cursor)
    amount = _wordy_amount(cursor) or _numeric_amount(cursor)
    if amount is None:
        cursor.at = start
        return None
    amount.marks |= marks
    while cursor.peek().tag("prefix") in ("extra", "total") or cursor.peek().text in WORDS.amount_suffixes:
        if cursor.skip(WORDS.spare_words):
            amount.marks.add(Mark.EXTRA)
            break
        amount.marks.add(Mark(cursor.take().tag("prefix") or Mark.TOTAL))
    return amount


def read_direction(cursor: Cursor, amount: Amount) -> bool:
    word = cursor.peek()
    if amount.direction or not word.tag("comparative"):
        return False
    amount.direction = _DIRECTIONS[word.tag("comparative")]
    amount.aspect = word.tag("aspect") or amount.aspect
    cursor.take()
    return True


def starts_scale(cursor: Cursor, ahead: int = 0) -> bool:
    word, following = cursor.peek(ahead), cursor.peek(ahead + 1)
    if word.kind in (Kind.MULTIPLE, Kind.FRACTION, Kind.PERCENT):
        return True
    return word.kind is Kind.NUMBER and following.means("times") and _compares(cursor, ahead + 2)


def _marks(cursor: Cursor) -> set[Mark]:
    marks = set()
    while True:
        word, following = cursor.peek(), cursor.peek(1)
        if word.tag("prefix"):
            marks.add(Mark(cursor.take().tag("prefix")))
        elif word.tag("determiner") == "another" and following.is_number:
            cursor.take()
            marks.add(Mark.EXTRA)
        elif word.tag("bound") and (following.is_number or following.means("as")):
            cursor.take()
            marks.add(Mark.BOUND)
        elif word.text in WORDS.comparing and following.means("than") and cursor.peek(2).is_number:
            cursor.at += 2
            marks.add(Mark.BOUND)
        else:
            return marks


def _wordy_amount(cursor: Cursor) -> Amount | None:
    """An amount without a numeral: "how many", "some", "as many", "more"."""
    word, following = cursor.peek(), cursor.peek(1)
    if word.tag("question") in ("many", "much"):
        amount = Amount("hole", cursor.take())
        if following.tag("marker") == "dozen":
            cursor.take()
            amount.marks.add(Mark.DOZEN)
        return _with_direction(cursor, amount)
    for kind in _WITHOUT_NUMBER:
        if word.tag(kind):
            return _with_direction(cursor, Amount(kind, cursor.take()))
    if word.means("as") and following.tag("marker") == "many":
        cursor.at += 2
        return Amount("same", word, compares=True)
    if word.text in WORDS.comparing and (following.entry.open or following.means("than")):
        return _with_direction(cursor, Amount("vague", word))
    return None


def _numeric_amount(cursor: Cursor) -> Amount | None:
    word = cursor.peek()
    if word.hyphenated:
        return None
    if word.kind is Kind.RATIO:
        return Amount("ratio", cursor.take(), scale=word)
    if starts_scale(cursor):
        return _scale(cursor)
    if word.kind is Kind.NUMBER:
        cursor.take()
        is_of_a_unit = cursor.sees("of") and cursor.peek(1).means("indefinite") and cursor.peek(2).entry.unit
        if is_of_a_unit and word.value and word.value < 1:
            cursor.at += 2  # "0.3 of a cup"
        amount = Amount("number", word, number=word)
        return amount if _describes_noun(cursor) else _with_direction(cursor, amount)
    return None


def _describes_noun(cursor: Cursor) -> bool:
    """In "5 bigger boxes" nothing is 5 bigger."""
    word, noun = cursor.peek(), cursor.peek(1).entry
    is_common_noun = noun.is_open_noun and not (noun.name or noun.unit)
    return is_common_noun and word.text not in WORDS.comparing | WORDS.adding_on


def _with_direction(cursor: Cursor, amount: Amount) -> Amount:
    read_direction(cursor, amount)
    return amount


def _compares(cursor: Cursor, ahead: int) -> bool:
    """Whether "times" multiplies here, and does not count occasions."""
    word = cursor.peek(ahead)
    if word.text in WORDS.after_times or word.tag("comparative") or word.tag("possessive"):
        return True
    following = cursor.peek(ahead + 1)
    if word.text in WORDS.pointing_words and (following.text in WORDS.that_much or following.is_punct):
        return True
    if word.text in WORDS.definite_openers:
        return not cursor.peek(ahead + 1).tag("time_modifier") and cursor.peek(ahead + 1).is_word
    return cursor.peek(ahead + 1).means("owner") or (
        word.means("of") and cursor.peek(ahead + 1).means("definite")
    )


def _scale(cursor: Cursor) -> Amount:
    word = cursor.take()
    amount = Amount("scale", word, scale=word)
    amount.compares = cursor.skip("times") or word.kind is Kind.MULTIPLE
    following, second = cursor.peek(), cursor.peek(1)
    if following.means("as") and (second.tag("marker") == "many" or second.tag("aspect")):
        cursor.at += 2
        amount.compares, amount.aspect = True, second.tag("aspect")
    elif read_direction(cursor, amount):
        amount.marks |= {Mark.TIMES_MORE} if amount.compares else set()
        amount.compares = True
    elif _that_much(cursor):
        amount.compares = amount.anaphoric = True
    elif word.kind is Kind.FRACTION and not amount.compares and _is_plain_fraction(cursor, word):
        return Amount("number", word, number=word)
    return amount


def _that_much(cursor: Cursor) -> bool:
    ahead = int(cursor.peek().means("of"))
    if cursor.peek(ahead).text not in WORDS.pointing_words:
        return False
    following = cursor.peek(ahead + 1)
    if following.text in WORDS.that_much:
        cursor.at += ahead + 2
        return True
    if not following.entry.open and not following.means("of"):
        cursor.at += ahead + 1
        return True
    return False


def _is_plain_fraction(cursor: Cursor, word: Word) -> bool:
    """ "1/2 cup" and "half of a mile" measure; "half of the cups" takes a part."""
    ahead = int(cursor.peek().means("of"))
    if cursor.peek(ahead).tag("determiner") == "indefinite":
        cursor.at += ahead + 1
        return True
    following = cursor.peek()
    if following.entry.plural and not following.entry.unit:
        return bool(word.value and word.value > 1)  # "2/3 pieces" may be two thirds of the pieces
    return not ahead and (
        bool(following.entry.unit) or (word.text not in WORDS.bare_shares and _is_noun(following))
    )


def _is_noun(word: Word) -> bool:
    return word.entry.is_open_noun and not word.entry.verb
