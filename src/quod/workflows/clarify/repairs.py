"""Small changes of wording that might let a refused problem be read, each as a question for the person.

None is trusted: one is offered only if the solver then answers, and assumed only if the person agrees to it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.outside.facts import rewording
from quod.solver.outside.wording import Wording, overlaps
from quod.solver.text import Inflection, Kind, Part, Token, forms
from quod.solver.typed import Span

# No amount is the same without one of these.
_NEVER_IDLE = {"not", "no", "never", "each", "every", "per", "than", "more", "less", "fewer", "times", "how"}
_NEVER_IDLE |= {"what", "rest", "remaining", "same", "some", "another", "other", "all", "as"}
_OPENS_A_PHRASE = {"preposition", "conjunction", "subordinator", "relative"}
_GRAMMAR = _OPENS_A_PHRASE | {"determiner", "pronoun", "possessive", "auxiliary"}
_CHANGES = {"adds to it": ("gets", "arrive"), "takes from it": ("loses", "leave")}
_NARROWS = ("than", "each", "now", "do", "does", "did")  # the question is about more than the things
_PLAIN_QUESTIONS = {"what is left": "are left", "the total": "are there in all"}


@dataclass(frozen=True, slots=True)
class Repair:
    question: str
    options: tuple[tuple[str, str], ...]  # a reply, and the assumption that it makes


def replaced(wording: Wording, span: Span, words: str) -> str:
    """The assumption that puts other words there. It quotes the sentence, since a word alone may recur."""
    text, (start, end) = wording.text, wording.sentence_of(span)
    changed = " ".join((text[start : span[0]] + words + text[span[1] : end]).split())
    for mark in ".,?!":
        changed = changed.replace(f" {mark} ", f"{mark} ").replace(f",{mark}", mark)
    return rewording(wording[start, end], changed.lstrip(", ") if any(map(str.isalnum, changed)) else "")


def repairs(wording: Wording, code: str, blamed: Span) -> Iterator[Repair]:
    """The likeliest first."""
    if code in _BY_CODE:
        yield from _BY_CODE[code](wording, blamed)
    yield from _pronouns(wording)
    yield from _other_names(wording, blamed)
    yield from _idle_words(wording, blamed)
    yield from _plain_questions(wording)


def _yes(question: str, assumption: str) -> Repair:
    return Repair(question, (("yes", assumption),))


def _is_open(wording: Wording, token: Token, part: Part) -> bool:
    is_listed = token.text in lexicon_of(wording.catalog).tags
    return token.kind is Kind.WORD and not is_listed and any(form.part is part for form in forms(token.text))


def counted(wording: Wording, span: Span | None = None) -> list[Token]:
    """The first plural after each number and after "how many"."""
    tokens = wording.within(span) if span else wording.tokens
    phrases = (wording.noun_phrase(t.span[1]) for t in tokens if t.value is not None or t.text == "many")
    plurals = (next((t for t in phrase if wording.noun(t.text) != t.text), None) for phrase in phrases)
    return [token for token in plurals if token and wording.noun(token.text) not in wording.catalog.units]


def _directions(wording: Wording, blamed: Span) -> Iterator[Repair]:
    tokens = wording.within(blamed)
    number = next((token for token in tokens if token.value is not None), None)
    for verb in (token for token in tokens if number and _is_open(wording, token, Part.VERB)):
        is_subject = bool(number and number.span < verb.span)
        options = tuple(
            (reply, replaced(wording, verb.span, verbs[is_subject])) for reply, verbs in _CHANGES.items()
        )
        question = f"Does “{wording[blamed]}” add to the amount that is asked about, or take from it?"
        yield Repair(question, options)


def _times(wording: Wording, blamed: Span) -> Iterator[Repair]:
    start, end = wording.sentence_of(blamed)
    times = {"at the start": "At first,", "at the end": "Now"}
    options = tuple((reply, replaced(wording, (start, start), f"{words} ")) for reply, words in times.items())
    yield Repair(f"Does “{wording[start, end]}” hold at the start, or at the end?", options)


def _one_question(wording: Wording, blamed: Span) -> Iterator[Repair]:
    asking = [span for span in wording.sentences if wording[span].endswith("?")]
    if len(asking) == 2 and overlaps(asking[1], blamed):
        options = (
            ("the first", replaced(wording, asking[1], "")),
            ("the second", replaced(wording, asking[0], "")),
        )
        yield Repair("Which question should be answered?", options)


def _references(wording: Wording, blamed: Span) -> Iterator[Repair]:
    _, end = sentence = wording.sentence_of(blamed)
    if all(token.text != "than" for token in wording.within(sentence)):
        options = tuple(
            (name, replaced(wording, (end - 1, end - 1), f" than {name}")) for name in _names(wording)
        )
        yield Repair(f"With whom does “{wording[sentence]}” compare?", options)


def _pronouns(wording: Wording) -> Iterator[Repair]:
    names = _names(wording)
    for token in wording.tokens if len(names) > 1 else ():
        if token.text in ("he", "she"):
            options = tuple((name, replaced(wording, token.span, name)) for name in names)
            yield Repair(f"Who is “{token.text}” in “{wording[wording.sentence_of(token.span)]}”?", options)


def _names(wording: Wording) -> list[str]:
    known = lexicon_of(wording.catalog).names
    return list(
        dict.fromkeys(wording[t.span] for t in wording.tokens if t.text in known and not forms(t.text))
    )


def _missing_nouns(wording: Wording, blamed: Span) -> Iterator[Repair]:
    nouns = dict.fromkeys(token.text for token in counted(wording))
    for number in (token for token in wording.within(blamed) if token.value is not None):
        said = wording[number.span]
        options = tuple((noun, replaced(wording, number.span, f"{said} {noun}")) for noun in nouns)
        yield Repair(f"What does the {said} in “{wording[wording.sentence_of(blamed)]}” count?", options)


def _separate_groups(wording: Wording, blamed: Span) -> Iterator[Repair]:
    for number in (token for token in wording.within(blamed) if token.kind is Kind.NUMBER):
        question = f"Are “{wording[blamed]}” further ones, on top of those counted before?"
        yield _yes(question, replaced(wording, number.span, f"{wording[number.span]} more"))


def _other_names(wording: Wording, blamed: Span) -> Iterator[Repair]:
    """The story and the question may name one thing, or one action, in two ways."""
    if (question := wording.question) is None:
        return
    story = [token for token in wording.tokens if token.span[1] <= question[0]]
    told = dict.fromkeys(token.text for token in counted(wording, (0, question[0])))
    suspects = [*counted(wording, question), *counted(wording, blamed)]
    for noun in dict.fromkeys(suspects):
        others = dict.fromkeys((*told, *(token.text for token in counted(wording, question))))
        for other in (other for other in others if other != noun.text):
            asking = f"In “{wording[wording.sentence_of(noun.span)]}”, does “{noun.text}” mean the {other}?"
            yield _yes(asking, replaced(wording, noun.span, other))
    actions = dict.fromkeys(
        form.lemma
        for token, after in pairwise(story)
        if after.value is not None and _is_open(wording, token, Part.VERB)
        for form in forms(token.text)
        if form.part is Part.VERB
    )
    for verb in reversed(wording.within(question)):
        if _is_open(wording, verb, Part.VERB) and any(
            f.inflection is Inflection.BASE for f in forms(verb.text)
        ):
            for action in (action for action in actions if action != verb.text):
                asking = f"In the question, does “{verb.text}” come to the same as “{action}”?"
                yield _yes(asking, replaced(wording, verb.span, action))


def _idle_words(wording: Wording, blamed: Span) -> Iterator[Repair]:
    """Words without a number that may be only scenery, those nearest the fault first."""
    sentences = [span for span in wording.sentences if span != wording.question]
    pieces = [*sentences, *(piece for span in wording.sentences for piece in _phrases(wording, span))]
    pieces += [token.span for token in wording.within(blamed) if _may_be_idle(wording, token)]
    fault = wording.sentence_of(blamed)
    for piece in sorted(
        dict.fromkeys(pieces), key=lambda p: (not overlaps(p, blamed), not overlaps(p, fault))
    ):
        tokens = wording.within(piece)
        is_idle = all(t.kind in (Kind.WORD, Kind.PUNCT) and t.text not in _NEVER_IDLE for t in tokens)
        if is_idle and any(token.kind is Kind.WORD for token in tokens):
            sentence, words = wording[wording.sentence_of(piece)], wording[piece].strip(", ")
            where = "" if words == sentence else f" in “{sentence}”"
            question = f"Is the problem the same without “{words}”{where.replace(' in ', ', in ', 1)}?"
            yield _yes(question, replaced(wording, piece, " "))


def _may_be_idle(wording: Wording, token: Token) -> bool:
    """A word of the story that says nothing of grammar or units. The question has no idle word."""
    is_asked = wording.question is not None and overlaps(token.span, wording.question)
    is_grammar = _GRAMMAR & lexicon_of(wording.catalog).tags.get(token.text, {}).keys()
    return not is_asked and not is_grammar and token.text not in wording.catalog.units


def _phrases(wording: Wording, sentence: Span) -> Iterator[Span]:
    """From each comma or joining word to each later one."""
    tokens, tags = wording.within(sentence), lexicon_of(wording.catalog).tags
    cuts = [t for t in tokens if t.kind is Kind.PUNCT or _OPENS_A_PHRASE & tags.get(t.text, {}).keys()]
    for at, first in enumerate(cuts):
        if first.text == ",":
            yield sentence[0], first.span[1]
        for last in cuts[at + 1 :]:
            yield first.span[0], last.span[1] if first.text == last.text == "," else last.span[0]


def _plain_questions(wording: Wording) -> Iterator[Repair]:
    question = wording.question
    asking = next(wording.phrases("question", question), None) if question else None
    if question is None or asking is None:
        return
    span = asking[0], question[1]
    if any(token.value is not None or token.text in _NARROWS for token in wording.within(span)):
        return
    for noun in counted(wording, span)[:1]:
        options = tuple(
            (reply, replaced(wording, span, f"How many {noun.text} {ending}?"))
            for reply, ending in _PLAIN_QUESTIONS.items()
        )
        for reply, assumption in options:
            yield _yes(f"Does “{wording[span]}” ask for {reply} of the {noun.text}?", assumption)


_BY_CODE = {
    "verb_unknown": _directions,
    "noun_missing": _missing_nouns,
    "parts_may_overlap": _separate_groups,
    "unclear_match": _separate_groups,
    "order_unclear": _times,
    "two_questions": _one_question,
    "reference_missing": _references,
}
