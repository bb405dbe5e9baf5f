"""Tokens and numerals. In the tables a word stands for itself, and a numeral is written kind:value."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quod.solver.text.tokens import Kind, sentences, tokenize

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


def shown(text):
    def show(token):
        if token.kind in (Kind.WORD, Kind.PUNCT):
            return token.text
        value = "" if token.value is None else f":{token.value}"
        return f"{token.kind.name}{value}{'~' if token.hyphenated else ''}"

    return " ".join(map(show, tokenize(text)))


def meaning(text):
    return [(token.kind, token.text, token.value, token.hyphenated) for token in tokenize(text)]


READINGS = {
    # words
    "didn't can't cannot won't did n't ca n't": "did not can not can not will not did not can not",
    "Joan's hat, Joan 's hat": "joan 's hat , joan 's hat",
    "James' dog and the boys' cat": "james 's dog and the boys 's cat",
    "we'll we're we've I'm he'd": "we will we are we have i am he would",
    "the 'big dogs' and \"cats\"": "the big dogs and cats",
    "a t-shirt & an mp3": "a t-shirt and an mp3",
    "a second-hand double-decker": "a second-hand double-decker",
    "Mr. Li met Dr. Ng on Main St. He left.": "mr li met dr ng on main st . he left .",
    "8 oz. of tea weigh 2 lbs. How much?": "NUMBER:8 oz of tea weigh NUMBER:2 lbs . how much ?",
    "2 lbs. and 3 oz. To bake": "NUMBER:2 lbs and NUMBER:3 oz . to bake",
    "600 sq. ft. Each room": "NUMBER:600 sq ft . each room",
    "$5/hour, miles/hour": "NUMBER:5 dollar per hour , miles per hour",
    "and/or": "and UNREADABLE or",
    "70°F or -5°C": "NUMBER:70 degree fahrenheit or NUMBER:-5 degree celsius",
    "9 cm² and 2 m3": "NUMBER:9 square cm and NUMBER:2 cubic m",
    "tea (hot) — nice; so: yes!": "tea ( hot ) - nice ; so : yes !",
    # cardinals
    "1,250 and 1,00,000": "NUMBER:1250 and NUMBER:100000",
    "816 000 bricks": "NUMBER:816000 bricks",
    "1 250 bricks": "NUMBER:1250 bricks",
    "3 500 ml bottles": "UNREADABLE ml bottles",
    "3 500-ml bottles": "NUMBER:3 NUMBER:500~ ml bottles",
    "on day 2 300 people came": "on day NUMBER:2 NUMBER:300 people came",
    "it is .5 or so": "it is NUMBER:1/2 or so",
    "she has pens.5 are red": "she has pens . NUMBER:5 are red",
    "2 1/4, 2½, 2-1/2": "NUMBER:9/4 , NUMBER:5/2 , NUMBER:5/2",
    "two and a half miles": "NUMBER:5/2 miles",
    "three and one-fourth miles": "NUMBER:13/4 miles",
    "ate 5 and 1/2 of the rest": "ate NUMBER:5 and FRACTION:1/2 of the rest",
    "2 and a half of the pies": "UNREADABLE of the pies",
    "seventy-five hundred": "NUMBER:7500",
    "one hundred and five": "NUMBER:105",
    "two thousand, three hundred": "NUMBER:2300",
    "one hundred and two hundred": "NUMBER:100 and NUMBER:200",
    "two point five": "NUMBER:5/2",
    "a hundred, 1.5 million, half a million": "NUMBER:100 , NUMBER:1500000 , NUMBER:500000",
    "a dozen, 2.5 dozen, 5 dozens": "NUMBER:12 , NUMBER:30 , NUMBER:60",
    "half a dozen, a half-dozen, a dozen and a half": "NUMBER:6 , NUMBER:6 , NUMBER:18",
    "how many dozen, per dozen, dozens, hundreds": "how many dozen , per dozen , dozens , UNREADABLE",
    "several thousand": "several thousand",
    "-9 and -$5 and $-2": "NUMBER:-9 and NUMBER:-5 dollar and NUMBER:-2 dollar",
    "5km 10lbs": "NUMBER:5 km NUMBER:10 lbs",
    "10-hour six-sided half-day": "NUMBER:10~ hour NUMBER:6~ sided FRACTION:1/2~ day",
    "a 10-year-old": "a NUMBER:10~ year old",
    "twenty five-dollar bills": "NUMBER:20 NUMBER:5~ dollar bills",
    "twenty-five-dollar bills": "NUMBER:25~ dollar bills",
    "twenty five dollar bills": "UNREADABLE dollar bills",
    "three hundred-dollar bills": "UNREADABLE~ dollar bills",
    # fractions, percents and multiples
    "3/4, 2/3rds, ½": "FRACTION:3/4 , FRACTION:2/3 , FRACTION:1/2",
    "half, a half, one-half": "FRACTION:1/2 , FRACTION:1/2 , FRACTION:1/2",
    "a third of one third of two-fifths": "FRACTION:1/3 of FRACTION:1/3 of FRACTION:2/5",
    "three quarters of a quarter as": "FRACTION:3/4 of FRACTION:1/4 as",
    "3 quarters and a quarter": "NUMBER:3 quarters and a quarter",
    "5 quarters of his": "NUMBER:5 quarters of his",
    "a third friend": "a ORDINAL:3 friend",
    "two third graders": "NUMBER:2 ORDINAL:3 graders",
    "two halves": "NUMBER:2 halves",
    "the second half, the other half": "the ORDINAL:2 half , the other FRACTION:1/2",
    "20%, 20 percent, twenty per cent": "PERCENT:1/5 , PERCENT:1/5 , PERCENT:1/5",
    "33 1/3%": "PERCENT:1/3",
    "twice triple doubled once 3 times": "MULTIPLE:2 MULTIPLE:3 doubled once NUMBER:3 times",
    "3x as many": "NUMBER:3 times as many",
    # ordinals, clock times, ratios and ranges
    "first, 3rd, twenty-first": "ORDINAL:1 , ORDINAL:3 , ORDINAL:21",
    "1 second, per second, a second": "NUMBER:1 second , per second , a second",
    "a thirty-second advert": "a NUMBER:30~ second advert",
    "20 second graders": "NUMBER:20 ORDINAL:2 graders",
    "3:30, 2.15pm, 5 PM, 3 o'clock, 12 am": "CLOCK:210 , CLOCK:855 , CLOCK:1020 , CLOCK:180 , CLOCK:0",
    "at 3 p.m. He left at 4 p.m. on foot": "at CLOCK:900 . he left at CLOCK:960 on foot",
    "3:4": "RATIO:3/4",
    "the ratio is 3:10. At 3:10": "the ratio is RATIO:3/10 . at CLOCK:190",
    "5-6, 5–6, $5-$6, 5 or 6, between five and six": "RANGE , RANGE , RANGE , RANGE , RANGE",
    "from 5 to 6": "from NUMBER:5 to NUMBER:6",
    "the difference between 9 and 4": "the difference between NUMBER:9 and NUMBER:4",
    # money
    "$5, $ 5, 5$, $5 dollars": "NUMBER:5 dollar , NUMBER:5 dollar , NUMBER:5 dollar , NUMBER:5 dollar",
    "€1 £2 ¥4 Rs. 5": "NUMBER:1 euro NUMBER:2 sterling NUMBER:4 yen NUMBER:5 rupee",
    "3¢ and 5'6\"": "NUMBER:3 cent and NUMBER:5 foot NUMBER:6 inch",
    "$2 million and $5k": "NUMBER:2000000 dollar and NUMBER:5000 dollar",
    "2 $5 bills, 6 2$ cans": "NUMBER:2 NUMBER:5 dollar bills , NUMBER:6 NUMBER:2 dollar cans",
}


@pytest.mark.parametrize(("text", "expected"), READINGS.items())
def test_reading(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *["2d", "1,23", "0,500", "1/0", "3/4/2020", "2020-03-04", "1.2.3", "1:1:3", "1990s"],
        *["3²", "1e5", "has5", "$5kg", "50 pm", "5 - 3", "#3", "=", "+", "^", "*", "9" * 31],
        pytest.param("9" * 5000, id="5000 digits"),
    ],
)
def test_what_cannot_be_read_is_one_token_without_a_value(text):
    assert [(t.kind, t.span, t.value) for t in tokenize(text)] == [(Kind.UNREADABLE, (0, len(text)), None)]


def test_spans_cover_a_tokens_own_words():
    text = "İ didn’t pay $2  million plus 20 % per 10-hour day"
    pieces = "|".join(text[slice(*token.span)] for token in tokenize(text))
    assert pieces == "İ|did|n’t|pay|2  million|$|plus|20 %|per|10|hour|day"


def test_a_clock_time_names_its_half_of_the_day_only_when_stated():
    assert [t.text for t in tokenize("3:30 P.M. to 4:15 to 5am")][::2] == ["3:30 pm", "4:15", "5 am"]


SMALL = [
    *["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"],
    *["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"],
]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def spelled(number, hyphen, conjunction):
    for size, name in [(10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if number >= size:
            head, rest = divmod(number, size)
            link = conjunction if rest < 100 else " "
            tail = link + spelled(rest, hyphen, conjunction) if rest else ""
            return f"{spelled(head, hyphen, conjunction)} {name}{tail}"
    if number < 20:
        return SMALL[number]
    return TENS[number // 10] + (hyphen + SMALL[number % 10] if number % 10 else "")


@seeded
@given(st.integers(1, 10**12 - 1), st.sampled_from("- "), st.sampled_from([" ", " and "]))
def test_a_number_in_words_is_read_whole(number, hyphen, conjunction):
    words = spelled(number, hyphen, conjunction)
    _, token, _ = tokenize(f"has {words} pens")
    assert (token.kind, token.value, token.span) == (Kind.NUMBER, number, (4, 4 + len(words)))


@seeded
@given(st.integers(-(10**20), 10**20), st.text("0123456789", max_size=6), st.sampled_from([",", " ", ""]))
def test_digits_are_exact_under_any_grouping(whole, places, separator):
    decimals = f".{places}" if places else ""
    _, token, *_ = tokenize(f"has {whole:,}{decimals} pens of 0.5 g".replace(",", separator))
    assert (token.kind, token.value) == (Kind.NUMBER, Fraction(f"{whole}{decimals}"))


FRAGMENTS = sorted({word for text in READINGS for word in text.split()})
phrases = st.lists(st.sampled_from(FRAGMENTS), max_size=12)
noise = st.lists(st.sampled_from([*FRAGMENTS, *" -/.,:'\"$%−²0"]), max_size=12).map("".join)


@seeded
@given(phrases, st.sampled_from(["  ", "\u00a0", "\r\n", "\t", "\u202f"]))
def test_capitals_quotes_and_spaces_change_only_spans(words, space):
    retyped = space.join(words).upper().replace("'", "’").replace('"', "”")
    assert meaning(retyped) == meaning(" ".join(words))


@seeded
@given(st.one_of(st.text(), noise, phrases.map(" ".join)))
def test_nothing_is_lost_and_no_digit_hides_in_a_word(text):
    tokens = tokenize(text)
    assert all(0 <= start < end <= len(text) for start, end in (token.span for token in tokens))
    covered = {at for token in tokens for at in range(*token.span)}
    lost = "".join(char for at, char in enumerate(text) if char.isalnum() and at not in covered)
    assert not lost.replace("dollars", "").replace("dollar", "")  # "$5 dollars" has one unit word
    for token in tokens:
        valued = token.kind not in (Kind.WORD, Kind.PUNCT, Kind.RANGE, Kind.UNREADABLE)
        assert isinstance(token.value, Fraction) if valued else token.value is None
        assert token.kind is not Kind.WORD or token.text == "mp3" or not any(map(str.isdecimal, token.text))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("At 6 a.m. the air was cold.", 1),
        ("It opens at 6 a.m. The air is cold.", 2),
        ("it opens at 6 a.m. the air is cold.", 2),
    ],
)
def test_the_stop_of_a_clock_time_ends_a_sentence_only_if_another_can_begin(text, count):
    assert len(sentences(text)) == count
