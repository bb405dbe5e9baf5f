"""Words put right before a parse, and after it where it leaves a gap."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.nominals import is_finite
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.words.entries import NOTHING, Entry, Word, implied_word
from quod.solver.text.forms import Part, lemmas
from quod.solver.text.tokens import Kind
from quod.solver.typed import Span

_CONNECTIVES = [connective.split() for connective in WORDS.connectives]
_MOST_TRIALS = 40  # each parses the sentence again; a gap that remains is refused later
_OPENS_SUBJECT = frozenset({"determiner", "possessive", "pronoun", "rest"})

Parse = Callable[[list[Word]], list[Clause]]
_LONGEST_ARTICLE = 3  # letters


def without_asides(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    texts = {word.text for word in words}
    for signs, mended in _MENDS:
        if not signs.isdisjoint(texts):
            words = mended(lexicon, words)
    return words


def _find(words: list[Word], texts: tuple[str, ...]) -> int | None:
    starts = [at for at, word in enumerate(words) if word.text == texts[0]]
    return next((at for at in starts if tuple(w.text for w in words[at : at + len(texts)]) == texts), None)


def _drop_connective(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """As in "Bo, on the other hand, has"."""
    before_commas = {word.text for word, following in pairwise(words) if following.text == ","}
    for texts in [texts for texts in _CONNECTIVES if texts[-1] in before_commas]:
        start = _find(words, (*texts, ","))
        if start is None or (start and words[start - 1].text != ","):
            continue
        rest = words[start + len(texts) + 1 :]
        if rest and (start == 0 or is_finite(rest[0]) or rest[0].tag("adverb")):
            return [*words[: max(start - 1, 0)], *rest]
    return words


def _drop_hiring(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """Reads "Renting a kayak costs $12" as "A kayak costs $12"."""
    is_priced = words[0].text in WORDS.hiring and any(word.text in WORDS.forms_of_cost for word in words[2:6])
    return words[1:] if is_priced else words


def _let_go(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """Reads "let 2 go." as "released 2."."""
    at = next((at for at, word in enumerate(words[:-3]) if word.text in WORDS.letting), None)
    go = next(go for go, word in enumerate(words) if word.text in WORDS.letting_go)
    if at is None or not (at < go < len(words) - 1 and words[at + 1].is_number):
        return words
    if not (words[go + 1].is_punct or words[go + 1].means("and")):
        return words
    entry = replace(words[at].entry, verb=WORDS.releasing.first, tags={})
    return [*words[:at], words[at].read_as(entry), *words[at + 1 : go], *words[go + 1 :]]


def _with_of(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """Reads "12 of which are pines" as "12 of them are pines", and "pence change" as "pence of change"."""
    for at, word in enumerate(words[2:], 2):
        is_part = words[at - 1].means("of") and words[at - 2].is_number and words[at - 3].is_joint
        if is_part and word.tag("relative") and not word.tag("determiner"):
            return [*words[:at], implied_word(lexicon, WORDS.them.first, word.span), *words[at + 1 :]]
        if word.text in WORDS.change_nouns and words[at - 1].entry.unit and words[at - 2].tag("question"):
            return [*words[:at], implied_word(lexicon, WORDS.partitives.first, word.span), *words[at:]]
    return words


def _spell_out_sorts(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """Reads "12 pens, 5 red and the rest blue" as "12 pens; 5 are red and the rest are blue"."""
    for start in range(3, len(words) - 5):
        is_counted = words[start - 2].is_number and words[start - 1].entry.plural
        if words[start].text not in (",", ":") or not is_counted:
            continue
        items = words[start + 1 : -1]
        sorts = [i for i, word in enumerate(items) if word.entry.open]
        has_colon = words[start].text == ":"
        is_list = all(word.is_joint or _is_share(word) or word.entry.open for word in items)
        are_sorts = all(
            i and _is_share(items[i - 1]) and (items[i].entry.adjective or has_colon) for i in sorts
        )
        if is_list and len(sorts) > 1 and are_sorts and not words[start - 3].entry.adjective:
            for i in reversed(sorts):
                items.insert(i, implied_word(lexicon, WORDS.finite_be.first, (items[i].span[0],) * 2))
            return [*words[: start + 1], *items, words[-1]]
    return words


def _spell_out_relative(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """Puts "that is" into "3 goals worth 2 points each" and "a rope 9 feet long is cut"."""
    for at in reversed(range(1, len(words) - 1)):
        noun = words[at - 1].entry
        is_worth = words[at].text in WORDS.valuing and words[at + 1].is_number
        if noun.is_open_noun and not noun.unit and (is_worth or _sizes_the_subject(words, at)):
            implied = (WORDS.thing_relatives.first, WORDS.finite_be.first)
            words = [
                *words[:at],
                *(implied_word(lexicon, w, (words[at].span[0],) * 2) for w in implied),
                *words[at:],
            ]
    return words


def _sizes_the_subject(words: list[Word], at: int) -> bool:
    if len(words) < at + 5 or words[0].text not in WORDS.articles or any(map(is_finite, words[1 : at - 1])):
        return False
    number, unit, aspect, verb = words[at : at + 4]
    return bool(
        number.is_number and unit.entry.unit and aspect.tag("aspect") and verb.text in WORDS.finite_be
    )


def _close_up_occasions(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """The comma of "eats 4 oats, twice a day" parts no items of a list."""
    rates = zip(words, words[2:], words[3:], strict=False)
    commas = [
        c
        for c, times, per in rates
        if c.text == "," and times.means("times") and per.text in WORDS.rate_openers
    ]
    return [word for word in words if word not in commas]


def _is_share(word: Word) -> bool:
    return word.is_number or bool(word.tag("rest"))


def _close_able(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """In "was Bo able to", the "able" is no part of the subject."""
    return [w.read_as(replace(w.entry, open=False)) if w.text in WORDS.able_words else w for w in words]


def _mend_than(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """A common slip: "3 more pens that Bo." and "3 more then Bo."."""
    if len(words) < 6 or words[-3].text not in WORDS.slips_for_than or not words[-1].is_punct:
        return words
    compares = any(word.tag("comparative") for word in words[-6:-3])
    if not compares or not words[-2].entry.name:
        return words
    return [*words[:-3], implied_word(lexicon, WORDS.comparing_joints.first, words[-3].span), *words[-2:]]


_PAUSES = frozenset(",:")
# Each with the words of which a sentence must have one.
_MENDS = (
    (_PAUSES, _drop_connective),
    (WORDS.hiring, _drop_hiring),
    (WORDS.able_words, _close_able),
    (WORDS.who | WORDS.change_nouns, _with_of),
    (_PAUSES, _spell_out_sorts),
    (WORDS.valuing | WORDS.extents, _spell_out_relative),
    (_PAUSES, _close_up_occasions),
    (WORDS.letting_go, _let_go),
    (WORDS.slips_for_than, _mend_than),
)


def best_parse(parse: Parse, words: list[Word]) -> tuple[list[Word], list[Clause]]:
    best = parse(words)
    faults, trials = _faults(best), 0
    for repair in (_other_roles, _with_comma):
        if not faults:
            break
        for word in words[::-1] if repair is _other_roles else sorted(words, key=_is_common_word):
            if not any(start <= word.span[0] < end for start, end in faults):
                continue
            for trial in repair(words, words.index(word)):
                trials += 1
                if trials > _MOST_TRIALS:
                    return words, best
                clauses = parse(trial)
                left = _faults(clauses)
                if len(left) < len(faults) and (repair is _other_roles or not left):
                    words, best, faults = trial, clauses, left
                    break
    return words, best


def _is_common_word(word: Word) -> bool:
    return word.entry.open and not word.entry.name


def is_implied_comma(word: Word) -> bool:
    return word.text == "," and word.span[0] == word.span[1]


def _other_roles(words: list[Word], index: int) -> Iterator[list[Word]]:
    word = words[index]
    for entry in _other_entries(
        word, is_last=any(later.text == "?" for later in words[index + 1 : index + 3])
    ):
        yield [*words[:index], word.read_as(entry), *words[index + 1 :]]


def _other_entries(word: Word, is_last: bool) -> list[Entry]:
    entry = word.entry
    if not (entry.open and entry.verb):
        return []
    as_noun = replace(entry, verb="", form="", nominal=True, plural=entry.form == "s")
    as_verb = replace(entry, nominal=False, adjective=False, name=False, main_verb=True)
    if entry.form == "base" and is_last:
        return [as_verb, as_noun]
    return [as_noun] if entry.form == "ing" else [as_noun, as_verb]


def _with_comma(words: list[Word], index: int) -> Iterator[list[Word]]:
    """Before what may be a subject: "At the shop tea was $3", "6 are blue the rest are green"."""
    word, before = words[index], words[index - 1]
    may_open = word.is_number or word.entry.open or _OPENS_SUBJECT & word.entry.tags.keys()
    may_close = before.entry.open or before.tag("pronoun")
    if index > 1 and may_open and may_close:
        comma = Word(Kind.PUNCT, ",", (word.span[0], word.span[0]), NOTHING.entry)
        yield [*words[:index], comma, *words[index:]]


def _faults(clauses: list[Clause]) -> list[Span]:
    """The clauses that lack a verb, and one more for each word that is left loose or out of place."""
    faults = []
    for clause in clauses:
        for part in (clause, *clause.dependents, *filter(None, [clause.than])):
            faults += [clause.span for word in part.loose if not word.entry.open or _is_past_verb(word)]
            faults += [clause.span] * _misplaced(part)
        # "pens in all?"
        is_terse = clause.question and clause.adverbs & {"total", "left"} and not clause.objects
        if not clause.verb and (clause.subject or clause.objects) and not is_terse:
            faults.append(clause.span)
    return faults


def _misplaced(clause: Clause) -> int:
    is_headless = clause.subject is not None and _is_bare_article(clause.subject)
    hides_verb = clause.question and clause.verb in WORDS.pro_verbs and _ends_in_bare_verb(clause.subject)
    is_headless = is_headless or any(map(_is_bare_article, clause.objects))
    return is_headless + hides_verb + (len(clause.objects) > 2) + sum(map(_ends_in_verb, clause.objects[:-1]))


def _ends_in_bare_verb(subject: Phrase | None) -> bool:
    """As in "did the three find?"."""
    return subject is not None and subject.members[-1].head.entry.form == "base"


def _is_bare_article(phrase: Phrase) -> bool:
    has_body = phrase.words or phrase.amount or phrase.pronoun or phrase.of
    is_short = phrase.span[1] - phrase.span[0] <= _LONGEST_ARTICLE
    return phrase.determiner in ("definite", "indefinite") and is_short and not has_body


def _ends_in_verb(phrase: Phrase) -> bool:
    """As the "gives" of "and her aunt gives her 3", taken for a noun."""
    last = phrase.members[-1]
    head = (last.of or last).head
    entry = head.entry
    is_lone = len(last.words) == 1 and not (last.determiner or last.owner or last.amount)
    return _is_past_verb(head) or (entry.form == "s" and (is_lone or len(last.words) > 1) and not last.amount)


def _is_past_verb(word: Word) -> bool:
    verbs = lemmas(word.text, Part.VERB)
    is_inflected = bool(verbs) and word.text not in verbs and not word.text.endswith(("s", "ing"))
    return is_inflected and not lemmas(word.text, Part.NOUN) and word.entry.open and not word.entry.name


def hides_a_clause(clause: Clause) -> bool:
    """No verb takes three objects, or a verb for its first."""
    if len(clause.objects) != 2:
        return len(clause.objects) > 2
    first = clause.objects[0]
    ends_in_cost = len(first.words) > 1 and first.head.text in WORDS.verbs_like_nouns
    return ends_in_cost or _is_past_verb(first.head) or any(map(_is_past_verb, clause.loose))
