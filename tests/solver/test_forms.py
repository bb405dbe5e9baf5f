"""Word forms, from the lists of base forms and the rules of spelling."""

import tomllib
from importlib.resources import files

import pytest

from quod.solver.text import Part, forms, lemmas, plural, possible_verbs, singular

WORDS = files("quod.solver.text") / "words"

ANALYSES = {
    "buys": {"noun buy plural", "verb buy third"},
    "bought": {"verb buy past", "verb buy participle"},
    "eaten": {"verb eat participle"},
    "put": {"verb put base", "verb put past", "verb put participle"},
    "sheep": {"noun sheep base", "noun sheep plural"},
    "leaves": {"noun leaf plural", "noun leave plural", "verb leave third"},
    "cookies": {"noun cookie plural"},
    "cherries": {"noun cherry plural"},
    "boxes": {"noun box plural", "verb box third"},
    "hoped": {"verb hope past", "verb hope participle"},
    "hopped": {"verb hop past", "verb hop participle"},
    "visiting": {"verb visit gerund"},
    "admitting": {"verb admit gerund"},
    "travelling": {"verb travel gerund"},
    "traveling": {"verb travel gerund"},
    "tying": {"verb tie gerund"},
    "seeing": {"verb see gerund"},
    "heavier": {"adjective heavy comparative"},
    "biggest": {"adjective big superlative"},
    "worse": {"adjective bad comparative"},
    "easily": {"adverb easily base"},
    "gently": {"adverb gently base"},
}


@pytest.mark.parametrize(("word", "expected"), ANALYSES.items())
def test_a_word_has_every_analysis_and_no_other(word, expected):
    assert {" ".join(form) for form in forms(word)} == expected


@pytest.mark.parametrize("word", ["buyed", "childs", "eated", "visitting", "expensiver", "natalia", "", "s"])
def test_a_name_or_a_wrong_spelling_has_none(word):
    assert forms(word) == ()


def test_every_listed_noun_is_found_from_its_plural():
    nouns = (WORDS / "nouns.txt").read_text("utf-8").split()
    assert [noun for noun in nouns if noun not in lemmas(plural(noun), Part.NOUN)] == []


@pytest.mark.parametrize(
    ("table", "part"), [("verbs", Part.VERB), ("doubling", Part.VERB), ("plurals", Part.NOUN)]
)
def test_every_irregular_word_is_listed(table, part):
    bases = [row.split()[0] for row in tomllib.loads((WORDS / "irregular.toml").read_text("utf-8"))[table]]
    assert [base for base in bases if base not in lemmas(base, part)] == []


@pytest.mark.parametrize(
    ("one", "many"),
    [("square foot", "square feet"), ("penny", "pennies"), ("degree celsius", "degrees celsius")],
)
def test_a_unit_has_its_plural(one, many):
    assert plural(one) == many


@pytest.mark.parametrize(("one", "many"), [("zorb", "zorbs"), ("quax", "quaxes"), ("glitch", "glitches")])
def test_an_unlisted_noun_goes_by_its_spelling(one, many):
    assert (plural(one), singular(many)) == (many, one)


def test_an_unlisted_singular_may_end_in_s():
    assert [singular("floss"), singular("blorpus")] == ["floss", "blorpus"]


@pytest.mark.parametrize(
    ("word", "base"),
    [("jettisoned", "jettison"), ("pulverized", "pulverize"), ("mummified", "mummify"), ("blabbed", "blab")],
)
def test_an_unlisted_verb_goes_by_its_spelling(word, base):
    assert possible_verbs(word)[0].lemma == base
