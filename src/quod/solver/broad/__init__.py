"""The broad reader: it links each number's description to the question's. `read` is its one entry."""

from dataclasses import replace

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.broad.linking.framing.frame import typed_input
from quod.solver.broad.linking.linker import link
from quod.solver.broad.reading.clauses.parser import Parser
from quod.solver.broad.reading.referents.choices import Choice, Choices
from quod.solver.broad.reading.story.reader import read_story
from quod.solver.broad.reading.words.entries import Word
from quod.solver.broad.reading.words.screening import MAX_READINGS, screen
from quod.solver.broad.reading.words.sentences import sentences
from quod.solver.catalog import Catalog
from quod.solver.derive import derive
from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.text import sentences as tokenized
from quod.solver.typed import Span, TypedInput

# A rival that fails in one of these ways is false to the text, so it is no rival.
_IMPOSSIBLE = frozenset({"contradiction", "negative_quantity", "target_unlinked"})
# A story that is refused in one of these ways is no exercise either.
_FINAL = frozenset({"contradiction", "empty_text", "limit_exceeded", "two_questions"})


@record
class Reading:
    """One way to settle the text's open points. It has a derivation, or else the refusal that stopped it.

    It has both if its only fault is `number_unused`: another part of the problem may need those numerals.
    """

    choices: tuple[Choice, ...] = ()
    typed: TypedInput | None = None
    derivation: Derivation | None = None
    assumptions: tuple[tuple[str, Span], ...] = ()
    refusal: Refusal | None = None

    @property
    def is_possible(self) -> bool:
        return self.refusal is None or self.refusal.code not in _IMPOSSIBLE


def read(text: str, catalog: Catalog) -> Reading:
    story = _read_as_a_story(text, catalog)
    if not _is_unsettled(story, text):
        return story
    from quod.solver.broad.exercises import read_exercise  # a plain story starts sooner without it

    if found := read_exercise(lexicon_of(catalog), text):
        typed, derivation = found
        return Reading((), typed, derivation, tuple((code, (0, len(text))) for code in typed.assumptions))
    return story


def _is_unsettled(story: Reading, text: str) -> bool:
    """It was refused, or it lost a numeral and so will be."""
    if story.refusal or not story.typed:
        return not (story.refusal and story.refusal.code in _FINAL)
    spans = [span for given in story.typed.givens for span in given.spans]
    spans += [aside.span for aside in story.typed.set_aside]
    numerals = (t.span[0] for sentence in tokenized(text) for t in sentence.tokens if t.value is not None)
    return not all(any(start <= at < end for start, end in spans) for at in numerals)


def _read_as_a_story(text: str, catalog: Catalog) -> Reading:
    parser = Parser(lexicon_of(catalog))
    try:
        words = sentences(parser.lexicon, text)
        screen(words)
    except Refusal as refusal:
        return Reading(refusal=refusal)
    readings: list[Reading] = []
    choices: Choices | None = Choices()
    while choices:
        if len(readings) == MAX_READINGS:
            too_many = Refusal("limit_exceeded", None, f": it has more than {MAX_READINGS} readings")
            return Reading(refusal=readings[0].refusal or too_many)
        readings.append(_attempt(parser, words, choices))
        if not readings[0].derivation and readings[0].is_possible:
            break  # the most natural reading is unsupported, so no rival could be trusted over it
        choices = choices.following()
    return _agreed(readings)


def _attempt(parser: Parser, words: list[list[Word]], choices: Choices) -> Reading:
    typed = unused = None
    try:
        board, answer = link(parser.lexicon, read_story(parser, words, choices))
        typed, left_out = typed_input(board, answer)
        unused = Refusal("number_unused", left_out[0].span) if left_out else None
        assumptions = tuple(sorted(board.assumed.items()))
        return Reading(tuple(choices.made), typed, derive(typed), assumptions, unused)
    except Refusal as refusal:
        return Reading(tuple(choices.made), None if unused else typed, refusal=unused or refusal)


def _agreed(readings: list[Reading]) -> Reading:
    """Every rival that is possible must give the same answer."""
    first, *rivals = [reading for reading in readings if reading.is_possible] or readings
    if not (first.typed and first.derivation):
        return readings[0]
    doubts: dict[str, Span] = {}
    for rival in rivals:
        choice = next(a for a, b in zip(first.choices, rival.choices, strict=False) if a != b)
        if rival.derivation is None or (rival.refusal and not first.refusal):
            doubts.setdefault("nearest_antecedent", choice.span)
        elif rival.derivation.answer != first.derivation.answer:
            doubt = Refusal(choice.code, choice.span, " or ".join(choice.options))
            return Reading(refusal=first.refusal or doubt)
    typed = replace(first.typed, assumptions=(*first.typed.assumptions, *doubts))
    return replace(first, typed=typed, assumptions=(*first.assumptions, *doubts.items()))
