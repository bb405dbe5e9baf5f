"""Words that hide a number or an operation in some company: "every sixth", "2 days early", "her share"."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.words.entries import NOTHING, Word
from quod.solver.refusal import Refusal
from quod.solver.text.tokens import Kind

_MAX_MODIFIERS = 3


@dataclass(slots=True)
class _Site:
    """A word in its sentence."""

    text: list[list[Word]]
    number: int  # of its sentence
    at: int

    @property
    def sentence(self) -> list[Word]:
        return self.text[self.number]

    @property
    def after_counting(self) -> bool:
        return any(word.is_number for sentence in self.text[: self.number] for word in sentence)

    def __getitem__(self, offset: int) -> Word:
        index = self.at + offset
        return self.sentence[index] if 0 <= index < len(self.sentence) else NOTHING

    @property
    def length(self) -> int:
        """How many words the listed phrase has."""
        return self[0].tag("hidden_phrase").count(" ") + 1

    @property
    def statement(self) -> list[Word]:
        """The part of the sentence before its question, or nothing for a word of the question."""
        end = next((i for i, word in enumerate(self.sentence) if _asks(word)), len(self.sentence))
        return self.sentence[:end] if self.at < end else []

    @property
    def is_beside_number(self) -> bool:
        return any(word.is_number for word in self.statement)

    @property
    def follows_amount(self) -> bool:
        """Straight after "5", "5 pens" or "5 red pens"."""
        has_number = self[-2].is_number or (
            self[-3].is_number and self[-2].entry.open and self[-1].entry.plural
        )
        return self[-1].is_number or (has_number and self[-1].entry.is_open_noun)


def check_hidden_amounts(sentences: list[list[Word]]) -> None:
    for number, sentence in enumerate(sentences):
        for at, word in enumerate(sentence):
            rule = _RULES.get(word.tag("hidden")) if word.is_word else _KIND_RULES.get(word.kind)
            if rule and rule(site := _Site(sentences, number, at)):
                end = max(word.span[1], site[site.length - 1].span[1])
                raise Refusal("unsupported_word", (word.span[0], end))
    words = [word for sentence in sentences for word in sentence]
    if "pair" in [word.tag("group_noun") for word in words]:
        _check_pairs(words)


def _asks(word: Word) -> bool:
    return word.tag("question") in ("many", "much", "how") or word.means("what")


def _is_money(word: Word) -> bool:
    return word.entry.unit is not None and word.entry.unit.dimension == "money"


def _ends_phrase(word: Word) -> bool:
    return not (word.entry.open or word.is_number or word.tag("determiner") or word.tag("possessive"))


def _closes_amount(site: _Site) -> bool:
    """As in "2 days early" and "3 eggs short"."""
    return site.follows_amount and _ends_phrase(site[site.length])


def _opens_amount(site: _Site) -> bool:
    """As in "barely 5"."""
    return site[site.length].is_number


def _spreads_over_two(site: _Site) -> bool:
    """In "gave both sisters 6", it may be 6 each."""
    is_settled = any(word.tag("adverb") in ("total", "each") or word.means("per") for word in site.statement)
    return site.is_beside_number and not is_settled


def _stands_for_two(site: _Site) -> bool:
    """As in "later she found both"."""
    return site.after_counting and bool(site.statement) and site[1].is_punct


def _spreads_over_receivers(site: _Site) -> bool:
    """As in "gave 3 pens to all his friends"."""
    is_given = site[-1].text in WORDS.infinitive_markers or (
        site[-1].entry.verb in WORDS.giving and site[3].is_number
    )
    return is_given and _spreads_over_two(site)


def _stands_beside_the_real(site: _Site) -> bool:
    """As in "5 lions and 7 sea lions"."""
    pairs = pairwise(site.sentence)
    return (
        site[-1].is_number
        and site[1].entry.is_open_noun
        and any(a.is_number and b.entry.noun == site[1].entry.noun for a, b in pairs)
    )


def _is_unfilled(site: _Site) -> bool:
    """As in "2 empty boxes", where a rate tells what is held, and what could be held is not asked."""
    has_rate = any(word.text in WORDS.per for sentence in site.text for word in sentence)
    return (
        site[-1].is_number
        and has_rate
        and not any(w.tag("auxiliary") in ("can", "will") for w in site.text[-1])
    )


def _is_owned_part(site: _Site) -> bool:
    """As in "with her share"."""
    is_asked = any(word.tag("question") == "what" for word in (site[-3], site[-4]))
    return bool(site[-1].tag("possessive") or site[-1].means("owner")) and not is_asked


def _is_source(site: _Site) -> bool:
    """In "spends $50 of that", which amount it comes out of is lost."""
    counts = site[-2].kind is Kind.NUMBER or (site[-3].kind is Kind.NUMBER and site[-2].entry.unit)
    names_no_kind = not site[1].entry.is_open_noun or site[1].text in WORDS.money_words
    return site[-1].means("of") and bool(counts) and names_no_kind


def _skips_some(site: _Site) -> bool:
    """As in "every sixth candle", but not "every sixth grader"."""
    return site[-1].text in WORDS.recurring and not site[1].text.startswith("grade")


def _may_be_share(site: _Site) -> bool:
    """In "sells a third on Monday" it may be a share or one more."""
    names_a_thing = site[1].entry.is_open_noun or site[1].entry.adjective
    return site[-1].means("indefinite") and not names_a_thing and site[0].text not in WORDS.ordinal_or_unit


def _is_sized_part(site: _Site) -> bool:
    """In "a half day of 4 hours", the 4 hours are already the half."""
    return site[1].entry.is_open_noun and site[2].means("of") and site[3].is_number


def _repeats_event(site: _Site) -> bool:
    """As in "ran 5 miles twice"."""
    following = site[1]
    leads_on = following.tag("preposition") not in ("", "as", "of") or following.tag("conjunction")
    return following.is_punct or bool(leads_on)


def _is_second_recurrence(site: _Site) -> bool:
    """As in "every morning and evening", or "at lunch and dinner each day"."""
    if len([word for word in site.sentence if word.tag("time_noun")]) < 2 or not site.is_beside_number:
        return False
    words = [word for word in site.statement if not word.means("definite")]
    return any(
        first.tag("time_noun") and joiner.means("and") and second.tag("time_noun") and not after.is_number
        for first, joiner, second, after in zip(
            words, words[1:], words[2:], [*words[3:], NOTHING], strict=False
        )
    )


# By the meanings of the class "hidden".
_RULES: dict[str, Callable[[_Site], bool]] = {
    "anywhere": lambda site: True,
    "beside_number": lambda site: site.is_beside_number and not site[-1].is_number,
    "with_money": lambda site: any(_is_money(word) for sentence in site.text for word in sentence),
    "before_amount": _opens_amount,
    "after_amount": _closes_amount,
    "after_number": lambda site: site[-1].kind is Kind.NUMBER,
    "after_counting": lambda site: site.after_counting and site.is_beside_number,
    "hedge": lambda site: site.is_beside_number and not site[1].is_number,
    "before_scale": lambda site: site[1].kind in (Kind.FRACTION, Kind.MULTIPLE, Kind.PERCENT),
    "receivers": _spreads_over_receivers,
    "rank": lambda site: _skips_some(site) and bool(site[1].entry.unit or site[1].tag("time_noun")),
    "coin_or_share": lambda site: (
        site.after_counting
        and site[-1].text in WORDS.before_quarters
        and site[1].text in WORDS.date_prepositions
    ),
    "after_pause": lambda site: site[-1].is_joint or site[-1].text == "(" or site[-1].means("without"),
    "without_number": lambda site: bool(site.statement) and not site.is_beside_number,
    "added": lambda site: site[1].means("definite") or bool(site[1].tag("possessive")),
    "period": lambda site: bool(site[-1].entry.unit) and (site[-2].means("indefinite") or site[-2].is_number),
    "imitation": _stands_beside_the_real,
    "unfilled": _is_unfilled,
    "opening": lambda site: site.at == 0 and site.is_beside_number,
    "alone": lambda site: site[1].is_punct,
    "both": lambda site: _spreads_over_two(site) or _stands_for_two(site),
    "owned": _is_owned_part,
    "source": _is_source,
    "recurrence": _is_second_recurrence,
}
_KIND_RULES: dict[Kind, Callable[[_Site], bool]] = {
    Kind.ORDINAL: lambda site: _skips_some(site) or _may_be_share(site),
    Kind.MULTIPLE: _repeats_event,
    Kind.FRACTION: _is_sized_part,
}


def _check_pairs(words: list[Word]) -> None:
    """What is counted in pairs must not be counted singly too, unless it has no singular, as "jeans"."""
    paired: dict[str, list[int]] = {}
    for at, word in enumerate(words[:-2]):
        if word.tag("group_noun") == "pair" and words[at + 1].means("of"):
            run = words[at + 2 : at + 3 + _MAX_MODIFIERS]
            place = next((i for i, w in enumerate(run) if _ends_nominal(w)), 0)
            if run[place].entry.plural:
                paired.setdefault(run[place].entry.noun, []).append(at + 2 + place)
    for at, word in enumerate(words):
        places = paired.get(word.entry.noun) if word.entry.open and not word.tag("one_object") else None
        if places and at not in places and _is_counted_singly(words, at):
            raise Refusal("unsupported_word", word.span)


def _ends_nominal(word: Word) -> bool:
    return word.entry.plural or not word.entry.open or bool(word.tag("one_object"))


def _is_counted_singly(words: list[Word], at: int) -> bool:
    start = at
    while start and words[start - 1].entry.open and not words[start - 1].entry.verb:
        start -= 1
    before = words[start - 1]
    if before.is_number or before.text in WORDS.counting:
        return words[at].entry.plural or not words[at + 1].entry.is_open_noun if at + 1 < len(words) else True
    rest = words[at + 1 : at + 5]
    return any(
        number.is_number and following.text in WORDS.after_a_share for number, following in pairwise(rest)
    )
