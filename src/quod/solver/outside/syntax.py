"""The lines of a reading, parsed. Nothing here looks at the problem."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, cast

from quod.solver.outside.faults import OF_MEANING, Fault, Faults
from quod.solver.records import entity, record
from quod.solver.typed import Operator
from quod.solver.verify.algebra import ARITY
from quod.solver.verify.numerals import clock, number

MAX_CHARACTERS = 50_000
MAX_LINES = 200
MAX_TOKENS = 150  # on one line, which also bounds the depth of a chain of operators
MAX_NESTING = 20
MAX_UNIT_POWERS = 30  # summed over one unit, whose conversion grows exponentially with them

Powers = tuple[tuple[str, int], ...]  # a unit as it was written

_TOKEN = re.compile(
    r"""(?P<clock>\d\d?(?::\d\d(?:\ ?[ap]\.?m\b\.?)?|\ ?[ap]\.?m\b\.?))
      | (?P<number>(?<!/)(?:\d+\ )?\d+/\d+(?![\d.])%?
                 | (?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?%? | \.\d+%?)
      | (?P<count>count\s*\([^()]*\))
      | (?P<name>[^\W\d]\w*)
      | (?P<unit>\[[^\[\]]*\])
      | (?P<mark>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_KEYWORD = re.compile(r"(assume|ignore|despite|find)(?:\s+(?![\s=+*/-])|$)", re.IGNORECASE)
_FIND = re.compile(r"([^\W\d]\w*)\s*(\[[^\[\]]*\])?")
_FACTOR = re.compile(r"([^\W\d][\w' -]*?)\s*(?:\^\s*(-?[1-9]))?")
_SYMBOLS = {"°c": "degree celsius", "°f": "degree fahrenheit", "°": "degree", "%": "percent"}
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "²": "^2", "³": "^3"})


@entity
class Number:
    """Compared by identity: each occurrence is bound to its own words."""

    written: str
    value: Fraction
    unit: Powers
    counted: tuple[str, ...] = ()  # the names in count(...)


@record
class Call:
    operator: Operator
    operands: tuple[Term, ...]


Term = str | Number | Call


@record
class Line:
    number: int
    kind: Literal["equation", "assume", "ignore", "despite", "find"]
    statement: str  # what stands before the bar, without the keyword
    ground: str  # the quote or, for an assumption, the reason
    sides: tuple[Term, ...] = ()  # of an equation; for find, the name alone
    unit: Powers = ()


def parts(*terms: Term) -> Iterator[Term]:
    for term in terms:
        yield term
        if isinstance(term, Call):
            yield from parts(*term.operands)


def parse(reading: str) -> list[Line]:
    """Blank lines, `#` comments and Markdown fences are skipped."""
    rows = [row.strip() for row in reading.removeprefix("\ufeff").splitlines()]
    numbered = [(at, row) for at, row in enumerate(rows, 1) if row and not row.startswith(("#", "```"))]
    if len(reading) > MAX_CHARACTERS or len(numbered) > MAX_LINES:
        limits = f"{MAX_LINES} lines and {MAX_CHARACTERS:,} characters"
        raise Fault("LIMIT_EXCEEDED", f"A reading has at most {limits}.")
    lines, faults = [], []
    for at, row in numbered:
        try:
            lines.append(_line(at, row))
        except Fault as fault:
            faults.append(Fault(fault.code, fault.message, at))
    finds = sum(
        bool((keyword := _KEYWORD.match(row)) and keyword[1].lower() == "find") for _, row in numbered
    )
    if finds != 1:
        are_joined = not finds and any(row.count("|") > 1 for _, row in numbered)
        advice = " Put each statement on a line of its own." * are_joined
        faults.append(
            Fault("SYNTAX", f"A reading has exactly one `find` line, and this has {finds}.{advice}")
        )
    if faults:
        raise Faults(faults)
    return lines


def _line(at: int, row: str) -> Line:
    statement, _, ground = (part.strip() for part in row.partition("|"))
    keyword = _KEYWORD.match(statement)
    kind = keyword[1].lower() if keyword else "equation"
    statement = statement[keyword.end() :] if keyword else statement
    if not ground:
        wanted = "a reason" if kind in ("assume", "despite") else "a quote"
        raise Fault("SYNTAX", f"it must end with `|` and {wanted}.")
    if kind == "despite":
        if statement.upper() not in OF_MEANING:
            raise Fault("SYNTAX", f"`despite` takes one of {', '.join(OF_MEANING)}.")
        return Line(at, "despite", statement.upper(), ground)
    if kind == "ignore":
        if not statement:
            raise Fault("SYNTAX", "`ignore` needs a reason before the bar.")
        return Line(at, "ignore", statement, ground)
    if kind == "find":
        if not (found := _FIND.fullmatch(statement)):
            raise Fault("SYNTAX", "`find` takes one name and its unit, as in `find total [dollar]`.")
        return Line(at, "find", statement, ground, (found[1].casefold(),), _unit(found[2] or "[]"))
    sides = _Parser(statement).equation()
    return Line(at, "assume" if keyword else "equation", statement, ground, sides)


def _unit(bracketed: str) -> Powers:
    inside = " ".join(bracketed[1:-1].translate(_SIGNS).casefold().split()).replace(" per ", "/")
    inside = re.sub(r"° ?[cf]?|%", lambda sign: _SYMBOLS[sign[0].replace(" ", "")], inside)
    powers = []
    for sign, factor in re.findall(r"([*/]?)([^*/]*)", inside)[:-1]:
        if found := _FACTOR.fullmatch(factor.strip()):
            powers.append((found[1], int(found[2] or 1) * (-1 if sign == "/" else 1)))
        elif factor.strip() != "1":
            raise Fault("SYNTAX", f"{bracketed} is not a unit such as [pen], [dollar/pen] or [foot^2].")
    if sum(abs(exponent) for _, exponent in powers) > MAX_UNIT_POWERS:
        raise Fault("LIMIT_EXCEEDED", f"a unit's powers add up to more than {MAX_UNIT_POWERS}.")
    return tuple(powers)


class _Parser:
    def __init__(self, statement: str) -> None:
        found = _TOKEN.finditer(statement.translate(_SIGNS))
        self._tokens = [("end", ""), *reversed([(match.lastgroup or "", match[0]) for match in found])]
        if len(self._tokens) > MAX_TOKENS + 1:
            raise Fault("LIMIT_EXCEEDED", f"it has more than {MAX_TOKENS} numbers, names and signs.")

    def equation(self) -> tuple[Term, Term]:
        left = self._sum(0)
        self._expect("=", "an operator or `=`")
        right = self._sum(0)
        self._expect("", "an operator or `|`")
        return left, right

    def _take(self, *marks: str) -> str | None:
        return self._tokens.pop()[1] if self._tokens[-1][1] in marks else None

    def _expect(self, mark: str, wanted: str) -> None:
        if self._take(mark) is None:
            raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> Fault:
        kind, text = self._tokens[-1]
        hint = " Only a number carries a unit." if kind == "unit" else ""
        hint = " Write money as 5 [dollar]." if text == "$" else hint
        return Fault("SYNTAX", f"expected {wanted}, found {f'`{text[:40]}`' if text else 'nothing'}.{hint}")

    def _sum(self, depth: int) -> Term:
        if depth > MAX_NESTING:
            raise Fault("LIMIT_EXCEEDED", f"brackets are nested more than {MAX_NESTING} deep.")
        term = self._product(depth)
        while sign := self._take("+", "-"):
            term = _joined(term, sign, self._product(depth))
        return term

    def _product(self, depth: int) -> Term:
        term = self._atom(depth)
        while sign := self._take("*", "/", "mod"):
            term = _joined(term, sign, self._atom(depth))
        return term

    def _atom(self, depth: int) -> Term:
        if self._take("("):
            inner = self._sum(depth + 1)
            self._expect(")", "an operator or `)`")
            return inner
        minus = self._take("-") or ""
        kind, text = self._tokens[-1]
        if kind not in (("number",) if minus else ("number", "clock", "count", "name")):
            raise self._unexpected("a number" if minus else "a number, a name or `(`")
        self._tokens.pop()
        if kind != "name":
            return self._number(kind, minus + text)
        return self._call(text.casefold(), depth) if self._take("(") else text.casefold()

    def _number(self, kind: str, text: str) -> Number:
        unit = _unit(self._tokens.pop()[1]) if self._tokens[-1][0] == "unit" else ()
        if kind == "count":
            names = tuple(name.strip() for name in text[text.index("(") + 1 : -1].split(","))
            if not all(names):
                raise Fault("SYNTAX", "`count` takes names, as in `count(Ana, Bo) [person]`.")
            return Number(text, Fraction(len(names)), unit, names)
        if (value := clock(text) if kind == "clock" else number(text)) is None:
            raise Fault("SYNTAX", f"`{text[:40]}` is not a {'time of day' if kind == 'clock' else 'number'}.")
        return Number(text, value, (("minute", 1),) if kind == "clock" else unit)

    def _call(self, name: str, depth: int) -> Call:
        if name not in ARITY:
            known = ", ".join(function for function in ARITY if function.isalpha())
            raise Fault("SYNTAX", f"`{name}` is not a function. There are {known} and count.")
        operands = [self._sum(depth + 1)]
        while self._take(","):
            operands.append(self._sum(depth + 1))
        self._expect(")", "an operator, `,` or `)`")
        if len(operands) not in ARITY[name]:
            raise Fault("SYNTAX", f"`{name}` takes {ARITY[name][0]} operand(s), not {len(operands)}.")
        return Call(cast(Operator, name), tuple(operands))


def _joined(left: Term, sign: str, right: Term) -> Call:
    if sign in ("+", "*") and isinstance(left, Call) and left.operator == sign:
        return Call(left.operator, (*left.operands, right))
    return Call(cast(Operator, sign), (left, right))
