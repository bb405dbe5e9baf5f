"""Each signature must read its own example, and must not read its confuser."""

from collections.abc import Iterator

from quod.solver import text
from quod.solver.catalog import Catalog
from quod.solver.strict.grammar import Grammar, load
from quod.solver.strict.grammar.signatures import Rule

_CONTEXT = " | "  # what follows it in an example is looked at, and not consumed
_LEAD = "zz"  # a sentence cannot begin with a comma, and an example can


def faults(catalog: Catalog) -> Iterator[str]:
    grammar = load(catalog)
    for rule in (rule for rules in grammar.rules.values() for rule in rules):
        if not _reads(grammar, rule, rule.row.like):
            yield f"the signature {rule.row.form!r} does not read its example {rule.row.like!r}"
        if _reads(grammar, rule, rule.row.unlike):
            yield f"the signature {rule.row.form!r} reads its confuser {rule.row.unlike!r}"


def _reads(grammar: Grammar, rule: Rule, example: str) -> bool:
    own, _, context = example.partition(_CONTEXT)
    own = f"{_LEAD} {own}"
    source = f"{own} {context}"
    words = [word for words in grammar.lexicon.words(source, text.sentences(source)) for word in words]
    chart = grammar.chart(words, grammar.constructions)
    return sum(word.token.span[0] < len(own) for word in words) in chart.apply(rule, 1)
