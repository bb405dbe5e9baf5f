"""A pasted problem cut into pieces: its statements and questions, and what stands around them."""

import re
from enum import StrEnum
from typing import NamedTuple

from quod.solver.text import instructions


class Role(StrEnum):
    STATEMENT = "statement"
    QUESTION = "question"
    DEMAND = "demand"  # an instruction that may change the answer
    LABEL = "label"  # of a part, if the labels run in order
    # These are set aside, and each is a code of the catalog's reasons.
    NUMBERING = "numbering"
    HEADING = "heading"
    MARKS = "marks"
    BLANK = "answer_blank"
    INSTRUCTION = "instruction"
    OPTIONS = "options"


class Piece(NamedTuple):
    role: Role
    start: int
    end: int
    says: str = ""  # a label's letter, or the unit that a blank or an instruction names


_RULE = r"(?:_{2,}+|\.{4,}+|…{2,}+\.*+|\[ *+\]|[□☐]++)"
_LINE_END = r"(?=[ \t]*+(?:\r?\n|\Z))"
_SCORE = r"\d{1,2} ?(?P<word>mark|point|pt)s?\.?"
_MARKS = rf"[(\[](?:total(?: for (?:this )?question(?: \d+)?)?(?: is|:| =)? )?{_SCORE}[)\]]"
_TASK = r"(?:question|problem|exercise|example|task|item|ex\.?|no\.|q\.?)"
_SHEET = r"(?:worksheet|problems|practice|quiz|test|homework|exercises|review|questions)"
_LABEL = r"\((?P<a>[a-h]|[ivx]{1,4}|\d)\)|(?P<b>[a-h]|[ivx]{1,4}|\d)[.)](?=\s)|part (?P<c>[a-h\d]) ?[:.)]"

# A role, signs of which the text must hold one, and the pattern. Most patterns are thus never compiled.
_Dress = tuple[tuple[Role, tuple[str, ...], str], ...]
_ANY, _RULED, _BRACKET = ("",), ("__", "....", "…", "[", "□", "☐"), ("(", "[")
_BEFORE_THE_PROBLEM: _Dress = (
    (
        Role.HEADING,
        _RULED,
        rf"(?:name|date|class|period|score|teacher|grade|section) ?:? *+{_RULE}(?: ?/ ?[\d_]+)*",
    ),
    (
        Role.HEADING,
        ("\n",),
        rf"(?:#+ +)?(?:(?:grade|year) \d+ )?(?:[a-z&-]+:? ){{0,4}}{_SHEET}(?: \d+)?(?= *\r?\n\s*\n)",
    ),
    (
        Role.NUMBERING,
        _ANY,
        rf"(?:#+ +)?(?:word )?{_TASK} ?#?\d+(?:\.\d+)?[a-h]?(?: ?[:.)](?!\d)| [-–—] |{_LINE_END})",
    ),
    (
        Role.NUMBERING,
        _ANY,
        r"(?:q\d+|#\d+[:.)]?|\d{1,3}[a-h]?[.)]|[(\[]\d{1,3}[a-h]?[)\]]|\d{1,3} ?\([a-h]\))(?=\s|[a-z]{2})",
    ),
    (Role.HEADING, ("#",), rf"#+ +(?!.*\b(?:in|nearest|has|have|is|are)\b)(?:[a-z']+ ?){{1,5}}{_LINE_END}"),
    (Role.MARKS, _BRACKET, _MARKS),
)
_ANYWHERE: _Dress = (
    (Role.NUMBERING, (":",), rf"(?:#+ +)?(?:word )?(?:{_TASK}|instructions?|directions|user) ?:"),
)
_AFTER_THE_QUESTION: _Dress = (
    (Role.MARKS, _ANY, rf"{_MARKS}|(?:\[\d\]|\(\d\))(?!\s*[\w$£€])|\[\d\]|\d marks?{_LINE_END}"),
    (
        Role.BLANK,
        _RULED,
        rf"(?:(?:final )?(?:answer|ans\.?|working) ?[:=]? *+)?(?P<sign>[$£€])? ?{_RULE}"
        rf"(?: ?(?P<unit>%|[a-z²³/]+(?: [a-z]+){{0,2}})\.?(?=\s*+(?:[(\[]|\Z)|{_LINE_END}))?",
    ),
    (
        Role.BLANK,
        (":", "="),
        r"(?:#+ +)?(?:final )?(?:answer|ans|a|solution|working|response|assistant) ?[:=](?![ \t]*+[\d$£€])",
    ),
)
_OPTION = (
    r"(?:[-−]?[$£€]?[-−]?\.?\d[\d,./:\xad]*+(?: \d+/[\d\xad]+)?[%°¢]?"
    r"(?: ?(?!answer)[a-z²³]{2,}|(?: ?[a-z]\b(?![.):]))){0,3}"
    r"|none of (?:these|the above)|not enough information|cannot be determined)[.,;]?"
)
_BARE_OPTIONS = rf"(?:[$£€]?\d[\d,./]*+(?:[ \t]++|\Z|(?=\r?\n))){{3,6}}{_LINE_END}"
_SENTENCE = re.compile(
    r"(?s).+?(?:\?++[)\"”']*+|[.!][)\"”']*+(?!\S)|(?=\r?\n[ \t]*+(?:\r?\n|\(?a\) ))|:(?= ?\(a\))|\Z)"
)
_ASKS = re.compile(r"(?i)(?:how (?:many|much)|what|find|calculate|work out|determine|compute|evaluate)\b")
_INK = re.compile(r"[^\s\ufeff\u200b]")


def pieces(text: str) -> list[Piece]:
    found: list[Piece] = []
    roles: set[Role] = set()
    while ink := _INK.search(text, found[-1].end if found else 0):
        found.append(_dress(text, ink.start(), roles) or _sentence(text, ink.start(), roles))
        roles.add(found[-1].role)
    return found


def _dress(text: str, at: int, earlier: set[Role]) -> Piece | None:
    asked = Role.QUESTION in earlier
    if asked and (end := _options(text, at)):
        return Piece(Role.OPTIONS, at, end)
    begun = asked or Role.STATEMENT in earlier
    for role, signs, pattern in (
        *_ANYWHERE,
        *(_AFTER_THE_QUESTION if asked else () if begun else _BEFORE_THE_PROBLEM),
    ):
        if any(sign in text for sign in signs) and (match := re.compile(pattern, re.I).match(text, at)):
            groups = match.groupdict()
            if groups.get("word") and _is_counted(groups["word"], text):
                continue
            return Piece(role, at, match.end(), groups.get("unit") or groups.get("sign") or "")
    if match := re.compile(_LABEL, re.I).match(text, at):
        return Piece(Role.LABEL, at, match.end(), (match["a"] or match["b"] or match["c"]).casefold())
    return None


def _is_counted(word: str, text: str) -> bool:
    """Whether the story itself speaks of points or marks, so that "(2 points)" may be one of its facts."""
    names = "marks?" if word.casefold() == "mark" else "points?|pts?"
    return bool(re.search(rf"(?i)\b(?:{names})\b(?!\.?[)\]])(?<!^mark)(?<!(?-i:Mark))", text))


def _options(text: str, at: int) -> int | None:
    """The end of values under the labels A, B, ..., or of a row of them that one is told to choose from."""
    for labels in ("abcdef", "12345"):
        end, count = at, 0
        for label in labels:
            mark = rf"\({label}\)|{label}\)" + (
                rf"|{label}[.:]|(?<=\n)(?-i:{label.upper()}) " if label.isalpha() else ""
            )
            lead = "" if count else r"(?:(?:answer )?(?:options|choices) ?:\s*+)?"
            pattern = rf"\s*+{lead}(?:[-*] )?(?:{mark})\s*+{_OPTION}(?!\S)"
            if not (match := re.compile(pattern, re.I).match(text, end)):
                break
            end, count = match.end(), count + 1
        if count > 1:
            return end
    if (match := re.compile(_BARE_OPTIONS).match(text, at)) and re.search(
        r"(?i)\b(?:circle|choose|tick|select|underline) (?:the|your) (?:\w+ )?answer", text[:at]
    ):
        return match.end()
    return None


def _sentence(text: str, at: int, earlier: set[Role]) -> Piece:
    match = _SENTENCE.match(text, at)
    assert match
    words = match[0].rstrip()
    amid_story = Role.STATEMENT in earlier and Role.QUESTION not in earlier
    # An instruction need not have a stop: it may end with its line, or at a colon.
    for opening in dict.fromkeys((words.partition("\n")[0], words, "".join(words.partition(":")[:2]))):
        after = words[len(opening) :].lstrip()
        stands_alone = not after[:1].islower() or opening.endswith(":")
        if stands_alone and instructions.is_harmless(opening, text, amid_story=amid_story):
            return Piece(Role.INSTRUCTION, at, at + len(opening))
    if unit := instructions.unit_asked(words):
        return Piece(Role.DEMAND, at, at + len(words), unit)
    if "?" in words or _ASKS.match(words):
        return Piece(Role.QUESTION, at, at + len(words))
    return Piece(
        Role.DEMAND if instructions.is_about_the_answer(words) else Role.STATEMENT, at, at + len(words)
    )
