"""The arithmetic in a line of prose: each run of expressions that equals signs join."""

from dataclasses import dataclass, field

from quod.marking.symbols import Symbol

_OPERATORS = frozenset("+-*/^")
_SPOKEN_EQUALS = frozenset({"is", "are", "equals", "makes", "gives", "leaves"})
_AFTER_EQUALS = frozenset({"equal", "to", "us", "exactly"})
ROUGHLY = frozenset({"about", "approximately", "approx", "roughly", "around", "nearly", "almost"})
_NEW_THOUGHT = frozenset({"so", "then", "therefore", "thus", "because", "since", "if", "but", "or", "when"})
_MOST_LABEL_WORDS = 6


@dataclass(slots=True)
class Side:
    symbols: list[Symbol] = field(default_factory=list)
    joined_by: str = ""  # "=", "≈" or "is"
    words: int = 0  # the longest run of words passed over in it

    @property
    def is_calculation(self) -> bool:
        return sum(symbol.kind != "sign" for symbol in self.symbols) > 1


@dataclass(frozen=True, slots=True)
class Chain:
    sides: list[Side]
    before: list[Symbol]  # the rest of its sentence
    after: list[Symbol]
    line: str = ""  # all the words of its line


def chains_of(symbols: list[Symbol]) -> list[Chain]:
    """A lone amount is a chain of one side."""
    line = " ".join(symbol.text for symbol in symbols if symbol.kind == "word")
    symbols, chains, at = _without_asides(symbols), [], 0
    while at < len(symbols):
        if not _opens(symbols, at):
            at += 1
            continue
        start = at
        sides, at = _sides(symbols, at)
        if sides := [side for side in map(_balanced, sides) if side.symbols]:
            chains.append(Chain(sides, _to_stop(symbols[:start][::-1])[::-1], _to_stop(symbols[at:]), line))
    return chains


def _to_stop(symbols: list[Symbol]) -> list[Symbol]:
    ends = (at for at, symbol in enumerate(symbols) if symbol.kind == "stop" and symbol.text in ".;:!?")
    return symbols[: next(ends, len(symbols)) + 1]


def _without_asides(symbols: list[Symbol]) -> list[Symbol]:
    """Brackets that hold only words, as in "1 (the koala) + 5"."""
    kept: list[Symbol] = []
    for symbol in symbols:
        kept.append(symbol)
        if symbol.text == ")":
            start = len(kept) - 2
            while start >= 0 and kept[start].kind in ("word", "stop", "letter"):
                start -= 1
            words = {word.text for word in kept[start + 1 :] if word.kind == "word"}
            if start >= 0 and kept[start].text == "(" and words and not words & {"wrong", "no", "not"}:
                del kept[start:]
    return kept


def _opens(symbols: list[Symbol], at: int) -> bool:
    """Whether an operand starts here."""
    while at < len(symbols) and symbols[at].text == "(":
        at += 1
    if at >= len(symbols):
        return False
    symbol, following = symbols[at], symbols[at + 1 : at + 2]
    if symbol.text == "-" and symbol.kind == "sign":
        is_attached = at > 0 and symbols[at - 1].end == symbol.start and symbols[at - 1].kind != "sign"
        return not is_attached and any(s.amount and s.start == symbol.end for s in following)
    if symbol.kind == "letter":
        is_word = symbol.text in "ai" and any(s.kind in ("word", "amount") for s in following)
        return not is_word
    return symbol.amount is not None


def _sides(symbols: list[Symbol], at: int) -> tuple[list[Side], int]:
    sides = [Side()]
    while True:
        side = sides[-1]
        while not (symbols[at].amount or symbols[at].kind == "letter"):
            side.symbols.append(symbols[at])
            at += 1
        side.symbols.append(symbols[at])
        at, ahead = _past_closers(symbols, at + 1, side)
        if ahead >= len(symbols):
            return sides, at
        symbol = symbols[ahead]
        if ahead == at and symbol.start == symbols[at - 1].end and _is_factor(symbols, at):
            continue
        if symbol.kind == "sign" and symbol.text in _OPERATORS and _opens(symbols, ahead + 1):
            side.symbols.append(symbol)
            side.words, at = max(side.words, ahead - at), ahead + 1
        elif equals := _equals(symbols, ahead, side):
            side.words = max(side.words, ahead - at)
            sides.append(Side(joined_by=equals[0]))
            at = equals[1]
        else:
            return sides, at


def _is_factor(symbols: list[Symbol], at: int) -> bool:
    """The second half of 2x, 3(4 + 5) or (2)3."""
    is_shaped = symbols[at].kind == "letter" or symbols[at].text == "(" or symbols[at - 1].text == ")"
    return is_shaped and symbols[at].text != "-" and _opens(symbols, at)


def _past_closers(symbols: list[Symbol], at: int, side: Side) -> tuple[int, int]:
    """Where the operand ends, and where its label does."""
    while True:
        ahead = at
        while ahead < min(len(symbols), at + _MOST_LABEL_WORDS) and _is_label(symbols, ahead):
            ahead += 1
        depth = sum((symbol.text == "(") - (symbol.text == ")") for symbol in side.symbols)
        if ahead >= len(symbols) or symbols[ahead].text != ")" or not depth:
            return at, ahead
        side.symbols.append(symbols[ahead])
        at = ahead + 1


def _is_label(symbols: list[Symbol], at: int) -> bool:
    if (symbol := symbols[at]).kind == "letter":
        return symbol.text == "a" and symbols[at - 1].end < symbol.start
    return symbol.kind == "word" and symbol.text not in _NEW_THOUGHT and symbol.text not in _SPOKEN_EQUALS


def _equals(symbols: list[Symbol], at: int, side: Side) -> tuple[str, int] | None:
    """The kind of equals sign that stands here, and where the next side starts."""
    if side.is_calculation and [symbol.text for symbol in symbols[at : at + 2]] == [",", "which"]:
        at += 2
    word = symbols[at].text if at < len(symbols) else ""
    if word not in ("=", "≈") and not (word in _SPOKEN_EQUALS and side.is_calculation):
        return None
    kind, at = word if word in ("=", "≈") else "is", at + 1
    while at < len(symbols) and (symbols[at].text in _AFTER_EQUALS | ROUGHLY | {"≈", "dollar"}):
        kind, at = "≈" if symbols[at].text in ROUGHLY | {"≈"} else kind, at + 1
    return (kind, at) if _opens(symbols, at) else None


def _balanced(side: Side) -> Side:
    """Without the bracket that opens a remark: "(5 + 3 = 8)"."""
    while side.symbols[0].text == "(" and sum((s.text == "(") - (s.text == ")") for s in side.symbols) > 0:
        del side.symbols[0]
    return side
