"""Where each number of a working comes from: the problem, an earlier line, a conversion, or nowhere."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations, product

from quod.marking.claims import Claim, Line
from quod.marking.expressions import (
    Calculation,
    Tree,
    Unworkable,
    amounts_in,
    root_of,
    value_of,
    with_amounts,
)
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, factor
from quod.marking.terms import Model, Term, combined, numeral, remainder, sealed
from quod.solver.text.tokens import Kind

_MOST_CANDIDATES = 24
_LARGEST_TERM = 300
_MOST_COMBINED = 10  # numbers of the problem
_HUNDRED = Term(Fraction(100))


class Sources:
    """Where equal values leave a source open, every candidate is kept, the likeliest first."""

    def __init__(self, lines: list[Line], numbers: Numbers, model: Model, *, generous: bool = False) -> None:
        """If `generous`, a number may also be any two of the problem's, combined in the head."""
        self.numbers, self.model = numbers, model
        self.given = {value: numeral(value) for value in sorted(numbers.values | model.answer.numbers)}
        self.measures = {(a.value, a.unit) for line in lines for a in _amounts(line) if a.unit}
        units = numbers.units | {unit for _, unit in self.measures}
        units |= {"cent"} if "dollar" in units else set()
        sizes = (factor(one, other, numbers.catalog) for one, other in permutations(sorted(units), 2))
        self.conversions = sorted({size for size in sizes if size and size != 1})
        self.in_the_head = self._complements()
        for value, terms in self._pairs().items() if generous else ():
            self.in_the_head.setdefault(value, []).extend(terms)
        self.results: defaultdict[Fraction, list[Term]] = defaultdict(list)
        self.last: Term | None = None
        for line in lines:
            for claim in line.claims:
                if claim.truth == "holds":
                    with suppress(Unworkable):
                        self._record(claim, line.number)

    def of(self, amount: Amount, line: int) -> list[Term]:
        value = amount.value
        earlier = self.results.get(value, [])
        found = [self.given[value]] if value in self.given else []
        if value in self.model.constants or value in self.conversions or value in (0, 1, 100):
            found.append(Term(value))
        if not earlier:
            found += [sealed(term) for term in self.model.quantities if term.value == value]
            found += self.in_the_head.get(value, [])
        elif value == 2 and Fraction(1, 2) in self.given:
            found.append(Term(value))
        # A given number may come before the result that happens to equal it, so that is tried too.
        found = [*earlier, *(replace(term, line=line, span=amount.span, amount=amount) for term in found)]
        found += islice(self._restated(amount, line), 0 if earlier else 4)
        return found or [Term(value, guessed=True, line=line, span=amount.span, amount=amount)]

    def _restated(self, amount: Amount, line: int) -> Iterator[Term]:
        """A known amount as a percentage, in another unit, or rounded."""
        value = amount.value
        for size in (_HUNDRED.value, 1 / _HUNDRED.value, *self.conversions):
            known = [*self.results.get(value / size, ()), *filter(None, [self.given.get(value / size)])]
            for term in known[:2]:
                is_percentage = self.numbers.has_percentage or amount.kind is Kind.PERCENT
                if is_percentage or size in self.conversions:
                    yield combined("*", term, Term(size), line=line, span=amount.span)
        for exact, terms in list(self.results.items())[::-1]:
            if exact.denominator != 1 and abs(exact - value) < amount.step:
                yield from (self._as_rounded(term, amount, line) for term in terms[:2])

    def _as_rounded(self, term: Term, amount: Amount, line: int) -> Term:
        if amount.step < 1 or amount.value.denominator != 1:
            return term
        return combined("ceil" if amount.value > term.value else "floor", term, line=line, span=amount.span)

    def _complements(self) -> dict[Fraction, list[Term]]:
        """75% off leaves 25%, and a quarter is taken by ÷ 4."""
        shares = (term for value, term in self.given.items() if 0 < value < 1)
        terms = (combined(sign, Term(Fraction(1)), share) for share in shares for sign in "+-/")
        return {term.value: [sealed(term)] for term in terms}

    def _pairs(self) -> dict[Fraction, list[Term]]:
        pairs = defaultdict(list)
        given = [*self.given.values()][:_MOST_COMBINED]
        for sign, one, other in product("+-*/", [*given, Term(Fraction(1))], given):
            with suppress(Unworkable):
                term = combined(sign, one, other)
                pairs[term.value].append(sealed(term))
        return pairs

    def _record(self, claim: Claim, line: int) -> None:
        left, right = claim.left, claim.right
        assert left is not None and right is not None
        if claim.is_equation:
            self._solve(left, right, line)
            return
        if isinstance(left, Amount) and isinstance(right, Calculation):
            left, right = right, left
        if isinstance(right, Amount) and isinstance(left, Calculation):
            self._fill_gap(left, right, line)
        made: list[Term] = []
        terms = self._terms(left, line, made)
        if isinstance(right, Amount) and right.value != terms[0].value and terms[0].value:
            if abs(right.value - terms[0].value) < right.step:
                terms = [self._as_rounded(term, right, line) for term in terms]
            else:
                size = Term(right.value / terms[0].value)
                terms = [combined("*", term, size, line=line, span=claim.span) for term in terms]
            self._keep(right.value, terms)
        for value in dict.fromkeys(term.value for term in made):
            self._keep(value, [term for term in made if term.value == value])
        if claim.has_remainder:
            rests = [
                remainder(*term.operands) for term in made if term.sign == "/" and term.span == made[-1].span
            ]
            for rest in reversed(rests):
                self._keep(rest.value, [rest])
        self.last = terms[0] if terms[0].operands else self.last

    def _keep(self, value: Fraction, terms: list[Term]) -> None:
        kept = _distinct([term for term in terms if term.size <= _LARGEST_TERM])
        if kept or value in self.results:
            self.results[value] = [*kept[: _MOST_CANDIDATES // 2], *self.results[value]][:_MOST_CANDIDATES]

    def _terms(self, tree: Tree, line: int, made: list[Term]) -> list[Term]:
        if isinstance(tree, str):
            raise Unworkable
        if isinstance(tree, Amount):
            return self.of(tree, line)
        amounts = amounts_in(tree)
        span = min(amount.span[0] for amount in amounts), max(amount.span[1] for amount in amounts)
        pairs = product(self._terms(tree.left, line, made), self._terms(tree.right, line, made))
        terms = [
            combined(tree.sign, *pair, line=line, span=span) for pair in islice(pairs, 4 * _MOST_CANDIDATES)
        ]
        terms = _distinct(terms)[:_MOST_CANDIDATES]
        if tree.sign == "/" and len(amounts) == 2 and (value := terms[0].value).denominator != 1:
            stated = (
                [replace(self.given[value], line=line, span=span)] if value in self.numbers.fractions else []
            )
            terms = [*stated, *self.results.get(value, [])[:4], *terms]  # a fraction may be one known number
        if _is_repeated_sum(tree):
            count = Amount(Fraction(len(amounts)), str(len(amounts)), span)
            pairs = product(self.of(count, line)[:2], self.of(amounts[0], line)[:2])
            terms += [combined("*", *pair, line=line, span=span) for pair in pairs]
        made += terms
        return terms

    def _solve(self, left: Tree, right: Tree, line: int) -> None:
        """The value that a linear equation gives its letter. Either side may also be plain arithmetic."""
        made: list[Term] = []
        if (root := root_of(left, right)) is None:
            return
        if isinstance(left, str) and isinstance(right, Amount):
            return
        gap = Calculation("-", left, right)
        at_zero, at_one = (self._terms(_with_letter(gap, Fraction(x)), line, made) for x in (0, 1))
        pairs = zip(at_zero, at_one, strict=False)
        roots = [sealed(combined("/", zero, combined("-", zero, one))) for zero, one in pairs]
        self._keep(root, [replace(term, guessed=at_zero[0].guessed) for term in roots])

    def _fill_gap(self, left: Calculation, right: Amount, line: int) -> None:
        """ "30 + 20 = 50" finds the 20, if the 30 and the 50 are known."""
        known = (*self.results, *self.given)
        gaps = [amount for amount in amounts_in(left) if amount.value not in known]
        if len(gaps) == 1 and right.value in known and value_of(left) == right.value:
            self._solve(with_amounts(left, lambda amount: "x" if amount is gaps[0] else amount), right, line)


def _distinct(terms: list[Term]) -> list[Term]:
    """The first of each function."""
    found: dict[object, Term] = {}
    for term in terms:
        with suppress(Unworkable):
            shape = len(terms) > 1 and frozenset((number, term.at(number)) for number in term.numbers)
            found.setdefault((term.value, term.guessed, shape), term)
    return list(found.values()) or terms[:1]


def _is_repeated_sum(tree: Tree) -> bool:
    """7 + 7 + 7, but not 2 bags + 2 oranges."""
    amounts = amounts_in(tree)
    while isinstance(tree, Calculation) and tree.sign == "+" and isinstance(tree.right, Amount):
        tree = tree.left
    is_alike = len({a.value for a in amounts}) == 1 and len({a.label for a in amounts} - {""}) <= 1
    return isinstance(tree, Amount) and is_alike and len(amounts) > 1


def _with_letter(tree: Tree, value: Fraction) -> Tree:
    if isinstance(tree, Calculation):
        return Calculation(tree.sign, _with_letter(tree.left, value), _with_letter(tree.right, value))
    return Amount(value, str(value), (0, 0)) if isinstance(tree, str) else tree


def _amounts(line: Line) -> Iterator[Amount]:
    return (s.amount for chain in line.chains for side in chain.sides for s in side.symbols if s.amount)
