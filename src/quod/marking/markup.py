"""LaTeX and Markdown rewritten as plain arithmetic, with each character's place in the text as given."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from quod.solver.typed import Span

# In a template, \1 and \2 stand for the groups. A rule runs only if the text holds its first field.
Rule = tuple[str, re.Pattern[str], str]

_GROUP = r"\{([^{}]*)\}"
_MOST_NESTING = 6


def rules(*rows: tuple[str, str, str]) -> tuple[Rule, ...]:
    return tuple((mark, re.compile(pattern), template) for mark, pattern, template in rows)


_OPENING = rules(
    ("", r"^\s*(?:(?:[-*+•]|>(?!\s+\S+$)|#{1,6}|\d{1,2}[.)]|\(\d{1,2}\))\s+(?![-+*/×÷=]))+", ""),
    ("tep", r"(?i)\bstep \d+\b", "step"),
    ("$", r"(?<!\\)\$\$", " "),
    # A pair of dollar signs is LaTeX if it hugs its content and no amount follows it.
    ("$", r"(?<![\\\d])\$(?=[^\s$])((?:\\\$|[^$])*?[^\s$\\(=+*/×÷-])\$(?![\d.]?\d)", r" \1 "),
    ("{,}", r"\{,\}", ","),
    ("\\", r"(?<=\d)\\[,!](?=\d{3})|\\!", ""),
    ("\\", r"\\\\|\\[,;: ()\[\]]|\\(?:left|right|displaystyle|q?quad)\b|\\(?:begin|end)\{[a-z*]+\}", " "),
    ("\\", r"\\([$%])", r"\1"),
    ("\\", r"\^\{?\\circ\}?", "°"),
    ("\\", r"\\(?:times|cdot|ast)(?![a-z])", "×"),
    ("\\", r"\\div(?![a-z])", "÷"),
    ("\\", r"\\approx(?![a-z])", "≈"),
    ("\\", r"\\(?:[rR]ightarrow|implies|to|therefore)(?![a-z])", ";"),
    ("\\", r"\\[dt]?frac(\d)(\d)", r" \1/\2"),
    ("&", r"&\s*(?=[=≈])", ""),
)
_NESTED = rules(
    ("\\", rf"\\(?:text[a-z]*|math[a-z]+|mbox|boxed|fbox)\s*{_GROUP}", r" \1"),
    ("frac", r"\\[dt]?frac\s*\{\s*(\d+)\s*\}\s*\{\s*(\d+)\s*\}", r" \1/\2"),
    ("frac", rf"\\[dt]?frac\s*{_GROUP}\s*{_GROUP}", r"((\1)/(\2))"),
    ("^", r"\^\{(\d)\}", r"^\1"),
)
_CLOSING = rules(
    ("**", r"(?<![\d)])\*\*|\*\*(?![\d(])", ""),
    ("", r"__|`|</?(?:[A-Za-z_]{2,}|[bs])>|<\|\w+\|>", " "),
    ("*", r"(?<!\S)\*(?=[^\s*])([^*=]*[^\s*=])\*(?![\w(])", r"\1"),
    ("**", r"\*\*", "^"),
    ("^", r"(?<=[a-z]{2}|[ \d]m)\^2", "²"),
    ("^", r"(?<=[a-z]{2}|[ \d]m)\^3", "³"),
    ("²", r"(?<=[\d)])²", "^2"),
    ("³", r"(?<=[\d)])³", "^3"),
    ("£", r"(?<=\d)p\b", " pence"),
    ("$", r"(?<=\d)c\b", " cents"),
    ("h", r"(?<=\d) ?h ?(\d\d?) ?m\b", r" hours \1 minutes"),
    ("half", r"\ban? (\w+) and a half\b", r"1 1/2 \1"),
    (
        " a",
        r"(half|/\d\d?|[¼½¾⅓⅔])(?: of)? an? (?=hour|minute|day|week|year|mile|kilo|met|lit|cup|pound|dollar)",
        r"\1 ",
    ),
    ("==", r"==", "="),
    ("", r"(?<=\d) ?[rR](?=\d)", " r "),
    (" ", r"(?<=\d) ([:.]) (?=\d)", r" @ "),  # a sign of division or product, or a stop: left unread
    (">", r"[-=]+>", ";"),
    ("", r"[→⇒]", ";"),
)


@dataclass(frozen=True, slots=True)
class Plain:
    text: str
    places: tuple[int, ...]  # where each character stood

    @classmethod
    def at(cls, text: str, start: int = 0) -> "Plain":
        return cls(text, tuple(range(start, start + len(text))))

    def span(self, start: int, end: int) -> Span:
        places = self.places[start:end]
        return min(places), max(places) + 1

    def rewritten(self, table: Iterable[Rule]) -> "Plain":
        plain = self
        for mark, pattern, template in table:
            if mark in plain.text and pattern.search(plain.text):
                plain = plain._replaced(pattern, template)
        return plain

    def _replaced(self, pattern: re.Pattern[str], template: str) -> "Plain":
        text, places, done = [], list[int](), 0
        for match in pattern.finditer(self.text):
            text += [self.text[done : match.start()], match.expand(template)]
            places += self.places[done : match.start()]
            done = match.start()
            for piece in re.findall(r"\\\d|.", template):
                if len(piece) == 2:
                    start, done = match.span(int(piece[1]))
                    places += self.places[start:done]
                else:
                    places.append(self.places[min(done, match.end() - 1)])
            done = match.end()
        return Plain("".join(text) + self.text[done:], (*places, *self.places[done:]))


def unmarked(line: Plain) -> Plain:
    line = line.rewritten(_OPENING)
    for _ in range(_MOST_NESTING):
        line, before = line.rewritten(_NESTED), line
        if line is before:
            break
    return line.rewritten(_CLOSING)
