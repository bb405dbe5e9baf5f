"""The solver reads lemminflect's table without importing it, and must find what its API finds."""

from pathlib import Path
from random import Random

import lemminflect
import pytest

from quod.solver import catalog
from quod.solver.text import forms

# The API adds these to its table, nearly all of them pronouns, which the catalog lists itself.
OVERRIDES = Path(lemminflect.__file__).with_name("resources") / "lemma_overrides.csv"
OVERRIDDEN = {line.partition(",")[0] for line in OVERRIDES.read_text("utf-8").splitlines()}


def disagreements(words):
    def ours(word):
        return {part: set(map(str.lower, found)) for part, found in forms.lemmas(word).items()}

    def theirs(word):
        return {part.lower(): set(found) for part, found in lemminflect.getAllLemmas(word).items()}

    return {
        word: (ours(word), theirs(word)) for word in set(words) - OVERRIDDEN if ours(word) != theirs(word)
    }


def test_every_form_of_the_catalogs_words_agrees():
    known = catalog.load()
    lemmas = {word for word in (*known.verbs, *known.units, *known.hypernyms, *known.tags) if word.isalpha()}
    inflected = {
        form for lemma in lemmas for found in lemminflect.getAllInflections(lemma).values() for form in found
    }
    assert {"bought", "feet"} <= inflected
    assert disagreements(lemmas | inflected) == {}


def test_a_sample_of_the_whole_table_agrees():
    words = sorted({row.partition(",")[0].lower() for row in forms._table()})
    assert disagreements([words[0], words[-1], "zorblat", *Random(0).sample(words, 3000)]) == {}


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("zorbs", "zorb"),
        ("quaxes", "quax"),
        ("glitches", "glitch"),
        ("floss", "floss"),
        ("blorpus", "blorpus"),
    ],
)
def test_a_noun_outside_the_table_goes_by_its_spelling(plural, singular):
    assert forms.singular(plural) == singular
