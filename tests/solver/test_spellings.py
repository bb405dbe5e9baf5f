"""A word that may be a scale or a unit is read as one, or stops the reading. The verifier reads it alike."""

from fractions import Fraction

import pytest

from quod.solver import catalog
from quod.solver.text import Kind, sentences
from quod.solver.verify.numerals import number
from quod.solver.verify.words import Words

READ = [
    ("It won $4 mn.", 4 * 10**6, "dollar"),
    ("It won £2.5m in all.", 2_500_000, "sterling"),
    ("It lost -$3 MM.", -3 * 10**6, "dollar"),
    ("It won €8 K.", 8000, "euro"),
    ("It won $8k.", 8000, "dollar"),
    ("It won Rs. 6 cr.", 6 * 10**7, "rupee"),
    ("It won US$2bn.", 2 * 10**9, "dollar"),
    ("It has 7 bln cells.", 7 * 10**9, ""),
    ("It won GBP40.", 40, "sterling"),
    ("It won EUR 1.5 million.", 1_500_000, "euro"),
    ("It has 6 thousands pins.", 6000, ""),
    ("It has 2 crores.", 2 * 10**7, ""),
    ("It has five lakh pins.", 500_000, ""),
    ("It won $70 (in millions).", 70 * 10**6, "dollar"),
    ("It has two million and a half pins.", 2_500_000, ""),
    ("It has 8 hundred million pins.", 8 * 10**8, ""),
    ("It has half of a million pins.", 500_000, ""),
    ("It has 3 trillion cells.", 3 * 10**12, ""),
    ("She walks a mile and a half to school.", Fraction(3, 2), "mile"),
    ("She slept for 7 hours and a quarter.", Fraction(29, 4), "hour"),
    ('The board is 18" long.', 18, "inch"),
    ("The pole is 9’ tall.", 9, "foot"),
    ("A bun costs 45p.", 45, "pence"),
    ("How many cents is 75c?", 75, "cent"),
    ("It is 12km away.", 12, "km"),
    ("It covers 6 m².", 6, "square m"),
    ("It is -4°C.", -4, "degree celsius"),
    ("It weighs 2.375 kg.", Fraction(19, 8), ""),
    ("It is 5 m long.", 5, ""),
]
STOPPED = [
    "She has 4.500 beads.",
    "It costs €2.499.",
    "It is 1.500 km away.",
    "He has 6 grand.",
    "He orders 2 gross of pens.",
    "She has 30 K fans.",
    "It takes 30 mn.",
    "It has 4m people.",
    "She pays with 3 hundreds.",
    "She pays with 3 tens.",
    "It won $3 T in all.",
    "It won $3 milion.",
    "She has 4 doz eggs.",
    "It won A$3.",
    "It won $3 CAD.",
    "How many are there, in millions?",
    "How many thousands of pins are there?",
    "It sold 5, 6 and 7 (in thousands).",
    "He earns $9 an hour and a half of it is saved.",
    "It has 1'200 pins.",
    "It turns 30° 15'.",
    "The film is 720p.",
]


def tokens(text):
    return [token for sentence in sentences(text) for token in sentence.tokens]


@pytest.mark.parametrize(("text", "value", "unit"), READ)
def test_a_spelling_is_one_numeral_that_the_verifier_reads_alike(text, value, unit):
    [numeral] = [token for token in tokens(text) if token.kind not in (Kind.WORD, Kind.PUNCT)]
    assert (numeral.value, numeral.unit) == (value, unit)
    assert not unit or unit in catalog.load().units
    assert number(text[slice(*numeral.span)]) == value
    assert Words(text).longer_numeral(numeral.span, counts_things=True) is None


@pytest.mark.parametrize("text", STOPPED)
def test_a_doubtful_spelling_stops_the_reading(text):
    assert Kind.UNREADABLE in [token.kind for token in tokens(text)]


@pytest.mark.parametrize("text", ["$4 mn", "4 bn", "4 thousands", "4 (in millions)", "4 hours and a quarter"])
def test_the_verifier_rejects_a_numeral_without_its_scale(text):
    at = text.index("4")
    assert Words(text).longer_numeral((at, at + 1), counts_things=True)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("A bun costs 45p. Give the price in pounds.", "sterling"),
        ("Plums cost £2 a pound.", "pound"),
        ("She pays £6 for 3 pounds of plums.", "pounds"),
        ("A £9 ham weighs 3 pounds.", "pounds"),
        ("She has €2 and 40 cents.", "eurocent"),
    ],
)
def test_the_currency_settles_pounds_and_cents(text, word):
    assert word in [token.text for token in tokens(text)]


def test_a_sentence_spans_its_sign_and_its_stop():
    text = "Mr. Li waits.  $5 is left! How much"
    assert [text[slice(*one.span)] for one in sentences(text)] == ["Mr. Li waits.", "$5 is left!", "How much"]
