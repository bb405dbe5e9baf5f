"""Reading a whole text: its clauses in order, and the guards on what is left unread."""

from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses.parser import Parser
from quod.solver.broad.reading.clauses.repairs import hides_a_clause
from quod.solver.broad.reading.clauses.rewording import restate
from quod.solver.broad.reading.descriptions import Measure, Story, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.reader import ClauseSteps
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.moments import Beside, Moment
from quod.solver.broad.reading.phrases.syntax import Clause
from quod.solver.broad.reading.referents.choices import Choices
from quod.solver.broad.reading.referents.referents import Referents
from quod.solver.broad.reading.story.remarks import note_inner_acts, note_remark, note_unread, read_numberless
from quod.solver.broad.reading.story.tidying import (
    check_explanation,
    drop_equal_shares,
    drop_most,
    drop_repeats,
    set_aside_sizes,
)
from quod.solver.broad.reading.story.words import WordChecker, asks_for_extreme
from quod.solver.broad.reading.words.entries import Word
from quod.solver.broad.reading.words.screening import MAX_AMOUNTS
from quod.solver.refusal import Refusal
from quod.solver.typed import Span


def read_story(parser: Parser, sentences: list[list[Word]], choices: Choices) -> Story:
    return _StoryReader(parser, sentences, choices).read()


class _StoryReader:
    def __init__(self, parser: Parser, sentences: list[list[Word]], choices: Choices) -> None:
        self.parser, self.lexicon = parser, parser.lexicon
        self.story = Story(words=sentences)
        self.referents = Referents(self.lexicon, choices, sentences)
        self.is_extreme = asks_for_extreme(sentences[-1]) and not _is_mere_limit(self.story)
        self.readers: dict[Clause, ClauseReader] = {}
        self.sentence: list[Clause] = []  # the one being read
        self.order = 0

    def read(self) -> Story:
        story = self.story
        checker = WordChecker(story, self.is_extreme)
        checker.check_ahead()
        told: list[Clause] = []
        for words in story.words:
            self.referents.new_sentence()
            self.sentence = self.parser.parse(words)
            checker.check(words, matters=story.is_counting or any(one.has_amount for one in self.sentence))
            if words is not story.words[-1] and story.words[-1][-1].text == "?":
                self.sentence = _without_wondering(self.sentence, words, story.is_counting)
            self.sentence = _up_to_difference(self.sentence, words)
            for clause in self.sentence:
                restate(clause, told)
                self._read_clause(clause, self._host_of(clause))
                told.append(clause)
            for earlier, later in pairwise(self.sentence):
                check_explanation(self.readers[later], self.readers[earlier], words)
            _reorder([self.readers[clause] for clause in self.sentence])
        checker.check_adjustments()
        drop_most(story)
        drop_repeats(story)
        drop_equal_shares(story)
        story.people = {one for thing in self.referents.subjects for one in thing.individuals if one.named}
        story.target = _take_question(story.measures)
        if not self.is_extreme and story.target.marks & {Mark.GREATEST, Mark.SMALLEST}:
            story.target = story.target.unmarked(Mark.GREATEST, Mark.SMALLEST, Mark.TOTAL)
        set_aside_sizes(story, story.target)
        return story

    def _host_of(self, clause: Clause) -> ClauseReader | None:
        return self.readers.get(clause.host) if clause.host else None

    def _read_clause(self, clause: Clause, host: ClauseReader | None) -> None:
        self.order += 1
        event = host.base.event if host and clause.link in ("purpose", "participle") else self.order
        reader = self.readers[clause] = ClauseSteps(
            self.story, self.referents, clause, Moment(self.order), event
        )
        reader.read(host)
        self.story.adverbs |= clause.adverbs
        self._drop_scenery(reader)
        self._check_unread(reader)
        self.story.measures += reader.measures
        note_inner_acts(self.story, reader)
        if len(self.story.measures) > MAX_AMOUNTS:
            raise Refusal("limit_exceeded", clause.span, f": it has more than {MAX_AMOUNTS} amounts")
        for phrase in clause.phrases:
            for word in phrase.words:
                if word.text in WORDS.bare_one:
                    self.story.set_aside[word.span] = "not_a_count"
            if phrase.relative and phrase.relative.has_amount:
                self._read_clause(phrase.relative, reader)
                if phrase is clause.subject and not phrase.amount:  # "Ana, who had 8, lost 3"
                    _place_earlier(self.readers[phrase.relative], reader)
            elif phrase.relative and (measure := reader.by_phrase.get(phrase)):
                reader.put(measure.without("which").filled("which", {_as_quality(phrase.relative)}))
        rival = clause.than and clause.than.subject  # "than Sam, who has 6"
        if rival and rival.relative and rival.relative.shares_subject and rival.relative.has_amount:
            self._read_clause(rival.relative, reader)
        for dependent in (dependent for dependent in clause.dependents if dependent.has_amount):
            self._read_clause(dependent, reader)

    def _drop_scenery(self, reader: ClauseReader) -> None:
        if all(_is_vague_time(measure, reader.clause) for measure in reader.measures):
            reader.measures = []
        if reader.clause.link == "purpose" and reader.base.has(Mark.QUESTION):  # "left to buy more toys"
            reader.measures = [m for m in reader.measures if not {Mark.VAGUE, Mark.PURPOSE} <= m.marks]
        if reader.clause.progressive and not self.story.is_counting:  # "was selling some toys"
            reader.measures = [m for m in reader.measures if not m.has(Mark.VAGUE)]

    def _is_money(self, single: Measure) -> bool:
        """ "A dollar" and "a dime" are amounts, as "a box" is not."""
        unit = self.lexicon.units.get(single.kind.head)
        return unit is not None and is_currency(unit.dimension) and single.role == "object"

    def _check_unread(self, reader: ClauseReader) -> None:
        if reader.clause.question and any(dependent.mood == "may" for dependent in reader.clause.dependents):
            raise Refusal("negated_event", reader.clause.span)  # "without buying them"
        if self.is_extreme and not any(map(_is_numeral_or_hole, reader.measures)):
            reader.measures = []
        elif all(m.has(Mark.SINGLE) and not self._is_money(m) for m in reader.measures):
            _check_host(reader.clause)
            read_numberless(self.story, self.referents, reader)
            note_remark(self.story, reader, self.sentence)
        elif (span := _unread_part(reader.clause)) and not (self.is_extreme and reader.clause.question):
            note_unread(self.story, reader, self.sentence, span)


def _is_mere_limit(story: Story) -> bool:
    """ "The greatest number that she can buy" is how many she can buy, unless things must come out alike."""
    words = [a for a, b in pairwise(story.all_words) if not (a.text in WORDS.exactness and b.is_number)]
    return not any(one.tag("alike") or one.tag("same") or one.text in WORDS.coming_out_even for one in words)


def _without_wondering(clauses: list[Clause], words: list[Word], is_counting: bool) -> list[Clause]:
    """As in "She asks how much a ticket costs.", with the question still to come."""
    numbers = [word.span[0] for word in words if word.is_number]
    wondered = {word.span[0] for verb, word in pairwise(words) if verb.entry.verb in WORDS.wondering}
    idle = [
        clause
        for clause in clauses
        if clause.question and (not is_counting or clause.span[0] in wondered)
        if not any(clause.span[0] <= at < clause.span[1] for at in numbers)
    ]
    return [clause for clause in clauses if clause not in idle]


def _up_to_difference(clauses: list[Clause], words: list[Word]) -> list[Clause]:
    """The sides of "the difference between" are read by the linker, word by word."""
    for count, clause in enumerate(clauses, 1):
        asks = clause.question and clause.subject and clause.subject.head.tag("general_noun") == "difference"
        rest = [word for word in words if word.span[0] >= clause.span[0]]
        if asks and all(later.link not in ("if", "when") for later in clauses[count:]):
            return clauses if any(word.is_number for word in rest) else clauses[:count]
    return clauses


def _is_vague_time(measure: Measure, clause: Clause) -> bool:
    """As in "A few minutes later,"."""
    return measure.has(Mark.VAGUE) and (measure.role == "later" or bool(measure.unit and not clause.verb))


def _is_numeral_or_hole(measure: Measure) -> bool:
    return measure.has(Mark.HOLE) or (measure.number is not None and measure.number.source == "numeral")


def _check_host(clause: Clause) -> None:
    """The amounts of a dependent clause can be trusted only if the clause that it hangs on was read."""
    has_phrase = clause.subject or clause.objects
    if (
        has_phrase
        and any(dependent.has_amount for dependent in clause.dependents)
        and (span := _unread_part(clause))
    ):
        raise Refusal("unread_phrase", span)


def _unread_part(clause: Clause) -> Span | None:
    for word in clause.loose:
        if not word.entry.open or (word.tag("bound") and word.text.endswith("ly")):
            return word.span
    if (not clause.verb and not clause.question) or hides_a_clause(clause):
        return clause.span
    return None


def _as_quality(relative: Clause) -> Thing:
    """A relative clause without numbers, such as "that were ripe", only tells which ones are meant."""
    verb = relative.verb if relative.verb not in WORDS.being else ""
    words = [verb, *(word.text for word in relative.traits), *(relative.adverbs & {"not"})]
    phrases = [p for p in relative.phrases if p is not relative.subject or p.head.entry.name]
    nouns = frozenset(word.entry.noun for phrase in phrases for word in phrase.words)
    return Thing(" ".join(filter(None, words)), nouns)


def _take_question(measures: list[Measure]) -> Measure:
    asked = [measure for measure in measures if measure.has(Mark.HOLE)]
    if not asked:
        raise Refusal("question_unread", None)
    if len(asked) > 1:
        raise Refusal("two_questions", asked[1].clause)
    measures.remove(asked[0])
    return asked[0]


def _reorder(sentence: list[ClauseReader]) -> None:
    """In "She has 5 after eating 3" the eating came first. In "Before he ate 3, he had 5" the having did."""
    for index, reader in enumerate(sentence):
        previous = sentence[index - 1] if index else None
        following = sentence[index + 1] if index + 1 < len(sentence) else None
        if reader.clause.link == "before" and not previous:  # "Before he ate 3 and sold 2, he had 9"
            main = next((other for other in sentence[1:] if _stands_alone(other.clause)), following or reader)
            for subordinate in sentence[: sentence.index(main)] or [reader]:
                _place(subordinate, main, "before")
        elif reader.clause.link == "before":
            _place(reader, previous or reader, "before")
        elif reader.clause.link == "because":
            if previous and previous.base.is_state and not reader.base.is_state and not reader.base.mood:
                _place(reader, previous, "after")
        elif reader.clause.link != "after" or (previous and previous.clause.link == "after"):
            continue
        elif following and (not previous or _stands_alone(following.clause)):  # "After eating 3, she has 5"
            _mark(following, Mark.AFTER)
        elif previous and previous.is_copular() and not previous.clause.traits and not previous.measures:
            raise Refusal("order_unclear", reader.clause.span)  # "This is after 3 left"
        elif previous:
            _place(reader, previous, "after")


def _stands_alone(clause: Clause) -> bool:
    return not clause.link and not clause.shares_subject


def _place(subordinate: ClauseReader, main: ClauseReader, link: str) -> None:
    order = main.base.order.shifted(Beside.AFTER if link == "before" else Beside.BEFORE)
    for measure in subordinate.measures:
        subordinate.put(measure.revised(order=order))
    _mark(main, Mark(link))


def _place_earlier(relative: ClauseReader, main: ClauseReader) -> None:
    if relative.base.tense == "past" or relative.base.is_state:
        for measure in relative.measures:
            relative.put(measure.revised(order=main.base.order.shifted(Beside.BEFORE)))


def _mark(reader: ClauseReader, mark: Mark) -> None:
    for measure in reader.measures:
        reader.put(measure.marked(mark))
