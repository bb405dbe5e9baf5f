"""Reading a whole text: its clauses in order, and the guards on what is left unread."""

from dataclasses import replace

from quod.solver.catalog import Catalog
from quod.solver.reading.choices import Choices
from quod.solver.reading.chunks import Word
from quod.solver.reading.clauses import parse
from quod.solver.reading.descriptions import Measure, Portion, Story, Thing
from quod.solver.reading.measures import ClauseReader, has_amount, phrases_of
from quod.solver.reading.referents import Referents
from quod.solver.reading.syntax import Clause
from quod.solver.reading.tokens import Kind
from quod.solver.refusal import Refusal

_NO_COUNTS = frozenset({"one", "half"})  # in "each one of", "the first half"
_UNREADABLE = {Kind.RANGE: "range_not_value", Kind.UNREADABLE: "unreadable_number", Kind.RATIO: "unread_phrase"}


def read_story(catalog: Catalog, sentences: list[list[Word]], choices: Choices) -> Story:
    return _StoryReader(catalog, choices).read(sentences)


class _StoryReader:
    def __init__(self, catalog: Catalog, choices: Choices) -> None:
        self.catalog = catalog
        self.story = Story()
        self.referents = Referents(catalog, choices)
        self.readers: dict[Clause, ClauseReader] = {}
        self.order = 0

    def read(self, sentences: list[list[Word]]) -> Story:
        self.story.words = sentences
        for sentence in sentences:
            self.referents.new_sentence()
            clauses = parse(self.catalog, sentence)
            self._check_words(sentence, clauses)
            for clause in clauses:
                self._clause(clause, self.readers.get(clause.host) if clause.host else None)
            self._reorder(clauses)
        self._drop_repeats()
        asked = [measure for measure in self.story.measures if "hole" in measure.marks]
        if len(asked) != 1:
            raise Refusal("two_questions" if asked else "question_unread", asked[1].clause if asked else None)
        self.story.target = asked[0]
        self.story.measures.remove(asked[0])
        return self.story

    def _drop_repeats(self) -> None:
        """ "the three pizzas", after three pizzas were bought, counts nothing new."""
        measures = self.story.measures
        for later in [m for m in measures if "definite" in m.marks and m.number and not m.per]:
            for earlier in measures[: measures.index(later)]:
                if earlier.number and earlier.number.value == later.number.value and earlier.kind.head == later.kind.head and later.kind.mods <= earlier.kind.mods and not earlier.per:
                    if later.role == "object" and not later.is_state and later.verb != earlier.verb and "question" not in later.marks:
                        continue
                    self.story.set_aside[later.number.spans[0]] = "repeated"
                    measures.remove(later)
                    for measure in measures:
                        for per in measure.per:
                            per.over = earlier if per.over is later else per.over
                        if measure.portion and measure.portion.whole is later:
                            measure.portion.whole = earlier
                    break

    def _check_words(self, sentence: list[Word], clauses: list[Clause]) -> None:
        numbered = [clause.span[0] for clause in clauses if has_amount(clause)]
        matters_from = 0 if self.story.measures else min(numbered, default=sentence[-1].span[1])
        for word in sentence:
            for lemma in (word.entry.noun, word.entry.verb, word.text):
                self.story.mentioned.setdefault(lemma, word.span[0])
            if word.kind is Kind.WORD and not _NO_COUNTS.isdisjoint(word.text.replace("-", " ").split()):
                self.story.set_aside[word.span] = "not_a_count"
            if word.kind in _UNREADABLE:
                raise Refusal(_UNREADABLE[word.kind], word.span)
            if word.tag("hazard") and word.span[0] >= matters_from:
                raise Refusal("unsupported_word", word.span)

    def _clause(self, clause: Clause, host: ClauseReader | None) -> None:
        self.order += 1
        same_event = host is not None and clause.link in ("purpose", "participle")
        event = host.base.event if host and same_event else self.order
        reader = self.readers[clause] = ClauseReader(self.story, self.referents, clause, self.order, event)
        reader.read(host)
        self.story.adverbs |= clause.adverbs
        if reader.measures and all(m.role == "later" and "vague" in m.marks or not clause.verb and "vague" in m.marks and m.unit for m in reader.measures):
            reader.measures = []  # "A few minutes later,"
        if any("single" not in measure.marks for measure in reader.measures):
            self._check_loose(clause)
        else:
            self._numberless(reader)
        self.story.measures += reader.measures
        for phrase in phrases_of(clause):
            self.story.set_aside |= {word.span: "not_a_count" for word in phrase.words if word.text == "one"}
            if phrase.relative and has_amount(phrase.relative):
                self._clause(phrase.relative, reader)
            elif phrase.relative and (measure := reader.by_phrase.get(phrase)):
                verb = phrase.relative.verb if phrase.relative.verb != "be" else ""
                words = [verb, *(word.text for word in phrase.relative.traits), *sorted(phrase.relative.adverbs & {"not"})]
                measure.slots["which"] = frozenset({Thing(" ".join(filter(None, words)))})
        for dependent in clause.dependents:
            if has_amount(dependent):
                self._clause(dependent, reader)

    def _check_loose(self, clause: Clause) -> None:
        for word in clause.loose:
            if not word.entry.open:
                raise Refusal("unread_phrase", word.span)
        if not clause.verb and not clause.question:
            raise Refusal("unread_phrase", clause.span)

    def _numberless(self, reader: ClauseReader) -> None:
        """A clause without numbers is scenery only if it changes nothing that is being counted."""
        clause, base = reader.clause, reader.base
        frame = base.frame
        counted = [m for m in self.story.measures if "single" not in m.marks and not m.per]
        if base.is_state and not clause.question:
            for phrase in phrases_of(clause):
                self.story.held |= {word.entry.noun for word in phrase.words}
        if not counted or clause.question or (frame and frame.changes) or (frame and (frame.neutral or frame.state)) or clause.mood in ("wish", "need"):
            return
        if clause.shares_subject and clause.subject and clause.subject.amount:
            return
        moved = [clause.subject] if clause.passive or (frame and frame.moves) else clause.objects
        for phrase in filter(None, moved):
            thing = self.referents.group(phrase, clause)
            is_pronoun = phrase.pronoun in ("they", "everything", "it") and (not thing.head or phrase is clause.subject) and bool(frame or phrase.pronoun == "everything") and not (frame and frame.moves)
            for measure in counted[-1:] if is_pronoun else counted:
                kinds = (measure.kind, measure.kind.content)
                if is_pronoun or any(kind and kind.head == thing.head for kind in kinds) and not reader.measures:
                    slots = {role: things for role, things in base.slots.items() if role != "object"}
                    marks = base.marks | {"vague", "unnumbered"} | ({"definite"} if is_pronoun or phrase.determiner or phrase.owner else set())
                    unnumbered = self._unnumbered(base, measure, slots, marks, phrase.span)
                    if phrase.determiner == "all" or (phrase.pronoun == "they" and base.frame and base.frame.pays):
                        owner = {"from": frozenset({thing.owner})} if thing.owner and thing.owner not in base.agents else {}
                        unnumbered.portion, unnumbered.slots = Portion(kind=unnumbered.kind), slots | owner
                        unnumbered.marks |= {"all"}
                    reader.measures.append(unnumbered)
                    break

    def _unnumbered(self, base: Measure, like: Measure, slots: dict[str, frozenset[Thing]], marks: frozenset[str], span: tuple[int, int]) -> Measure:
        kind = replace(like.kind, mods=frozenset())
        return replace(base, span=span, kind=kind, unit=like.unit, dimension=like.dimension, slots=slots, marks=marks)

    def _reorder(self, clauses: list[Clause]) -> None:
        """ "She has 5 after eating 3": the eating came first. "Before he ate 3, he had 5": the having did."""
        for index, clause in enumerate(clauses):
            reader = self.readers[clause]
            if clause.link == "after" and index and not clauses[index - 1].link == "after":
                main = self.readers[clauses[index - 1]]
                is_fronted = index + 1 < len(clauses) and clauses[index + 1].link == "" and not clauses[index + 1].shares_subject
                if not is_fronted:
                    for measure in reader.measures:
                        measure.order = main.base.order - 0.5
                    for measure in main.measures:
                        measure.marks |= {"after"}
            elif clause.link == "before":
                main = self.readers[clauses[index + 1 if index == 0 and len(clauses) > 1 else index - 1]]
                for measure in reader.measures:
                    measure.order = main.base.order + 0.5
                for measure in main.measures:
                    measure.marks |= {"before"}
