"""“3 more than”, “20% off”, “twice as many as”: which way the number works, and on which amount."""

from collections.abc import Iterator
from fractions import Fraction

from quod.solver.outside.faults import Fault
from quod.solver.outside.sense.scene import Scene, Stated, content, name_words, stem
from quod.solver.outside.sense.words import LESS, MORE, PREPOSITIONS
from quod.solver.text import Kind, Token
from quod.solver.typed import Expression, Given, Span
from quod.solver.verify.algebra import NoValue, evaluate

_OF_TWO_AMOUNTS = {"total", "save", "saving", "difference", "discount", "leave"}
_ENDS_A_REFERENCE = {"be", "have", "to", "from", "on", "for", "in"}
_REACH = 4  # words from a number to its "more"


def misfits(scene: Scene, stated: Stated) -> Iterator[Fault]:
    for given in filter(None, map(scene.numerals.get, stated.leaves)):
        if cause := _misfit(scene, stated, given):
            message = f"“{scene.wording[given.spans[0]]}” {cause}."
            yield Fault("DIRECTION", message, stated.line.number, given.spans[0])


def _misfit(scene: Scene, stated: Stated, given: Given) -> str | None:
    span, sides = given.spans[0], (stated.equation.left, stated.equation.right)
    after, kinds = scene.clause_after(span), {token.kind for token in scene.within(span)}
    is_multiple = Kind.MULTIPLE in kinds or [token.text for token in after[:1]] == ["times"]
    is_scale = not given.unit and (is_multiple or bool(kinds & {Kind.FRACTION, Kind.PERCENT}))
    cue = _cue(after)
    if is_scale and is_multiple and cue in LESS:  # "four times less" divides
        return None
    is_added, is_divisor = next(place for side in sides for place in _places(given.name, side))
    subject, is_named = _subject(scene, stated, span)
    effect = _effect(scene, stated, given.name, subject) if subject else 0
    if is_scale and is_divisor and not (is_named and effect > 0):
        return "is divided by, and the text multiplies by it"
    if is_scale and is_named and effect < 0 and not is_added and not cue:
        return f"is said of `{subject}`, but scales `{subject}` to give another amount"
    compares = cue and (cue in LESS or is_scale or "than" in (token.text for token in after))
    if compares and not is_added and cue != "off" and not is_multiple and _is_all_of(scene, stated, span):
        return f"comes with “{cue}”, so it is a difference, and not all of `{stated.equation.left}`"
    # In a longer sum, the amount that is compared may itself be added or taken away.
    is_pair = len(_names(scene, stated)) <= 2 and any(isinstance(side, str) for side in sides)
    if compares and is_pair and is_added and not (is_scale and is_multiple) and subject:
        is_plain = is_named or not name_words(subject) & _OF_TWO_AMOUNTS
        if is_plain and effect == (-1 if cue in MORE else 1):
            return f"comes with “{cue}”, but makes `{subject}` {'smaller' if effect < 0 else 'larger'}"
    return None


def _is_all_of(scene: Scene, stated: Stated, span: Span) -> bool:
    """The line gives the one of whom the difference is said: `ana = 3 [pen]` for "Ana has 3 more"."""
    name, said_of = stated.equation.left, scene.clause_before(span)
    is_defined = isinstance(name, str) and scene.solved_by(stated) == name
    words = name_words(str(name)) - scene.in_use
    return is_defined and bool(words) and words <= content(filter(scene.is_name, said_of))


def _cue(after: list[Token]) -> str | None:
    for token in after[:_REACH]:
        if token.text in MORE | LESS:
            return token.text
        if token.kind is not Kind.WORD or token.text in PREPOSITIONS - {"per"}:
            break
    return None


def _places(
    name: str, expression: Expression, added: bool = False, divisor: bool = False
) -> Iterator[tuple[bool, bool]]:
    """For each use of the name: whether it stands in a sum, and whether it divides."""
    if isinstance(expression, str):
        if expression == name:
            yield added, divisor
        return
    for at, operand in enumerate(expression.operands):
        flips = bool(at) and expression.operator == "/"
        yield from _places(name, operand, added or expression.operator in ("+", "-"), divisor != flips)


def _names(scene: Scene, stated: Stated) -> list[str]:
    return [leaf for leaf in stated.leaves if leaf in scene.units]


def _subject(scene: Scene, stated: Stated, span: Span) -> tuple[str | None, bool]:
    """The name that the words describe, and whether its own words show that. If not, it is the one alone."""
    names, after = _names(scene, stated), scene.clause_after(span)
    reference = _reference(after)
    told = content([*scene.clause_before(span), *(token for token in after if token not in reference)])
    against = content(reference)
    if len(names) == 2:
        one, other = map(name_words, names)
        leans = [len(own & told - against) - len(own & against - told) for own in (one - other, other - one)]
        is_marked = any(token.text in ("than", "as") for token in reference)
        if min(leans) < 0 <= max(leans) and (is_marked or max(leans) > 0):
            return names[leans[1] > leans[0]], True
        earlier = [one for one in scene.stated if one.quote and one.quote[1] <= span[0] and one is not stated]
        fresh = [name for name in names if not any(name in one.leaves for one in earlier)]
        if len(fresh) == 1 and "that" in (token.text for token in after[:2]):  # "twice that" looks back
            return fresh[0], True
    alone = [side for side in (stated.equation.left, stated.equation.right) if side in names]
    return (str(alone[0]) if alone else None), False


def _reference(after: list[Token]) -> list[Token]:
    """Of the words after a number, those that say what it is measured against."""
    words = [token.text for token in after]
    marks = [at for at, word in enumerate(words) if word in ("than", "as")]
    if marks:
        return after[marks[-1] :] if marks[-1] > 1 or words[marks[-1]] == "than" else []
    if "that" in words[:2] or _cue(after) or not {"of", "times", "the", "what"}.intersection(words[:1]):
        return []
    return after[: next((at for at, word in enumerate(words) if stem(word) in _ENDS_A_REFERENCE), None)]


def _effect(scene: Scene, stated: Stated, number: str, subject: str) -> int:
    """1 if, by this line alone, a larger number means a larger subject; -1 if a smaller one; else 0."""
    values = {given.name: given.value for given in scene.typed.givens} | dict(scene.derivation.values)

    def gap(nudged: str) -> Fraction:
        moved = values | {nudged: values[nudged] + Fraction(1, 10**6)}
        return evaluate(stated.equation.left, moved) - evaluate(stated.equation.right, moved)

    try:
        product = gap(number) * gap(subject)
    except (NoValue, KeyError):
        return 0
    return (product < 0) - (product > 0)
