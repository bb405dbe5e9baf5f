"""Tokens joined into set phrases, looked up in the lexicon, and grouped into sentences."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from quod.solver.catalog import Catalog, Measurement
from quod.solver.reading.forms import lemmas, singular
from quod.solver.reading.tokens import Kind, Token, tokenize
from quod.solver.typed import Span

VerbForm = Literal["", "base", "s", "past", "ing"]

_CLOSED = frozenset(
    {"determiner", "pronoun", "possessive", "vague", "same", "rest", "preposition", "conjunction"}
    | {"subordinator", "relative", "auxiliary", "marker", "comparative", "adverb", "particle", "prefix"}
)
_SAME_IN_THE_PAST = frozenset({"put", "cut", "cost", "read", "hit", "set", "split", "quit", "fit", "shed"})
_LONGEST_PHRASE = 4


@dataclass(frozen=True, slots=True)
class Entry:
    """What the lexicon knows of a word, wherever it stands."""

    tags: dict[str, str] = field(default_factory=dict)
    noun: str = ""  # the singular, or the word itself
    plural: bool = False
    verb: str = ""
    form: VerbForm = ""
    nominal: bool = False  # may be a noun
    adjective: bool = False
    adverb: bool = False
    open: bool = False  # not of the closed class
    name: bool = False  # a given name
    unknown: bool = False  # in no list and no table
    unit: Measurement | None = None
    main_verb: bool = False  # read as the verb because nothing else in its clause can be


@dataclass(frozen=True, slots=True)
class Word:
    kind: Kind
    text: str
    span: Span
    entry: Entry
    value: Fraction | None = None
    hyphenated: bool = False

    def tag(self, word_class: str) -> str:
        """The word's meaning in a class, or "" if it is not of that class."""
        return self.entry.tags.get(word_class, "")

    @property
    def is_number(self) -> bool:
        return self.kind not in (Kind.WORD, Kind.PUNCT, Kind.ORDINAL)

    @property
    def is_past(self) -> bool:
        return self.entry.form == "past" or self.text in _SAME_IN_THE_PAST


NOTHING = Word(Kind.PUNCT, "", (0, 0), Entry())


def _verb_form(text: str, lemma: str) -> VerbForm:
    if text == lemma:
        return "base"
    if text.endswith("ing"):
        return "ing"
    return "s" if text.endswith("s") and text != "was" else "past"


def _is_noun(catalog: Catalog, word: str) -> bool:
    return "noun" in lemmas(word) or catalog.is_kind(word) or word in catalog.divisible


@lru_cache(maxsize=65536)
def look_up(catalog: Catalog, text: str) -> Entry:
    known = lemmas(text)
    nouns = known.get("noun") or ((singular(text),) if not known or _is_noun(catalog, singular(text)) else ())
    noun = next((n for n in nouns if catalog.is_kind(n)), nouns[0] if nouns else text)
    if text in catalog.names and "noun" not in known:
        noun = text
    verbs = known.get("verb", ())
    verb = next((v for v in verbs if v in catalog.verbs), verbs[0] if verbs else "")
    tags = dict(catalog.tags.get(text, {}))
    nouns = (text,) if "compound" in tags else nouns
    for lemma, ending in ((noun, "_noun"), (verb, "_verb")):
        tags |= {c: meaning for c, meaning in catalog.tags.get(lemma, {}).items() if c.endswith(ending)}
    unit = catalog.units.get(text) or catalog.units.get(noun)
    plural = noun != text or text in ("people", "feet") or bool(unit and " " in text and text != unit.name)
    noun = unit.name if unit else "person" if text == "people" else catalog.synonyms.get(noun, noun)
    return Entry(
        tags=tags,
        noun=noun,
        plural=plural,
        verb=verb,
        form=_verb_form(text, verb) if verb else "",
        nominal=bool(nouns or unit) or text in catalog.names or catalog.is_kind(text),
        adjective="adj" in known,
        adverb="adv" in known,
        open=not (_CLOSED & tags.keys() or tags.get("question") not in (None, "command")),
        name=text in catalog.names,
        unknown=not known and not tags and not unit and not catalog.is_kind(noun),
        unit=unit,
    )


def _as_noun(word: Word, name: bool) -> Word:
    entry = Entry(noun=word.text, nominal=True, open=True, name=name)
    return Word(word.kind, word.text, word.span, entry)


def _set_phrase(catalog: Catalog, tokens: list[Token], start: int) -> int:
    """How many tokens at `start` form one entry."""
    for length in range(min(_LONGEST_PHRASE + 1, len(tokens) - start), 1, -1):
        text = " ".join(token.text for token in tokens[start : start + length])
        if text in catalog.units or singular(text) in catalog.units:
            return length
        if tags := catalog.tags.get(text):
            following = tokens[start + length] if start + length < len(tokens) else None
            if _stands(catalog, tags, text, following):
                return length
    return 1


def _stands(catalog: Catalog, tags: dict[str, str], text: str, following: Token | None) -> bool:
    """False where the words only look like the phrase: "in all the boxes", "3 more than Ana"."""
    if following is None or following.kind is Kind.PUNCT:
        return "bound" not in tags
    if "bound" in tags:
        return following.value is not None and not text.endswith((" than", " as"))
    if "prefix" in tags and text not in ("an additional", "an extra"):
        return following.kind is not Kind.WORD
    if "adverb" not in tags:
        return True
    after = look_up(catalog, following.text)
    if following.text == "of":
        return False
    if text in ("in all", "after that", "after this", "before that", "at first", "to start"):
        is_noun = after.open and after.nominal and not after.name and not after.verb
        determined = following.text == "the" or "possessive" in after.tags or following.kind is Kind.NUMBER
        return not (is_noun or (determined and text in ("in all", "to start")))
    return True


def _words(catalog: Catalog, tokens: list[Token]) -> list[Word]:
    words = []
    index = 0
    while index < len(tokens):
        first = tokens[index]
        length = _set_phrase(catalog, tokens, index)
        if length == 1:
            entry = look_up(catalog, first.text) if first.kind is Kind.WORD else NOTHING.entry
            words.append(Word(first.kind, first.text, first.span, entry, first.value, first.hyphenated))
        else:
            text = " ".join(token.text for token in tokens[index : index + length])
            span = (first.span[0], tokens[index + length - 1].span[1])
            words.append(Word(Kind.WORD, text, span, look_up(catalog, text)))
        index += length
    words = _with_names(catalog, words)
    for index, word in enumerate(words):
        if word.text == "'s" and words[index - 1].text in ("what", "it", "there", "that", "he", "she"):
            words[index] = Word(word.kind, "is", word.span, look_up(catalog, "is"))
    return [split for index in range(len(words)) for split in _occasions(catalog, words, index)]


def _with_names(catalog: Catalog, words: list[Word]) -> list[Word]:
    """A bare word that opens a clause and takes a singular verb is a name, wherever else it stands."""
    names = set()
    for before, word, after in zip([NOTHING, *words], words, words[1:], strict=False):
        entry = word.entry
        opens = before.kind is Kind.PUNCT or before.text in (
            "if",
            "and",
            "while",
            "but",
            "than",
            "as",
            "then",
        )
        is_singular = after.text in ("is", "has", "was", "'s", "does") or (
            entry.unknown and after.entry.form == "s" and not after.entry.nominal
        )
        acts = is_singular or (
            not entry.plural
            and after.entry.verb in catalog.verbs
            and after.entry.form in ("s", "past")
            and ((after.entry.form == "past" and not after.entry.adjective) or not after.entry.nominal)
        )
        is_bare = (
            entry.open
            and not entry.tags
            and not entry.unit
            and entry.noun not in catalog.mass
            and (entry.unknown or (entry.nominal and not entry.plural and entry.form != "ing"))
        )
        is_thing = catalog.is_kind(entry.noun) and "person" not in catalog.ancestors(entry.noun)
        if (
            opens
            and acts
            and is_bare
            and not entry.name
            and not is_thing
            and word.kind is Kind.WORD
            and not catalog.has_rivals(word.text)
            and before.text != "and"
        ):
            names.add(word.text)
    determined = {
        word.text
        for before, word in pairwise(words)
        if before.tag("determiner") or before.is_number or before.text == "of"
    }
    return [_as_noun(word, name=True) if word.text in names - determined else word for word in words]


def _occasions(catalog: Catalog, words: list[Word], index: int) -> list[Word]:
    """ "twice a day" is "2 times a day"."""
    word = words[index]
    following = words[index + 1].text if index + 1 < len(words) else ""
    if word.text in ("once", "twice", "thrice") and following in (
        "a",
        "an",
        "per",
        "each",
        "every",
        "daily",
        "weekly",
    ):
        number = Word(Kind.NUMBER, word.text, word.span, NOTHING.entry, word.value or Fraction(1))
        return [number, Word(Kind.WORD, "times", word.span, look_up(catalog, "times"))]
    return [_in_context(words, index)]


def _in_context(words: list[Word], index: int) -> Word:
    """A closed-class word that its neighbours show to be a noun: "a can of", "Will has", "class A"."""
    word = words[index]
    before = words[index - 1] if index else NOTHING
    after = words[index + 1] if index + 1 < len(words) else NOTHING
    determined = before.tag("determiner") in ("indefinite", "definite", "each") or before.text == "per"
    if word.text == "can" and (after.text == "of" or (determined and after.entry.form != "base")):
        return _as_noun(word, name=False)
    if word.text == "may" and (
        before.entry.open
        and not before.entry.plural
        and (after.kind is Kind.PUNCT or (after.tag("auxiliary") == "have" and after.text != "have"))
    ):
        return _as_noun(word, name=True)
    if (
        word.entry.name
        and word.entry.unit
        and not (
            determined
            or before.is_number
            or word.entry.plural
            or before.tag("question")
            or before.text in ("how many", "in", "one")
        )
    ):
        return _as_noun(word, name=True)
    if word.text in ("will", "may"):
        acts = after.entry.form in ("s", "past") and not (after.entry.name or after.entry.plural)
        leads = before.kind is Kind.PUNCT and after.entry.form in ("s", "past")
        if (
            (acts and before.kind is not Kind.WORD)
            or leads
            or after.text in ("'s", "and")
            or before.tag("preposition")
            or before.tag("auxiliary")
            or before.text in ("than", "gave")
            or (before.tag("subordinator") and after.entry.verb)
        ):
            if word.text == "may" and before.tag("preposition") in ("at", "during", "by"):
                return Word(word.kind, "may", word.span, Entry({"time_noun": "month"}, "may", open=True))
            return _as_noun(word, name=True)
    if word.text == "a" and before.entry.open and before.entry.nominal and not before.entry.plural:
        opens = index < 2 or words[index - 2].kind is Kind.PUNCT or not words[index - 2].entry.open
        finite = opens and (before.text, "b") in pairwise(other.text for other in words)
        if after.kind is Kind.PUNCT or after.text in ("and", "than") or after.tag("auxiliary") or finite:
            return _as_noun(word, name=True)
    is_counted = word.entry.form == "s" and (
        (before.kind is Kind.NUMBER and before.value != 1)
        or before.text in ("many", "how many", "more", "fewer", "the", "of")
    )
    if (
        word.entry.open
        and not word.entry.nominal
        and (is_counted or (word.entry.form == "base" and determined and not word.entry.adjective))
    ):
        return replace(word, entry=replace(word.entry, nominal=True, noun=word.entry.verb, plural=is_counted))
    is_label = (
        before.tag("label_noun")
        and not before.entry.plural
        and not (index > 1 and words[index - 2].tag("determiner"))
    )
    if (
        word.kind is Kind.NUMBER
        and word.text.isdigit()
        and is_label
        and (
            after.kind is Kind.PUNCT
            or after.tag("auxiliary")
            or (after.entry.verb and not after.entry.plural and not after.entry.adjective)
        )
        and before.text != "number"
    ) or (word.kind is Kind.NUMBER and before.text == "number" and after.tag("auxiliary") == "have"):
        return Word(
            Kind.WORD,
            word.text,
            word.span,
            Entry({"label": "label"}, word.text, nominal=True, open=True, name=True),
        )
    if (
        word.text == "quarter"
        and before.text == "a"
        and (after.tag("auxiliary") or (after.entry.form == "base" and not after.entry.nominal))
        and after.text not in ("is", "was")
    ):
        return Word(Kind.UNREADABLE, word.text, word.span, NOTHING.entry)  # "a quarter have": no coin
    if word.text in ("an additional", "an extra") and not after.is_number:
        return Word(word.kind, word.text, word.span, Entry({"determiner": "another"}))
    if word.text in ("home", "back", "inside", "outside", "left", "past") and (
        before.text == "the"
        or ((before.tag("possessive") or before.text == "'s") and word.text in ("home", "back"))
    ):
        return _as_noun(word, name=False)
    return word


def sentences(catalog: Catalog, text: str) -> list[list[Word]]:
    """Each sentence ends with its own stop, if it has one."""
    found: list[list[Word]] = [[]]
    for word in _words(catalog, tokenize(text)):
        if found[-1] or word.kind is not Kind.PUNCT:
            found[-1].append(word)
        if found[-1] and word.kind is Kind.PUNCT and word.text in ".?!":
            found.append([])
    return [sentence for sentence in found if sentence]
