"""Which clauses tell what happened. One that hangs on a verb such as "forgot" or "dreams" does not."""

from itertools import pairwise

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Mood
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.words.entries import Word

_UNSURE: Mood = "may"
_OPENS_SENTENCE = ("", "and", "but", "so", "relative")
_PERSONAL = ("he", "she", "i", "we")


def dependent_mood(lexicon: Lexicon, host: Clause, opener: Word, verb: Word) -> Mood:
    """The mood of "to buy 3" or "buying 3". `opener` is the word before that verb."""
    is_infinitive = verb.entry.form != "ing"
    if opener.text in WORDS.undone_after or (
        host.verb in WORDS.ceasing and not is_infinitive and not host.objects
    ):
        return _UNSURE
    if host.verb in WORDS.requirement_verbs and host.objects and not host.counts_an_object:
        return host.mood or "need"
    if any(word.text in WORDS.ability_words for word in host.traits):
        return "can"
    if _is_intention(lexicon, host, is_infinitive):
        return "wish"
    phrases = [*host.objects, *(adjunct.phrase for adjunct in host.adjuncts)]
    if not host.verb or host.question or any(p.amount and p.amount.kind != "vague" for p in phrases):
        explains = (
            host.verb in WORDS.possessing and bool(opener.tag("preposition")) and not opener.means("for")
        )
        return _UNSURE if explains and not is_infinitive else ""
    last = max(phrases, key=lambda phrase: phrase.span, default=None)
    if last and last.span[1] >= opener.span[0] - 1 and _is_other_actor(lexicon, host, last):
        return _UNSURE
    return _UNSURE if not host.adjuncts and _leaves_open(lexicon, host, is_infinitive) else ""


def _aim(lexicon: Lexicon, host: Clause) -> str:
    return lexicon.tags.get(host.verb.split(" ")[0], {}).get("aim_verb", "")


def _is_intention(lexicon: Lexicon, host: Clause, is_infinitive: bool) -> bool:
    if any(adjunct.role == "about" and adjunct.phrase.pronoun == "gap" for adjunct in host.adjuncts):
        return True  # "is about to"
    if lexicon.tags.get(host.verb, {}).get("lead_verb") == "wish" and not host.objects:
        return True
    prepares = is_infinitive and _aim(lexicon, host) == "prepared" and not host.counts_an_object
    return prepares or _aim(lexicon, host) == "planned" or any(word.tag("readiness") for word in host.traits)


def _is_other_actor(lexicon: Lexicon, host: Clause, phrase: Phrase) -> bool:
    """As in "pays Bo to make 3" and "sits by a boy selling 3"."""
    if "there" in host.adverbs or host.verb in WORDS.actorless_verbs:
        return False
    head = phrase.head.entry
    is_person = (
        (head.name and not phrase.determiner) or phrase.pronoun in _PERSONAL or lexicon.is_person(head.noun)
    )
    return is_person and (phrase in host.objects or phrase.determiner == "indefinite")


def _leaves_open(lexicon: Lexicon, host: Clause, is_infinitive: bool) -> bool:
    """As in "forgot to", "used to", "is unable to" and "has a chance to"."""
    if host.objects:
        return is_infinitive and host.verb in WORDS.possessing
    if host.verb in WORDS.being:
        return bool(host.traits)
    if host.verb in WORDS.using:
        return not host.passive and host.tense == "past" and host.link != "relative"
    return host.verb not in lexicon.verbs and _aim(lexicon, host) != "done"


def _doubt_thwarted(clauses: list[Clause]) -> None:
    """In "went to buy 3 hats, but bought 2 caps", no hats were bought."""
    for host, clause in pairwise(clauses):
        if clause.link == "but" and not host.counts_an_object:
            for aim in host.dependents:
                aim.mood = aim.mood or ("" if aim.progressive or aim.passive else _UNSURE)


def _doubt_suppositions(clauses: list[Clause], words: list[Word]) -> None:
    """In "If she lost 3 she would be sad", nothing is lost."""
    would = next((word for word in words if word.text in WORDS.counterfactuals), None)
    if would is None or any(clause.question for clause in clauses):
        return
    if not any(word.is_number and word.span > would.span for word in words):
        for clause in clauses:
            clause.mood = _UNSURE if clause.link == "if" else clause.mood


def doubt_sentence(lexicon: Lexicon, clauses: list[Clause], joined: set[Clause], words: list[Word]) -> None:
    """Marks the clauses whose amounts cannot be relied on as they stand."""
    _doubt_complements(lexicon, clauses, joined)
    _doubt_thwarted(clauses)
    _doubt_suppositions(clauses, words)


def _doubt_complements(lexicon: Lexicon, clauses: list[Clause], joined: set[Clause]) -> None:
    """`joined` are the clauses that follow the one before them with neither a stop nor a conjunction."""
    is_doubted = False
    for host, clause in pairwise(clauses):
        if clause in joined and _takes_complement(host):
            is_doubted = not _vouches(lexicon, host)
        elif clause.link not in ("and", "gapped"):
            is_doubted = False
        if is_doubted and not clause.question:
            clause.mood = _UNSURE


def _takes_complement(host: Clause) -> bool:
    return (
        bool(host.verb)
        and host.link in _OPENS_SENTENCE
        and not (host.objects or host.adjuncts or host.dependents)
    )


def _vouches(lexicon: Lexicon, host: Clause) -> bool:
    # "was afraid"
    is_feeling = host.verb in WORDS.being and host.traits and not (host.subject and host.subject.amount)
    if "not" in host.adverbs or is_feeling:
        return False
    is_report = "report_verb" in lexicon.tags.get(host.verb.split(" ")[0], {})
    return (
        is_report
        or host.verb in WORDS.vouching_verbs
        or (host.verb in lexicon.verbs and host.verb not in WORDS.desiring)
    )
