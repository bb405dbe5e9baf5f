"""Which quantity each name in a fact means: a sort that its words pick out, or a value between changes."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations, permutations

from quod.solver.broad.exercises.covers import Cover
from quod.solver.broad.exercises.formulas import Fact, Misfit, facts_of
from quod.solver.broad.exercises.items import rows, word_list
from quod.solver.broad.exercises.sheet import Case
from quod.solver.broad.lexicon import Lexicon
from quod.solver.typed import Expression, Operation

_Words = frozenset[str]


def named_facts(lexicon: Lexicon, cover: Cover) -> Case:
    """The cover's facts, and the laws of its relations for the sorts that those name."""
    sorts = _Sorts(lexicon, _names(cover.facts[: -cover.asked]), cover)
    facts = [fact.renamed(sorts.quantity) for fact in _in_steps(cover.facts)]
    labels = tuple(map(_label, sorts.sorts))
    laws = [
        fact
        for relation in cover.relations
        for law in relation.laws.split(";")
        if law and (len(labels) > 1 or "(x)" not in law)
        for fact in facts_of(law, lambda n: labels if n == "x" else (n,), relation.cites, relation.assumes)
    ]
    while bearing := [law for law in laws if _bears_on(law, facts)]:
        facts, laws = facts + bearing, [law for law in laws if law not in bearing]
    return Case(facts, _are_possible)


def _bears_on(law: Fact, facts: list[Fact]) -> bool:
    return any(name in fact.names for name in law.names if not name.isdigit() for fact in facts)


def _are_possible(values: Mapping[str, Fraction]) -> bool:
    """No sort outnumbers the whole, and no measure of a figure or a journey is nothing."""
    counts = [value for name, value in values.items() if name.startswith("count:")]
    is_within = all(count <= values.get("total", count) for count in counts)
    return is_within and all(values[name] for name in values.keys() & rows("words")["dimensions"])


def _in_steps(facts: tuple[Fact, ...]) -> list[Fact]:
    """Each change takes the value from `now` to `next`. The first value is `before`, and the last `after`.

    A quantity `nth_speed` is `speed_1` where it is first given, and then `speed_2`.
    """
    changes = sum(fact.left == "next" for fact in facts)
    values = ["before", *(f"after_change_{count}" for count in range(1, changes)), "after"]
    stepped, done = [], 0
    for at, fact in enumerate(facts):
        if str(fact.left).startswith("nth_"):
            fact = fact._replace(
                left=f"{str(fact.left)[4:]}_{1 + sum(f.left == fact.left for f in facts[:at])}"
            )
        names = {name: name for name in fact.names} | dict(zip(("now", "next"), values[done:], strict=False))
        stepped.append(fact.renamed(names.__getitem__))
        done += fact.left == "next"
    return stepped


def _words(name: str) -> _Words:
    """A word that follows a denial is another word."""
    keys = name.partition(":")[2].split("+")
    denied = next((at for at, key in enumerate(keys) if key in word_list("denials")), len(keys))
    return frozenset({*keys[:denied], *(f"{keys[denied]}_{key}" for key in keys[denied:])})


def _is_of_a_sort(name: str) -> bool:
    return ":" in name and not name.startswith("size:")


def _names(facts: tuple[Fact, ...]) -> list[_Words]:
    return [_words(name) for fact in facts for name in fact.names if _is_of_a_sort(name)]


def _label(sort: _Words) -> str:
    return "_".join(sorted(sort))


def _kinds(lexicon: Lexicon, noun: str) -> _Words:
    return lexicon.ancestors(noun) | (word_list("crowds") if noun in word_list("sexes") else frozenset())


def _is_lopsided(lexicon: Lexicon, whole: _Words, one: _Words, other: _Words) -> bool:
    """The whole is named in one sort alone, as in "30 young pupils and 8 wear glasses"."""
    if one <= whole or one & whole <= other:
        return False
    is_parallel = bool(one & {word.partition("_")[2] or word for word in other})
    return not is_parallel or any(lexicon.is_person(word) for word in other - one)


def _are_opposite(one: _Words, other: _Words) -> bool:
    """As "not red" is to "red"."""
    plain, denied = sorted((one, other), key=len)
    return any(denied == {f"{no}_{word}" for word in (no, *plain)} for no in word_list("denials"))


class _Sorts:
    """ "Red pens" and "blue pens" are the sorts red and blue, since what two sorts share tells neither."""

    def __init__(self, lexicon: Lexicon, stated: list[_Words], cover: Cover) -> None:
        rivals = ((one, other) for one, other in combinations(stated, 2) if one - other and other - one)
        counted = _names(tuple(fact for fact in cover.facts if str(fact.right).startswith("given_")))
        if any(_is_lopsided(lexicon, cover.wholes, *pair) for pair in permutations(counted, 2)):
            raise Misfit
        self.lexicon = lexicon
        self.shared = cover.wholes.union(word_list("general"), *(one & other for one, other in rivals))
        self.sorts = list(dict.fromkeys(filter(None, (name - self.shared for name in stated))))
        self.sorts = [sort for sort in self.sorts if not self._takes_in_the_others(sort)]
        if any(sort & cover.unread for sort in self.sorts):
            raise Misfit
        if any(one & other for one, other in combinations(self.sorts, 2)):
            raise Misfit

    def quantity(self, name: str) -> Expression:
        if not _is_of_a_sort(name):
            return name
        role, words = name.partition(":")[0], _words(name) - self.shared
        if role == "count" and (not words or self._takes_in_the_others(words)):
            return "total"
        # Beside another sort, a question may name this one by some of its words.
        meant = [sort for sort in self.sorts if words == sort or (words < sort and len(self.sorts) > 1)]
        if role == "count" and len(self.sorts) == 1 and self._is_the_rest(words):
            return Operation("-", ("total", f"{role}:{_label(self.sorts[0])}"))
        if len(meant) != 1:
            raise Misfit
        return f"{role}:{_label(meant[0])}"

    def _is_the_rest(self, words: _Words) -> bool:
        are_children = not self.shared.isdisjoint(word_list("children"))
        is_other_sex = are_children and words ^ self.sorts[0] == word_list("boys_and_girls")
        return is_other_sex or _are_opposite(words, self.sorts[0])

    def _takes_in_the_others(self, words: _Words) -> bool:
        """As "animals" does, beside cats and dogs."""
        others = [sort for sort in self.sorts if sort != words]
        return len(others) > 1 and all(any(words <= _kinds(self.lexicon, key) for key in o) for o in others)
