"""A problem in parts (a), (b), (c): which pieces each part is read with.

A part has the opening, the statements of the parts before it, and its own pieces. Earlier questions are left
out. Where that may lose a fact or keep too many, the part rests on a named assumption, or is refused.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from quod.solver.text.layout import Piece, Role
from quod.solver.text.numerals import Kind, word_set
from quod.solver.text.tokens import tokenize

_SERIES = ("a b c d e f g h", "i ii iii iv v vi vii viii", "1 2 3 4 5 6 7 8")
_GOES_ON = word_set("then now next later another again further afterwards")
_BUILDS_ON = _GOES_ON | word_set("more also remaining rest still these those")
_TELLS = word_set("if after when once suppose supposing assume assuming given before")
_NO_NOUN = re.compile(r"how many (?:more |fewer )?(?:are|is|were|do|does|did|will|has|have|of them)\b")
_SUPPOSES = word_set("if suppose assume imagine instead")


class Selection(NamedTuple):
    label: Piece
    pieces: list[Piece]
    assumptions: dict[str, Piece]
    needs: Piece | None  # an earlier question with a fact in it, from which this part goes on


def selections(text: str, pieces: list[Piece]) -> list[Selection]:
    """Empty unless the labels run in order, each part asks something, and the opening does not."""
    starts = [at for at, piece in enumerate(pieces) if piece.role is Role.LABEL]
    labels = [pieces[at].says for at in starts]
    if len(labels) < 2 or not any(labels == series.split()[: len(labels)] for series in _SERIES):
        return []
    opening = pieces[: starts[0]]
    parts = [pieces[start:end] for start, end in pairwise([*starts, len(pieces)])]
    if _with(Role.QUESTION, opening) or not all(_with(Role.QUESTION, part) for part in parts):
        return []
    for part, following in pairwise(parts):
        while _opens_the_next(text, part):
            following.insert(1, part.pop())
    return [_select(text, opening, parts[:at], part) for at, part in enumerate(parts)]


def _opens_the_next(text: str, part: list[Piece]) -> bool:
    """A statement after a question opens the next part, if it has its own line or goes on in time."""
    asked = _with(Role.QUESTION, part)[-1]
    if part[-1].role is not Role.STATEMENT or text[part[-1].start] == "(":
        return False
    return "\n" in text[asked.end : part[-1].start] or bool({"then", "later"} & {*_shape(text, part[-1:])})


def _select(text: str, opening: list[Piece], earlier: list[list[Piece]], part: list[Piece]) -> Selection:
    own = _shape(text, part)
    told = _shape(text, _with(Role.STATEMENT, part))
    goes_on = not _GOES_ON.isdisjoint(told)
    builds_on = not _BUILDS_ON.isdisjoint(re.sub(r"how (many|much) more", "", " ".join(own)).split())
    kept, assumptions, needs = list(opening), {}, None
    for other in earlier:
        statements, questions = _with(Role.STATEMENT, other), _with(Role.QUESTION, other)
        is_variant = _shape(text, other) == own and not goes_on
        supposed = not _SUPPOSES.isdisjoint([*_shape(text, statements), *told])
        if statements and (is_variant or supposed):
            assumptions["parts_apart"] = statements[0]
            needs = statements[0] if builds_on and not is_variant else needs
        elif statements:
            kept += statements
            if (told and not goes_on) or statements[-1].start > questions[-1].start:
                assumptions["parts_go_on"] = statements[0]
        asked = _shape(text, questions)
        if _NO_NOUN.search(" ".join(own)) and not _NO_NOUN.search(" ".join(asked)):
            assumptions["parts_apart"] = questions[0]  # it may mean the things that were asked about
        if (builds_on or not is_variant) and ("#" in asked or not _TELLS.isdisjoint(asked)):
            assumptions["parts_apart"] = questions[0]
            needs = questions[0] if builds_on else needs
    return Selection(part[0], [*kept, *part[1:]], assumptions, needs)


def _with(role: Role, pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.role is role]


def _shape(text: str, pieces: list[Piece]) -> list[str]:
    """The words of the statements and questions, with "#" for each numeral."""
    told = (
        text[piece.start : piece.end] for piece in pieces if piece.role in (Role.STATEMENT, Role.QUESTION)
    )
    tokens = tokenize(" ".join(told))
    return [
        token.text if token.kind is Kind.WORD else "#" for token in tokens if token.kind is not Kind.PUNCT
    ]
