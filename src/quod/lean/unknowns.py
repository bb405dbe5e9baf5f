"""`answer(sorry)`, formal-conjectures' mark for an answer that is not known yet.

That library reads an unknown yes or no as `True`. So in a challenge each unknown is replaced by a labelled
hole before Lean sees it, and the checker reports what a result has in its place.
"""

import re
from collections.abc import Callable, Iterator

from quod.lean.scanner import blank_comments, header, outside_brackets

_OPENING = r"(?<![\w.'])answer\("
_UNKNOWN = rf"{_OPENING}\s*+(?:by\s++)?sorry\s*+\)"
_YES_OR_NO = re.compile(rf"{_UNKNOWN}\s*+(?:↔|<->)|(?:↔|<->)\s*+{_UNKNOWN}")
_DEFINES_NOTATION = re.compile(r'"\s*answer\(?\s*"')


def count_unknowns(text: str) -> int:
    return len(list(_outside_quotations(_UNKNOWN, text)))


def asks_for_value(text: str) -> bool:
    """Whether there is any unknown but a single yes or no."""
    return count_unknowns(text) > bool(_YES_OR_NO.search(blank_comments(text)))


def with_holes(text: str, module: str) -> str:
    """`unknown?` in Check.lean knows a hole by this shape."""
    label = re.sub(r"\W", "_", module)
    return _replaced(_UNKNOWN, text, lambda place: f'(sorryAx (String → _) false "{label} {place}")')


def as_written(printed: str) -> str:
    """A statement that Lean printed, with its holes put back as the user wrote them."""
    return re.sub(r'sorry\s+"\w+ \d+"', "answer(sorry)", printed)


def with_answer(text: str, answer: str) -> str:
    return _replaced(_UNKNOWN, text, lambda _: f"({answer})")


def without_question(conclusion: str) -> str | None:
    """`P`, if the whole is `answer(sorry) ↔ P` or `P ↔ answer(sorry)`."""
    if found := re.match(rf"{_UNKNOWN}\s*+(?:↔|<->)", conclusion):
        return conclusion[found.end() :].strip()
    found = re.search(rf"(?:↔|<->)\s*+{_UNKNOWN}\Z", conclusion)
    # A quantifier that is not in brackets would take the question in.
    if found and not any(outside_brackets(blank_comments(conclusion), "∀|∃")):
        return conclusion[: found.start()].strip()
    return None


def brings_notation(text: str) -> bool:
    from_library = any(module.startswith("FormalConjectures") for module in header(text)[0])
    return from_library or bool(_DEFINES_NOTATION.search(text))


def without_notation(text: str) -> str:
    """`answer(v)` written out as the library elaborates it, for a file that does not have the library."""
    return _replaced(_OPENING, text, lambda _: "(by exact ")


def _replaced(pattern: str, text: str, replacement: Callable[[int], str]) -> str:
    pieces, position = [], 0
    for start, end in _outside_quotations(pattern, text):
        pieces += [text[position:start], replacement(start), "\n" * text.count("\n", start, end)]
        position = end
    return "".join(pieces) + text[position:]


def _outside_quotations(pattern: str, text: str) -> Iterator[tuple[int, int]]:
    """A macro that defines the notation quotes it, as in `(answer(sorry)), and must keep its text."""
    if "answer(" not in text:
        return
    depth = 0
    for mark in re.finditer(rf"(?P<wanted>{pattern})|`?\(|\)", blank_comments(text)):
        if depth:
            depth += mark[0].count("(") - mark[0].count(")")
        elif mark["wanted"]:
            yield mark.span()
        elif mark[0] == "`(":
            depth = 1
