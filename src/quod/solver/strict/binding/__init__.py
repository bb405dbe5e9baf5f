"""From one parse of each sentence to the frame of the problem. It computes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.clauses import bind
from quod.solver.strict.binding.features import Features, members
from quod.solver.strict.binding.puzzles import Puzzle
from quod.solver.strict.binding.settling import recounts, scenes, settled
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import (
    MOODS,
    Lot,
    Mark,
    Number,
    Operator,
    ProblemFrame,
    Scenery,
    State,
    Target,
)
from quod.solver.typed import SetAside, unit_of

Parsed = tuple[Sequence[Word], Phrase]  # a sentence's words, and one parse of them

_STEP = 2  # between clauses, so that what a clause presupposes has a place before it
_MAY_COUNT_NOTHING = (Class.ONE, Class.FRACTION, Class.ORDINAL, Class.YEAR, Class.CLOCK, Class.LABEL)


def frame_of(grammar: Grammar, sentences: Sequence[Parsed]) -> ProblemFrame:
    if any(parse.has(Role.STATEMENT) for _, parse in sentences):
        return _frame_of_a_puzzle(grammar, sentences)
    questions = [phrase for _, parse in sentences for phrase in parse.phrases(Role.QUESTION)]
    if len(questions) != 1:
        raise Refusal("two_questions" if questions else "no_question")
    story = _story(grammar, sentences)
    scenic = [lot for lot in story.lots if scenes.only_sets_the_scene(grammar.lexicon, lot, story.lots)]
    lots = settled(story, [lot for lot in story.lots if lot not in scenic])
    restated = list(recounts.restated(story.referents.sizes, lots))
    restated += recounts.mere_labels(grammar.lexicon, story.referents.labels, lots)
    if recounted := recounts.recounted(lots):
        count, reason = recounted
        restated += [SetAside(number.spans[0], reason) for number in count.numbers()]
        lots = [
            replace(lot, overs=()) if count.name in lot.overs else lot for lot in lots if lot is not count
        ]
    words = [word for words, _ in sentences for word in words]
    told = [word for word in words if not questions[0].holds(word)]
    return ProblemFrame(
        entities=story.referents.names,
        quantities=tuple(lots),
        scenery=(*story.scenery, *map(_as_scenery, scenic)),
        target=_target([lot for lot in lots if lot.marked(Mark.ASKED)]),
        told=frozenset(lemma for word in told for lemma in (word.noun, word.verb) if lemma),
        asking=frozenset(word.lemma for word in words if questions[0].holds(word)),
        restated=(*restated, *_mere_words(words, story.lots)),
    )


def _frame_of_a_puzzle(grammar: Grammar, sentences: Sequence[Parsed]) -> ProblemFrame:
    puzzle = Puzzle(Story(grammar), [parse for _, parse in sentences])
    if not puzzle.asked:
        raise Refusal("no_question")
    *told, asking = (
        {w.noun: w for w in words if grammar.lexicon.is_given_name(w.noun)} for words, _ in sentences
    )
    for name, word in asking.items():
        if told and not any(name in names for names in told):
            raise Refusal("reference_missing", word.token.span)  # Another's number is not known.
    target = replace(_target(puzzle.asked), operator=Operator.VALUE)
    bound = {span for value in puzzle.values if isinstance(value, Number) for span in value.spans}
    unbound = [word for words, _ in sentences for word in words if word.token.span not in bound]
    restated = (*puzzle.sizes, *_mere_words(unbound, ()))
    return ProblemFrame((), tuple(puzzle.asked), (), target, frozenset(), restated, tuple(puzzle.statements))


def lots_of(grammar: Grammar, sentences: Sequence[Parsed]) -> list[Lot]:
    """What some sentences tell, when the others could not be read."""
    story = _story(grammar, sentences)
    return settled(story, [lot for lot in story.lots if lot.has_numeral])


def _story(grammar: Grammar, sentences: Sequence[Parsed]) -> Story:
    """The question comes last, wherever it stands."""
    story, told = Story(grammar), 0
    asked: list[tuple[Phrase, Sequence[Word]]] = []
    for words, parse in sentences:
        clauses, questions = _clauses_of(parse)
        asked += [(question, words) for question in questions]
        if questions and clauses and questions[0].span < clauses[0].span:  # "How many has Bo, if he ..."
            for subject in questions[0].phrases(Role.WHO):
                story.referents.subject(subject)
        in_time = sorted(clauses, key=lambda clause: not clause.has(Mark.AHEAD))
        for clause in clauses:
            bind(story, clause, words, _STEP * (told + in_time.index(clause) + 1))
        told += len(clauses)
    for question, words in asked:
        bind(story, question, words, _STEP * (told + 1))
    return story


def _clauses_of(parse: Phrase) -> tuple[list[Phrase], list[Phrase]]:
    """A sentence's statements and questions, each with what it shares with its neighbours."""
    with Features(parse) as features:
        clauses = [flat for clause in features.phrases(Role.CLAUSE) for flat in _with_moods(clause)]
        questions = [flat for question in features.phrases(Role.QUESTION) for flat in members(question)]
    for at, clause in enumerate(clauses):
        if clause.has(Mark.GAPPED):
            if not (at and clauses[at - 1].has(Mark.SELF) != clause.has(Role.WHO)):
                raise Refusal("feature_unread", clause.span)
            clauses[at] = clause.sharing(clauses[at - 1], Role.VERB, Role.PARTICLE, *Mark)
        if clause.has(Mark.CONTROLLED):
            asked_before = [question for question in questions if question.span < clause.span]
            nearest = [*asked_before, *reversed(clauses[:at]), *clauses[at:], *questions]
            clauses[at] = clause.sharing(next((c for c in nearest if c.has(Role.WHO)), clause), Role.WHO)
    return clauses, questions


def _with_moods(clause: Phrase) -> Iterator[Phrase]:
    """In "wants to buy 3 and sell 2", the selling is only wanted too."""
    previous: Phrase | None = None
    for flat in members(clause):
        previous = (
            flat.sharing(previous, *MOODS, Mark.FUTURE) if previous and flat.has(Mark.UNTENSED) else flat
        )
        yield previous


def _mere_words(words: Sequence[Word], lots: Sequence[Lot]) -> Iterator[SetAside]:
    """A signature may consume a number word that counts nothing: "each one", "the first half"."""
    bound = {number.spans[0] for lot in lots for number in lot.numbers()}
    for word in words:
        if word.token.span not in bound and not word.symbols.isdisjoint(_MAY_COUNT_NOTHING):
            yield SetAside(word.token.span, "one_thing" if Class.ONE in word.symbols else "not_a_count")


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
    powers = [(lot.kind.unit or lot.kind.head, 1), *((per.unit or per.head, -1) for per in lot.pers)]
    powers = [] if lot.marked(Mark.FOLD) else powers
    powers = {Operator.FRACTION: [], Operator.PERCENT: [(Operator.PERCENT.value, 1)]}.get(operator, powers)
    unit = unit_of(*(power for power in powers if power[0]))
    return Target(
        lot.name, operator, state, lot.comparison.sign if lot.comparison else 0, lot.kind.head, unit, lot.span
    )
