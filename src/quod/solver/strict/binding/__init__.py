"""From one parse of each sentence to the frame of the problem. It computes nothing."""

from collections.abc import Iterator, Sequence

from quod.solver.refusal import Refusal
from quod.solver.strict.binding import settling
from quod.solver.strict.binding.clauses import Clause, Story
from quod.solver.strict.binding.ellipsis import Ellipses
from quod.solver.strict.binding.features import Features, members
from quod.solver.strict.binding.referents import Referents
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import MOODS, Lot, Mark, Operator, ProblemFrame, Scenery, State, Target
from quod.solver.typed import SetAside, unit_of

Parsed = tuple[Sequence[Word], Phrase]  # a sentence's words, and one parse of them

_OF_THE_VERB = (Role.VERB, Role.PARTICLE)
_STEP = 2  # between clauses, so that what a clause presupposes has a place before it


def frame_of(grammar: Grammar, sentences: Sequence[Parsed]) -> ProblemFrame:
    story, lexicon = Story(grammar, Referents(grammar.lexicon)), grammar.lexicon
    told: list[tuple[Phrase, Sequence[Word], int]] = []
    asked: list[tuple[Phrase, Sequence[Word]]] = []
    for words, parse in sentences:
        clauses, questions = _clauses_of(parse)
        in_time = sorted(clauses, key=lambda clause: not _has(clause, Mark.AHEAD))
        told += [(clause, words, _STEP * (len(told) + in_time.index(clause) + 1)) for clause in clauses]
        asked += [(question, words) for question in questions]
    if len(asked) != 1:
        raise Refusal("two_questions" if asked else "no_question")
    [(question, question_words)] = asked
    if question_words[0].token.span[0] <= told[-1][0].span[0] > question.span[0] if told else False:
        _notice_subject(story, question)
    for clause, words, order in [*told, (question, question_words, _STEP * (len(told) + 1))]:
        with Features(clause) as features:
            Clause(story, features, words, order).bind()

    scenic = [lot for lot in story.lots if settling.only_sets_the_scene(lexicon, lot, story.lots)]
    lots = settling.with_coins_as_money(lexicon, [lot for lot in story.lots if lot not in scenic])
    lots = Ellipses(grammar, lots).filled()
    lots = settling.with_generics_as_rates(lexicon, settling.with_they_settled(lexicon, lots))
    start, end = next(s for _, parse in sentences for s in _spans_of(parse, Role.QUESTION))
    outside = (word for words, _ in sentences for word in words if not start <= word.token.span[0] < end)
    return ProblemFrame(
        entities=story.referents.names,
        quantities=tuple(lots),
        scenery=(*story.scenery, *map(_as_scenery, scenic)),
        target=_target([lot for lot in lots if lot.marked(Mark.ASKED)]),
        told=frozenset(lemma for word in outside for lemma in (word.noun, word.verb)),
        restated=(*settling.restated(story.referents.sizes, lots), *_mere_words(sentences, story.lots)),
    )


def _mere_words(sentences: Sequence[Parsed], lots: Sequence[Lot]) -> Iterator[SetAside]:
    """A signature may consume a number word that counts nothing: "each one", "the first half"."""
    bound = {number.spans[0] for lot in lots for number in lot.numbers()}
    for word in (word for words, _ in sentences for word in words if word.token.span not in bound):
        if not word.symbols.isdisjoint((Class.ONE, Class.FRACTION, Class.ORDINAL, Class.YEAR)):
            yield SetAside(word.token.span, "one_thing" if Class.ONE in word.symbols else "not_a_count")


def _notice_subject(story: Story, question: Phrase) -> None:
    """A question that comes before its facts may name the person whom they call "he"."""
    for key, value in question.features:
        if key is Role.WHO and isinstance(value, Phrase):
            story.referents.subject(value)


def _spans_of(parse: Phrase, role: Role) -> Iterator[tuple[int, int]]:
    return (value.span for key, value in parse.features if key is role and isinstance(value, Phrase))


def _has(phrase: Phrase, feature: Mark | Role) -> bool:
    return any(key is feature for key, _ in phrase.features)


def _clauses_of(parse: Phrase) -> tuple[list[Phrase], list[Phrase]]:
    """A sentence's statements and questions, each with what it shares with its neighbours."""
    with Features(parse) as features:
        clauses = [flat for clause in features.phrases(Role.CLAUSE) for flat in _with_moods(clause)]
        questions = [flat for question in features.phrases(Role.QUESTION) for flat in members(question)]
    for at, clause in enumerate(clauses):
        if _has(clause, Mark.GAPPED):
            if not (at and _has(clauses[at - 1], Mark.SELF)):
                raise Refusal("feature_unread", clause.span)
            shared = [
                pair
                for pair in clauses[at - 1].features
                if pair[0] in _OF_THE_VERB or isinstance(pair[0], Mark)
            ]
            clauses[at] = Phrase((*shared, *clause.features), clause.span)
        if _has(clause, Mark.CONTROLLED):
            nearest = [*reversed(clauses[:at]), *clauses[at:], *questions]
            subjects = [pair for other in nearest for pair in other.features if pair[0] is Role.WHO]
            clauses[at] = Phrase((*subjects[:1], *clause.features), clause.span)
    return clauses, questions


def _with_moods(clause: Phrase) -> Iterator[Phrase]:
    """In "wants to buy 3 and sell 2", the selling is only wanted too."""
    previous: Phrase | None = None
    for flat in members(clause):
        if previous and _has(flat, Mark.UNTENSED):
            shared = [pair for pair in previous.features if pair[0] in (*MOODS, Mark.FUTURE)]
            flat = Phrase((*flat.features, *shared), flat.span)
        previous = flat
        yield flat


def _as_scenery(lot: Lot) -> Scenery:
    kind = lot.whole.kind if lot.whole else lot.kind
    return Scenery(frozenset([kind.head, kind.content]) - {""}, (lot.verb,), lot.marks, lot.order, lot.span)


def _target(asked: Sequence[Lot]) -> Target:
    if len(asked) != 1:
        raise Refusal("two_questions")
    [lot] = asked
    operators = {
        Operator.DIFFERENCE: lot.comparison is not None,
        Operator.FRACTION: lot.marked(Mark.FRACTION),
        Operator.PERCENT: lot.marked(Mark.PERCENT),
        Operator.MEAN: lot.marked(Mark.AVERAGE) and not lot.pers,
        Operator.RATE: bool(lot.pers),
        Operator.AMOUNT: True,
    }
    operator = next(operator for operator, holds in operators.items() if holds)
    state = State.EVENT if not lot.is_state else State.INITIAL if lot.marked(Mark.START) else State.FINAL
    direction = lot.comparison.sign if lot.comparison else 0
    powers = [(lot.kind.unit or lot.kind.head, 1), *((per.unit or per.head, -1) for per in lot.pers)]
    unit = {Operator.FRACTION: (), Operator.PERCENT: unit_of((Mark.PERCENT.value, 1))}.get(
        operator, unit_of(*(power for power in powers if power[0]))
    )
    return Target(lot.name, operator, state, direction, lot.kind.head, unit, lot.span)
