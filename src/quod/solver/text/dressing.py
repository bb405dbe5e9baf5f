"""The problem without what surrounds it. The text keeps its length, so spans count in the text as given."""

import re
from dataclasses import replace
from typing import NamedTuple

from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.text import instructions, layout
from quod.solver.text.forms import singular
from quod.solver.text.layout import Piece, Role
from quod.solver.text.markup import without_markup
from quod.solver.text.multipart import Selection, selections
from quod.solver.typed import Span

MAX_CHARACTERS = 10_000

_READ = (Role.STATEMENT, Role.QUESTION, Role.DEMAND, Role.LABEL)
_UNITS_OF_SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "%": "percent", "p": "pence"}
_SMALL_CHANGE = r"\d ?[pc]\b|¢|\b(?:cents?|pence|penn(?:y|ies)|nickels?|dimes?|quarters?)\b"
_VERBS = "are|is|were|was|do|does|did|will|would|can|has|have|in|of|per"


class Aside(NamedTuple):
    reason: str
    span: Span


@record
class Undressed:
    text: str  # what the readers and the verifier see
    asides: tuple[Aside, ...] = ()
    refusal: Refusal | None = None  # if so, there is nothing to read
    parts: tuple["Undressed", ...] = ()
    label: str = ""  # of a part
    assumptions: tuple[tuple[str, Span], ...] = ()  # about how a part stands to the earlier ones


def undress(given: str) -> Undressed:
    if len(given) > MAX_CHARACTERS:
        reason = f": it has more than {MAX_CHARACTERS:,} characters"
        return Undressed(given, refusal=Refusal("limit_exceeded", (MAX_CHARACTERS, len(given)), reason))
    text = without_markup(given)
    pieces = layout.pieces(text)
    if parts := selections(text, pieces):
        refusal = Refusal("in_parts", None, str(len(parts)))
        return Undressed(text, refusal=refusal, parts=tuple(_part(text, part) for part in parts))
    return _keeping(text, pieces)


def _part(text: str, selection: Selection) -> Undressed:
    label, pieces, assumptions, needs = selection
    part = _keeping(text, pieces)
    return replace(
        part,
        refusal=Refusal("earlier_question_needed", (needs.start, needs.end)) if needs else part.refusal,
        label=label.says,
        assumptions=tuple((code, (piece.start, piece.end)) for code, piece in assumptions.items()),
    )


def _keeping(text: str, pieces: list[Piece]) -> Undressed:
    """The text with only these pieces, less those that are set aside."""
    kept, asides = list(re.sub(r"\S", " ", text)), []
    question, has_begun, unread = None, False, None
    is_asked = any(piece.role is Role.QUESTION for piece in pieces)
    for piece in pieces:
        role, start, end, unit = piece
        if role is Role.LABEL and not has_begun and text[start:end] != f"{unit.upper()}.":  # "A. Li has"
            role = Role.NUMBERING
        if role in (Role.DEMAND, Role.BLANK) and unit and question:
            if _adds_nothing(text, question, unit):
                role = Role.INSTRUCTION if role is Role.DEMAND else role
            elif not _join(kept, question, piece):
                unread = unread or piece
            else:
                continue
        elif role is Role.DEMAND and is_asked:
            unread = unread or piece
        if role in _READ or (role is Role.INSTRUCTION and not is_asked):
            kept[start:end] = text[start:end]
            question, has_begun = piece if role is Role.QUESTION else question, True
        else:
            asides.append(Aside(role.value, (start, end)))
    refusal = Refusal("instruction_unread", (unread.start, unread.end)) if unread else None
    return Undressed("".join(kept), tuple(asides), refusal)


def _adds_nothing(text: str, question: Piece, unit: str) -> bool:
    """Whether the question asks for this unit or thing already."""
    asked = _singulars(text[question.start : question.end])
    name = _singulars(_UNITS_OF_SIGNS.get(unit, unit))
    if re.search(rf" (?:how many(?: (?!(?:{_VERBS}) )\w+){{0,2}}|what|in){re.escape(name)}", asked):
        return True
    if unit in ("$", "£", "€"):
        return unit in text[: question.end] and not re.search(_SMALL_CHANGE, text, re.I)
    is_told = name in _singulars(text[: question.start])
    names_nothing = re.search(rf"how many (?:more |fewer )?(?:{_VERBS}) ", asked)
    return is_told and bool(names_nothing) and not instructions.is_unit(unit)


def _singulars(text: str) -> str:
    """Its words with a space on each side."""
    words = re.findall(r"\w+", text.casefold())
    return f" {' '.join(word if word == 'does' else singular(word) for word in words)} "


def _join(kept: list[str], question: Piece, demand: Piece) -> bool:
    """Make one sentence of "How far is it? Answer in km.", unless the question names its own unit."""
    unit, stop = _UNITS_OF_SIGNS.get(demand.says, demand.says), question.end - 1
    ending = f" in {unit}{kept[stop]}"
    asked = "".join(kept[question.start : demand.start]).rstrip()
    is_open = asked[-1] in "?." and len(asked) == question.end - question.start
    if (
        not is_open
        or "how many" in asked.casefold()
        or not instructions.is_unit(unit)
        or len(ending) > demand.end - stop
    ):
        return False
    kept[stop : demand.end] = ending.rjust(demand.end - stop)
    return True
