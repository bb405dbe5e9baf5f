"""Markdown, HTML, LaTeX and words broken over a line, rewritten as plain text of the same length."""

import re
from collections.abc import Callable

from quod.solver.text.forms import forms
from quod.solver.text.numerals import NUMBER_WORDS
from quod.solver.text.tokens import FILLER

_Rewrite = str | Callable[[re.Match[str]], str]
_MATHS = r"(?:\\[a-zA-Z]+(?:\{[^{}$]*\})?|\\.|[^\\$a-zA-Z]|[a-zA-Z](?![a-zA-Z]))++"


def _inside(match: re.Match[str]) -> str:
    """The group `inside`, where it stands, with nothing around it."""
    return (
        FILLER * (match.start("inside") - match.start())
        + match["inside"]
        + FILLER * (match.end() - match.end("inside"))
    )


def _fraction(match: re.Match[str]) -> str:
    """Its first and last characters go to the two ends, so that the numeral's span is the whole command."""
    is_mixed = match.string[: match.start()].rstrip(FILLER)[-1:].isdecimal()
    written = " " * is_mixed + "/".join(filter(None, match.groups()))
    return written[:-1].ljust(len(match[0]) - 1, FILLER) + written[-1]


def _rejoined(match: re.Match[str]) -> str:
    """The hyphen goes only if that makes a word: "sun-flowers", but not "twenty-five"."""
    word = (match[1] + match[2]).casefold()
    is_one = word.isalpha() and (forms(word) or word in NUMBER_WORDS or word in match.string.casefold())
    return (match[1] + "-" * (not is_one)).ljust(len(match[0]) - len(match[2]), FILLER) + match[2]


def _unquoted(match: re.Match[str]) -> str:
    """Before a number it may mean "more than", unless the whole text is a quotation."""
    is_bound = re.match(r"[\d$£€=]", match.string[match.end() :])
    return match[0] if is_bound and not match.string.startswith(">") else " " * len(match[0])


# A character without which the pattern cannot match, the pattern, and what it becomes.
_RULES: tuple[tuple[str, str, _Rewrite], ...] = (
    ("\n", r"(?<!\w)(\w++)[-‐\xad][ \t]*+\r?\n[ \t]*+(\w+)", _rejoined),
    ("$", rf"(?<![\\\w$])(\$\$?)(?![\s,])(?P<inside>{_MATHS})(?<![\s,])\1(?![\d$]| \d)", _inside),
    ("\\", r"\\[(\[](?P<inside>(?:(?!\\[)\]]).){1,200})\\[)\]]", _inside),
    ("\\", r"\\(?:text(?:bf|it|rm)?|math(?:rm|bf)|mbox|emph)\{(?P<inside>[^{}]*)\}", _inside),
    ("\\", r"\\[dt]?frac(?:\{(\d+)\}| ?(\d))(?:\{(\d+)\}|(\d))", _fraction),
    ("\\", r"\\(?P<inside>[$%_#&])", _inside),
    ("\\", r"\^(?:\\circ\b|\{\\circ\})|\\degree\b", "°"),
    ("\\", r"\\pounds(?![a-z]) ?", "£"),
    ("\\", r"\\!|(?<=\d)\\,(?=\d{3}(?!\d))", ""),
    ("\\", r"\\[,;\\ ]|\\q?quad\b", " "),
    ("{", r"(?<=\d)\{(?P<inside>,)\}(?=\d)", _inside),
    ("^", r"(?<=[mtnd\xad])\^(?:2|\{2\})(?!\d)", "²"),
    ("^", r"(?<=[mtnd\xad])\^(?:3|\{3\})(?!\d)", "³"),
    ("<", r"</?(?:b|i|u|em|strong|span)>", ""),
    ("<", r"</?(?:p|div|br) ?/?>", "\n"),
    ("&", r"&nbsp;", " "),
    ("*", r"\A\* |(?<=[.?]\n)\* |(?<=\n\n)\* ", " "),
    ("*", r"(?<![\w*)])(\*{2,3})(?![\s*])(?P<inside>(?:[^*]|\*(?!\*))++)(?<!\s)\1(?![\d*])", _inside),
    ("*", r"(?<![\w*)])\*(?![\s*])(?P<inside>[^*]++)(?<!\s)\*(?![\d*])", _inside),
    ("_", r"(?<!\w)(__?)(?![\s_])(?P<inside>[^_]++)(?<!\s)\1(?!\w)", _inside),
    ("`", r"(?<![\w`])`(?P<inside>[^`\n]++)`(?![\w`])", _inside),
    (">", r"(?m)^(?:> ?)++", _unquoted),
    (FILLER, r"(?<![^\s])\xad++|(?<!\xad)\xad++(?!\S)", lambda match: " " * len(match[0])),
)


def without_markup(text: str) -> str:
    for mark, pattern, rewrite in _RULES:
        if mark in text:
            text = re.sub(pattern, _padded(rewrite) if isinstance(rewrite, str) else rewrite, text)
    return text


def _padded(replacement: str) -> Callable[[re.Match[str]], str]:
    return lambda match: replacement.ljust(len(match[0]), FILLER)
