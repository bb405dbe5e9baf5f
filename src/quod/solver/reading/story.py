"""Reading a whole text: its clauses in order, and the guards on what is left unread."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from quod.solver.catalog import Catalog
from quod.solver.reading.choices import Choices
from quod.solver.reading.chunks import Word
from quod.solver.reading.clauses import parse
from quod.solver.reading.descriptions import Measure, Numeral, Portion, Remark, Story, Thing
from quod.solver.reading.measures import ClauseReader, has_amount, phrases_of
from quod.solver.reading.referents import Referents
from quod.solver.reading.screening import MAX_AMOUNTS
from quod.solver.reading.syntax import Clause
from quod.solver.reading.tokens import Kind
from quod.solver.refusal import Refusal

_NO_COUNTS = frozenset({"one", "half"})  # in "each one of", "the first half"
_UNREADABLE = {Kind.RANGE: "range_not_value", Kind.UNREADABLE: "unreadable_number"}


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
        self.is_extreme = any(
            word.tag("extreme") and following.text in ("number", "possible")
            for word, following in pairwise(sentences[-1])
        )
        self.adjustments: list[Word] = []
        self.referents.names = list(
            dict.fromkeys(
                w.text
                for s in sentences
                for w in s
                if (w.entry.name and not w.entry.verb)
                or (w.entry.unknown and not w.entry.plural and len(w.text) > 2 and not w.text.count("-"))
            )
        )
        for sentence in sentences:
            self.referents.new_sentence()
            clauses = parse(self.catalog, sentence)
            self._check_words(sentence, clauses)
            self.sentence = clauses
            for clause in clauses:
                self._clause(clause, self.readers.get(clause.host) if clause.host else None)
            self._reorder(clauses)
        if self.adjustments and not any(
            m.marks & {"discount", "surcharge", "tip"} for m in self.story.measures
        ):
            raise Refusal("unsupported_word", self.adjustments[0].span)
        for most in [
            m for m in self.story.measures if "most" in m.marks
        ]:  # "as many bundles of 5 as she can"
            self.story.measures.remove(most)
            for per in (per for m in self.story.measures for per in m.per if per.over is most):
                per.over = None
        self._drop_repeats()
        self._count_the_named()
        for same in [
            m
            for m in self.story.measures
            if "same" in m.marks
            and not m.comparison
            and (
                m.per
                or any(t.plural for t in m.slots.get("to", ()))
                or any(o.event == m.event and o.role == "to" for o in self.story.measures)
            )
        ]:
            self.story.measures.remove(
                same
            )  # "the same number in each box" only says that the shares are equal
            self.story.adverbs.add("equally")
        self.story.people = {
            one for thing in self.referents.subjects for one in thing.members or (thing,) if one.named
        }
        asked = [measure for measure in self.story.measures if "hole" in measure.marks]
        if len(asked) != 1:
            raise Refusal("two_questions" if asked else "question_unread", asked[1].clause if asked else None)
        self.story.target = asked[0]
        self.story.measures.remove(asked[0])
        return self.story

    def _count_the_named(self) -> None:
        """ "Ana and Bo split it, each getting $4": the people are counted by being listed."""
        measures = self.story.measures
        rates = [
            m
            for m in measures
            if "hole" not in m.marks and any(per.thing.head == "person" and not per.over for per in m.per)
        ]
        if not rates or any(self.referents.is_person(m.kind) for m in measures):
            return
        groups = {
            tuple(m.span for m in c.subject.members): c.subject
            for c in self.readers
            if c.subject
            and c.subject.conjuncts
            and all(
                not m.amount and self.referents.is_person(t := self.referents.thing(m)) and not t.plural
                for m in c.subject.members
            )
        }
        if len(groups) == 1:
            spans = next(iter(groups))
            have = self.catalog.verbs["have"]
            measures.insert(
                0,
                Measure(
                    spans[0],
                    (spans[0][0], spans[-1][1]),
                    0,
                    -1,
                    Thing("person", plural=True),
                    verb="have",
                    frame=have.frame,
                    role="subject",
                    number=Numeral(Fraction(len(spans)), spans, "listed"),
                ),
            )

    def _drop_repeats(self) -> None:
        """ "the three pizzas", after three pizzas were bought, counts nothing new."""
        measures = self.story.measures
        for later in [
            m
            for m in measures
            if (
                "definite" in m.marks
                or (
                    "question" in m.marks
                    and m.role in ("at", "for")
                    and not m.unit
                    and m.number
                    and m.number.value > 1
                )
            )
            and m.number
            and not m.per
        ]:
            for earlier in measures[: measures.index(later)]:
                if (
                    earlier.number
                    and earlier.number.value == later.number.value
                    and earlier.kind.head == later.kind.head
                    and later.kind.mods <= earlier.kind.mods
                    and not earlier.per
                ):
                    if (
                        later.role == "object"
                        and not later.is_state
                        and later.verb != earlier.verb
                        and "question" not in later.marks
                    ):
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
        matters = bool(self.story.measures) or any(map(has_amount, clauses))
        before = sentence[0]
        for word, following in zip(sentence, [*sentence[1:], sentence[-1]], strict=True):
            for lemma in (word.entry.noun, word.entry.verb, word.text):
                self.story.mentioned.setdefault(lemma, word.span[0])
            if word.tag("label") or (
                word.kind is Kind.WORD and not _NO_COUNTS.isdisjoint(word.text.replace("-", " ").split())
            ):
                self.story.set_aside[word.span] = "not_a_count"
            if word.entry.form == "past":
                self.story.participles.setdefault(word.entry.verb, set()).add(word.text)
            if word.text == "dollar" and word.span[1] - word.span[0] == 1 and not before.is_number:
                raise Refusal("unreadable_number", word.span)
            before = word
            if word.kind in _UNREADABLE:
                raise Refusal(_UNREADABLE[word.kind], word.span)
            self.story.adverbs |= {"equally"} if word.tag("alike") and self.is_extreme else set()
            if word.tag("extreme") and matters and not self.is_extreme:
                raise Refusal("unsupported_word", word.span)
            if word.tag("adjustment_noun") and matters and not following.entry.plural:
                self.adjustments.append(word)
            if (
                word.tag("hazard")
                and not (self.is_extreme and word.tag("hazard") == "negation")
                and matters
                and not (following.entry.plural and not self.story.measures)
            ):
                raise Refusal("unsupported_word", word.span)

    def _clause(self, clause: Clause, host: ClauseReader | None) -> None:
        self.order += 1
        same_event = host is not None and clause.link in ("purpose", "participle")
        event = host.base.event if host and same_event else self.order
        reader = self.readers[clause] = ClauseReader(self.story, self.referents, clause, self.order, event)
        reader.read(host)
        self.story.adverbs |= clause.adverbs
        if reader.measures and all(
            (m.role == "later" and "vague" in m.marks) or (not clause.verb and "vague" in m.marks and m.unit)
            for m in reader.measures
        ):
            reader.measures = []  # "A few minutes later,"
        if clause.progressive and not any("single" not in m.marks for m in self.story.measures):
            reader.measures = [
                m for m in reader.measures if "vague" not in m.marks
            ]  # "was selling some toys" sets the scene
        if self.is_extreme and not any(
            (m.number and m.number.source == "numeral") or "hole" in m.marks for m in reader.measures
        ):
            reader.measures = []
        elif any("single" not in measure.marks for measure in reader.measures):
            if not (self.is_extreme and clause.question):
                self._check_loose(clause)
        else:
            self._numberless(reader)
            self._note_residue(reader)
        self.story.measures += reader.measures
        if len(self.story.measures) > MAX_AMOUNTS:
            raise Refusal("limit_exceeded", clause.span, f": it has more than {MAX_AMOUNTS} amounts")
        for phrase in phrases_of(clause):
            self.story.set_aside |= {word.span: "not_a_count" for word in phrase.words if word.text == "one"}
            if phrase.relative and has_amount(phrase.relative):
                self._clause(phrase.relative, reader)
            elif phrase.relative and (measure := reader.by_phrase.get(phrase)):
                verb = phrase.relative.verb if phrase.relative.verb != "be" else ""
                words = [
                    verb,
                    *(word.text for word in phrase.relative.traits),
                    *sorted(phrase.relative.adverbs & {"not"}),
                ]
                measure.slots["which"] = frozenset({Thing(" ".join(filter(None, words)))})
        for dependent in clause.dependents:
            if has_amount(dependent):
                self._clause(dependent, reader)

    def _note_residue(self, reader: ClauseReader) -> None:
        clause, frame = reader.clause, reader.base.frame
        if not any("single" not in m.marks for m in self.story.measures) or any(
            "unnumbered" in m.marks for m in reader.measures
        ):
            return
        is_stray = (
            clause.link == "and"
            and not clause.shares_subject
            and clause.subject is not None
            and clause.subject.head.entry.unknown
            and not clause.objects
        )
        if clause.link in ("gapped", "or") or is_stray or (not clause.verb and clause.link == "and"):
            raise Refusal("unread_phrase", clause.span)  # "and several on the third", "or green"
        if has_amount(clause) or any(c.host is clause for c in self.sentence if c.link == "relative"):
            return
        phrases = phrases_of(clause)
        words = [w for s in self.story.words for w in s if clause.span[0] <= w.span[0] < clause.span[1]]
        self.story.remarks.append(
            Remark(
                reader.base,
                nouns=frozenset(
                    word.entry.noun for phrase in phrases for word in phrase.words if not word.entry.name
                ),
                refers_back=any(
                    phrase.pronoun in ("they", "it", "everything")
                    for phrase in phrases
                    if phrase is not clause.subject
                )
                or any(w.text in ("other", "others") for w in words),
                beside_question=any(other.question for other in self.sentence),
                dates=clause.link in ("after", "before")
                and (clause.progressive or frame is None or not frame.agent),
                says_same=(any(word.tag("alike") for word in words) and clause.verb != "do")
                or "steady" in clause.adverbs,
            )
        )

    def _check_loose(self, clause: Clause) -> None:
        for word in clause.loose:
            if not word.entry.open or (word.tag("bound") and word.text.endswith("ly")):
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
        if (
            not counted
            or clause.question
            or (frame and frame.changes)
            or (frame and (frame.neutral or frame.state))
            or clause.mood in ("wish", "need")
        ):
            return
        if clause.shares_subject and clause.subject and clause.subject.amount:
            return
        moved = [clause.subject] if clause.passive or (frame and frame.moves) else clause.objects
        for phrase in filter(None, moved):
            previous = self.readers.get(clause.host) if clause.host else None
            if (
                phrase.pronoun == "they"
                and previous
                and len(previous.measures) == 1
                and frame
                and frame.agent
                and not (previous.base.frame and previous.base.frame.agent)
                and not previous.base.is_state
                and not base.hazards
            ):
                counted[-1].verb, counted[-1].frame = base.verb, frame  # "saw 9 and bought them"
                counted[-1].slots |= {role: things for role, things in base.slots.items() if role != "object"}
                return
            thing = self.referents.group(phrase, clause)
            is_pronoun = (
                (phrase.pronoun in ("they", "everything", "it") or (not thing.head and bool(thing.mods)))
                and (not thing.head or phrase is clause.subject)
                and bool(frame or phrase.pronoun == "everything")
                and not (frame and frame.moves)
            )
            for measure in counted[-1:] if is_pronoun else counted:
                kinds = (measure.kind, measure.kind.content)
                if is_pronoun or (
                    any(kind and kind.head == thing.head for kind in kinds) and not reader.measures
                ):
                    slots = {role: things for role, things in base.slots.items() if role != "object"}
                    marks = (
                        base.marks
                        | {"vague", "unnumbered"}
                        | ({"definite"} if is_pronoun or phrase.determiner or phrase.owner else set())
                    )
                    unnumbered = self._unnumbered(base, measure, slots, marks, phrase.span)
                    if phrase.determiner == "all" or (
                        phrase.pronoun == "they" and base.frame and base.frame.pays
                    ):
                        owner = (
                            {"from": frozenset({thing.owner})}
                            if thing.owner and thing.owner not in base.agents
                            else {}
                        )
                        unnumbered.kind = replace(unnumbered.kind, mods=thing.mods)
                        unnumbered.portion, unnumbered.slots = Portion(kind=unnumbered.kind), slots | owner
                        unnumbered.marks |= {"all"}
                    reader.measures.append(unnumbered)
                    break

    def _unnumbered(
        self,
        base: Measure,
        like: Measure,
        slots: dict[str, frozenset[Thing]],
        marks: frozenset[str],
        span: tuple[int, int],
    ) -> Measure:
        kind = replace(like.kind, mods=frozenset())
        return replace(
            base, span=span, kind=kind, unit=like.unit, dimension=like.dimension, slots=slots, marks=marks
        )

    def _reorder(self, clauses: list[Clause]) -> None:
        """ "She has 5 after eating 3": the eating came first. "Before he ate 3, he had 5": the having did."""
        for index, clause in enumerate(clauses):
            reader = self.readers[clause]
            if clause.link == "after" and not index and clauses[1:]:
                for measure in self.readers[clauses[1]].measures:
                    measure.marks |= {"after"}
            elif clause.link == "after" and index and not clauses[index - 1].link == "after":
                main = self.readers[clauses[index - 1]]
                is_fronted = (
                    index + 1 < len(clauses)
                    and clauses[index + 1].link == ""
                    and not clauses[index + 1].shares_subject
                )
                if is_fronted:
                    for measure in self.readers[clauses[index + 1]].measures:
                        measure.marks |= {"after"}
                else:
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
