"""A sentence as a list of clauses. Parsing never fails: what cannot be analysed is kept as loose words."""

from dataclasses import replace

from quod.solver.catalog import Catalog
from quod.solver.reading.amounts import read_direction
from quod.solver.reading.chunks import Word
from quod.solver.reading.nominals import is_finite, starts_time
from quod.solver.reading.phrases import (
    is_subject_pronoun,
    read_attached,
    read_coordinated,
    read_phrase,
    starts_clause,
    starts_phrase,
)
from quod.solver.reading.predicates import note_adverb, note_auxiliary, read_adverbs, read_verb_group
from quod.solver.reading.syntax import Adjunct, Amount, Clause, Cursor, Phrase
from quod.solver.reading.tokens import Kind
from quod.solver.typed import Span

_TAKES_ACTOR = ("want", "ask", "tell", "help", "see", "watch")


def parse(catalog: Catalog, words: list[Word]) -> list[Clause]:
    """Where the first parse leaves a gap, a word that may be a noun or a verb is tried the other way."""
    best = _Parser(catalog, words).sentence()
    faults = _faults(best)
    for index in reversed(range(len(words))):
        word = words[index]
        if not (
            faults and word.entry.open and word.entry.verb and any(a <= word.span[0] < b for a, b in faults)
        ):
            continue
        as_noun = replace(word.entry, verb="", form="", nominal=True, plural=word.entry.form == "s")
        as_verb = replace(word.entry, nominal=False, adjective=False, name=False, main_verb=True)
        for entry in (as_noun, as_verb)[: 1 + (word.entry.form != "ing")]:
            trial = [*words[:index], replace(word, entry=entry), *words[index + 1 :]]
            clauses = _Parser(catalog, trial).sentence()
            if len(_faults(clauses)) < len(faults):
                words, best, faults = trial, clauses, _faults(clauses)
                break
    return best


def _faults(clauses: list[Clause]) -> list[Span]:
    """The clauses that lack a verb, and one more for each closed-class word left loose."""
    faults = []
    for clause in clauses:
        parts = (clause, *clause.dependents, *filter(None, [clause.than]))
        loose = [word for part in parts for word in part.loose if not word.entry.open]
        faults += [clause.span] * (
            len(loose) + (not clause.verb and (clause.subject is not None or bool(clause.objects)))
        )
    return faults


class _Parser(Cursor):
    def sentence(self) -> list[Clause]:
        clauses: list[Clause] = []
        waiting: list[Clause] = []  # "After eating 6," waits for the subject that follows
        while not self.done:
            link = self._link()
            if self.done:
                break
            start = self.at
            previous = clauses[-1] if clauses else None
            clause = Clause(self.peek().span, link)
            self._clause(clause, previous)
            if self.at == start:
                clause.loose.append(self.take())
            clause.span = self.span_from(start)
            _place_whole(clause)
            if previous and not clause.verb and not clause.subject and not self._opens_next(clause):
                _merge(previous, clause)
                continue
            if clause.subject and not clause.shares_subject and not _is_hole(clause.subject):
                for earlier in waiting:
                    earlier.subject, earlier.shares_subject, earlier.tense = (
                        clause.subject,
                        True,
                        clause.tense,
                    )
                waiting = []
            elif clause.verb and not clause.subject and not clause.question and "there" not in clause.adverbs:
                waiting.append(clause)
            clauses.append(clause)
        return clauses

    def _opens_next(self, clause: Clause) -> bool:
        return clause.question or bool(clause.objects)

    def _link(self) -> str:
        link = ""
        while True:
            word = self.peek()
            if word.kind is Kind.PUNCT and not self.done:
                self.take()
            elif word.tag("subordinator") and self._is_subordinator():
                link = self.take().tag("subordinator")
            elif word.tag("conjunction"):
                link = link if link == "or" else word.tag("conjunction")
                self.take()
            elif word.text in ("that", "question") and (self._clause_after(1) or self.peek(1).text == ":"):
                self.take()
            else:
                return link

    def _is_subordinator(self) -> bool:
        if not self.peek().tag("preposition"):
            return True
        return self._clause_after(1) or self._is_participle(1)

    def _clause_after(self, ahead: int) -> bool:
        self.at += ahead
        found = starts_clause(self)
        self.at -= ahead
        return found

    def _is_participle(self, ahead: int = 0) -> bool:
        word, following = self.peek(ahead), self.peek(ahead + 1)
        if word.entry.form != "ing" or word.tag("time_noun") or word.tag("adverb"):
            return False
        return not (word.entry.nominal and (following.kind is Kind.PUNCT or following.text == "of") and ahead)

    def _is_infinitive(self) -> bool:
        verb, following = self.peek(1), self.peek(2)
        if self.peek().text != "to" or verb.entry.form != "base" or following.text == "'s":
            return False
        if verb.entry.name or not (verb.entry.open or verb.tag("auxiliary")):
            return False
        return (
            not verb.entry.nominal
            or verb.text in self.catalog.verbs
            or starts_phrase(self, 2)
            or following.text in ("up", "out")
        )

    def _clause(self, clause: Clause, previous: Clause | None) -> None:
        self._leading(clause, previous)
        word = self.peek()
        if word.tag("question") and (word.tag("question") != "command" or not _has_actor(previous, clause)):
            if word.text == "which" and previous:
                self._relative_to_last(clause, previous)
            else:
                self._question(clause)
        elif word.tag("relative") and previous and (word.text != "that" or is_finite(self.peek(1))):
            self._relative_to_last(clause, previous)
        elif word.text == "there" and (
            (is_finite(self.peek(1)) and not self.peek(1).entry.nominal)
            or self.peek(1).tag("auxiliary")
            or self.peek(1).tag("adverb")
        ):
            self.take()
            clause.adverbs.add("there")
            read_verb_group(self, clause)
            self._complements(clause)
        elif (
            previous
            and "each" in clause.adverbs
            and (self._is_participle() or (word.is_past and self.peek(1).text == "into"))
        ) or (previous and word.text == "each" and self.peek(1).text == "one" and self._is_participle(2)):
            self.at += 2 if word.text == "each" else 0
            clause.adverbs.add("each")
            self._on_last_phrase(clause, previous)
        elif self.peek(1).tag("ratio_noun") and self.peek(2).text == "of":
            self._ratio(clause)
        elif self._is_infinitive() or (self._is_participle() and not starts_clause(self)):
            self.skip("to")
            clause.link = clause.link or "purpose"
            self._shared_predicate(clause, previous)
        elif (
            previous is None
            and word.entry.form == "base"
            and word.text in self.catalog.verbs
            and self.peek(1).is_number
        ):
            self._shared_predicate(clause, None)
        elif (
            "each" in clause.adverbs
            and not previous
            and self.peek(-1).text == "each"
            and self._starts_predicate()
            and not starts_clause(self)
        ):
            clause.adverbs.remove("each")
            clause.subject = Phrase(self.peek(-1).span, "each")
            read_verb_group(self, clause)
            self._complements(clause)
        elif previous and previous.verb and self._starts_predicate():
            clause.tense = previous.tense
            clause.mood = previous.mood if word.entry.form == "base" and not word.is_past else ""
            self._shared_predicate(clause, previous)
        else:
            self.skip("there")
            self._subject_and_predicate(clause, previous)

    def _ratio(self, clause: Clause) -> None:
        """ "The ratio of A to B is 3:4". A participle or a place after A or B only says where they are counted."""
        start = self.at
        self.at += 3
        sides = []
        for _ in range(2):
            end = self.at
            while (
                end < len(self.words)
                and self.words[end].kind is Kind.WORD
                and not (
                    self.words[end].tag("preposition") not in ("", "of")
                    or self.words[end].tag("auxiliary")
                    or (self.words[end].entry.verb in ("sell", "rent", "buy") and self.words[end].is_past)
                )
            ):
                end += 1
            side = Cursor(self.catalog, self.words[self.at : end])
            phrase = read_phrase(side, "object") if side.words else None
            sides.append(phrase if side.done else None)
            self.at = end
            while (
                self.peek().kind is Kind.WORD
                and self.peek().text != "to"
                and not self.peek().tag("auxiliary")
            ):
                self.take()
            self.take()
        if sides[0] and sides[1] and self.peek().kind is Kind.RATIO:
            ratio = self.take()
            clause.verb, clause.than = "ratio", Clause(sides[1].span, "than", subject=sides[1])
            clause.subject, clause.objects = (
                sides[0],
                [Phrase(ratio.span, amount=Amount("ratio", ratio, scale=ratio))],
            )
        else:
            self.at = start
            self._subject_and_predicate(clause, None)

    def _starts_predicate(self) -> bool:
        word = self.peek()
        if not is_finite(word):
            return False
        return not (word.entry.nominal and word.entry.open and starts_clause(self))

    def _shared_predicate(self, clause: Clause, previous: Clause | None) -> None:
        if previous:
            while previous.link == "relative" and previous.host:
                previous = previous.host
            clause.subject, clause.shares_subject, clause.host = previous.subject, True, previous
        read_verb_group(self, clause)
        self._complements(clause)

    def _relative_to_last(self, clause: Clause, previous: Clause) -> None:
        clause.adverbs |= {self.take().tag("relative")} & {"each"}
        self._on_last_phrase(clause, previous)

    def _on_last_phrase(self, clause: Clause, previous: Clause) -> None:
        phrases = [*previous.objects, *(adjunct.phrase for adjunct in previous.adjuncts)]
        if previous.than and previous.than.subject:
            phrases.append(previous.than.subject)
        clause.link, clause.host = "relative", previous
        if "each" in clause.adverbs:
            phrases = [
                phrase for phrase in phrases if phrase.members[-1].amount and not phrase.head.entry.unit
            ] or phrases
        antecedent = max(phrases, key=lambda phrase: phrase.span, default=previous.subject)
        if starts_clause(self):
            self._subject_and_predicate(clause, None)
            return
        clause.subject, clause.shares_subject = antecedent.members[-1] if antecedent else None, True
        read_verb_group(self, clause, "be" if self.peek().is_past and self.peek(1).text == "into" else None)
        self._complements(clause)

    def _leading(self, clause: Clause, previous: Clause | None) -> None:
        """Adverbs and phrases of time and place before the subject."""
        while True:
            word = self.peek()
            if word.text == "," and (clause.adjuncts or clause.adverbs or clause.loose):
                self.take()
                clause.link = self._link() or clause.link
            elif word.text == "first" and not self.peek(1).entry.nominal | (self.peek(1).text == "of"):
                self.take()
            elif word.tag("adverb") and word.text not in ("there", "left") and not self._is_determiner():
                note_adverb(self.take(), clause)
            elif (
                word.entry.open
                and word.entry.adverb
                and word.text.endswith("ly")
                and not word.entry.name | word.entry.nominal
            ):
                clause.loose.append(self.take())
            elif starts_time(self) and not (
                self._clause_after(0)
                and (
                    is_finite(self.peek(1))
                    or (is_finite(self.peek(2)) and not self.peek(1).entry.name)
                    or self.peek(2).text == "of"
                )
            ):
                self._time(clause, leading=True)
            elif word.tag("preposition") and not self._is_infinitive() and not self._is_bound():
                if self.peek(1).tag("question"):
                    self.take()
                elif not self._adjunct(clause, leading=True):
                    return
            elif self._is_recurrence() and not self.peek(1).is_number:
                self.take()
                period = self.take()
                clause.adjuncts.append(
                    Adjunct("time", Phrase(period.span, "each", words=[period]), leading=True)
                )
            elif self._is_recurrence() and (phrase := read_phrase(self, "subject")):
                clause.adjuncts.append(Adjunct("time", phrase, leading=True))
            elif self.peek(2).text in ("ago", "from now") or (
                word.is_number and self.peek(2).text == "later"
            ):
                before = self.at
                self._object(clause)
                if self.at == before:
                    return
            else:
                return

    def _is_bound(self) -> bool:
        return bool(self.peek().tag("bound")) and self.peek(1).is_number and self.peek().text != "over"

    def _is_determiner(self) -> bool:
        word = self.peek()
        if word.tag("prefix") and self.peek(1).is_number:
            return True
        if word.text == "each" and (
            (self.peek(1).entry.form == "ing" and not self.peek(2).entry.open)
            or (self.peek(1).is_past and self.peek(2).text == "into")
        ):
            return False
        return (
            bool(word.tag("determiner")) and (starts_phrase(self, 1) or self.peek(1).hyphenated)
        ) or starts_time(self)

    def _is_recurrence(self) -> bool:
        """ "Every day" before a subject, not as one."""
        if self.peek().tag("determiner") != "each":
            return False
        ahead = 2 if self.peek(1).is_number else 1
        period = self.peek(ahead)
        unit = period.entry.unit
        timed = period.tag("time_noun") or (unit and unit.dimension in ("time", "calendar"))
        return (
            bool(timed)
            and not self.peek(ahead + 1).tag("auxiliary")
            and self.peek(ahead + 1).entry.form != "s"
        )

    def _time(self, clause: Clause, leading: bool = False) -> None:
        start = self.at
        phrase = Phrase(self.peek().span, "definite" if self.skip("the") else "")
        phrase.words.append(self.take())
        while self.peek().tag("time_noun") == "part" or not (
            phrase.head.tag("time_noun") or phrase.head.entry.unit
        ):
            phrase.words.append(self.take())
        phrase.span = self.span_from(start)
        while (
            self.peek().text == "and"
            and self.peek(1).tag("time_noun")
            and (leading or not self._clause_after(2))
            and not self.peek(2).is_number
            and self.peek(2).text != ","
        ):
            self.take()
            phrase.conjuncts.append(Phrase(self.peek().span, words=[self.take()]))
        clause.adjuncts.append(Adjunct("time", phrase, leading))

    def _adjunct(self, clause: Clause, leading: bool = False) -> bool:
        start = self.at
        preposition = self.take()
        role = preposition.tag("preposition")
        if self._is_participle() and not (self.peek(1).entry.plural and self.peek().entry.nominal):
            self._dependent(clause, "purpose")
            return True
        ends_at_name = leading and self.peek().tag("time_noun") and self.peek(1).entry.open
        if (ends_at_name and not self.peek(1).tag("time_noun")) or self.peek().kind is Kind.CLOCK:
            phrase: Phrase | None = Phrase(self.peek().span, words=[self.take()])
        else:
            phrase = (
                read_coordinated(self, "object", preposition.text)
                if starts_phrase(self) or self._is_bound()
                else None
            )
        if phrase is None:
            self.at = start
            return False
        if leading:
            self._give_back_subject(phrase)
        clause.adjuncts.append(Adjunct(role, phrase, leading))
        if not leading:
            self._relative(phrase.members[-1], clause)
        elif phrase.determiner == "each" and not _is_period(phrase):
            self._relative(phrase, clause, in_subject=True)
        return True

    def _give_back_subject(self, phrase: Phrase) -> None:
        """ "At the fair Adam bought": with no comma, the place has swallowed the subject."""
        while phrase.of:
            phrase = phrase.of
        if (
            not is_finite(self.peek())
            and not self.peek().tag("adverb")
            and self.peek().text not in ("and", "'s")
        ):
            named = [
                i
                for i, word in enumerate(phrase.words)
                if i and word.entry.name and not word.tag("time_noun")
            ]
        else:
            named = [
                i for i, word in enumerate(phrase.words) if i and (word.entry.name or word.entry.unknown)
            ]
        if named and self.peek().text != "," and not phrase.conjuncts:
            self.at = self.words.index(phrase.words[named[0]])
            del phrase.words[named[0] :]

    def _subject_and_predicate(self, clause: Clause, previous: Clause | None) -> None:
        start = self.at
        gapped = (
            previous is not None and bool(previous.verb) and not starts_clause(self) and not self._has_verb()
        )
        if gapped and previous:
            self._gapped(clause, previous)
            return
        subject = (
            read_coordinated(self, "subject")
            if starts_phrase(self) or self.peek().tag("bound") or self.peek().tag("comparative")
            else None
        )
        if subject is None:
            self._complements(clause)
            return
        clause.subject = subject
        self._after_subject(subject, clause)
        if read_verb_group(self, clause):
            self._complements(clause)
        elif previous and previous.verb:
            self.at, clause.subject = start, None
            self._gapped(clause, previous)
        else:
            self._complements(clause)

    def _has_verb(self) -> bool:
        """Whether a longer subject, with conjuncts or a relative clause, meets a verb."""
        start, trial = self.at, Clause(self.peek().span)
        subject = read_coordinated(self, "subject") if starts_phrase(self) else None
        if subject:
            self._after_subject(subject, trial)
            read_adverbs(self, trial)
        found = subject is not None and is_finite(self.peek())
        self.at = start
        return found

    def _after_subject(self, subject: Phrase, clause: Clause) -> None:
        """An apposition, a relative clause or a time between the subject and its verb."""
        last = subject.members[-1]
        if self.peek().text == "," and self.peek(1).tag("relative"):
            self.take()
        elif self.peek().text == ",":
            start = self.at
            self.take()
            other = read_phrase(self, "object") if starts_phrase(self) else None
            if other and not other.amount and (self.skip(",") or is_finite(self.peek())):
                last.adjuncts.append(Adjunct("alias", other))
            elif (
                is_finite(self.words[start + 1] if start + 1 < len(self.words) else self.peek()) and not other
            ):
                self.at = start + 1
            else:
                self.at = start
        if self.peek().text in ("as", "than") and subject.amount and starts_phrase(self, 1):
            self.take()
            clause.than = Clause(self.peek().span, "than", subject=read_phrase(self, "subject"))
        if self._relative(last, clause, in_subject=True):
            self.skip(",")
        if self.peek().text == "each" and last.adjuncts and last.adjuncts[-1].phrase.amount:
            self.take()
            last.adjuncts[-1].phrase.each = True
        while starts_time(self):
            self._time(clause)

    def _gapped(self, clause: Clause, previous: Clause) -> None:
        """ "and 10 hours on Saturday": the verb, and perhaps the subject, is the last clause's."""
        model = previous
        while model.link == "relative" and model.host:
            model = model.host
        while model.link == "purpose" and model.host and not any(phrase.amount for phrase in model.objects):
            model = model.host
        for dependent in model.dependents:
            if dependent.link == "purpose" and any(phrase.amount for phrase in dependent.objects):
                model = dependent if not any(phrase.amount for phrase in model.objects) else model
        clause.verb, clause.tense, clause.mood, clause.passive = (
            model.verb,
            model.tense,
            model.mood,
            model.passive,
        )
        self._complements(clause)
        if not clause.objects:
            clause.verb = ""
            return
        clause.link, clause.host = "or" if clause.link == "or" else "gapped", model
        clause.subject, clause.shares_subject = model.subject, True
        clause.adverbs |= model.adverbs & {"there", "not", "start", "now"}
        first = clause.objects[0]
        if first.determiner == "each" and clause.dependents:
            clause.objects.remove(first)
        elif len(clause.objects) == 2 > len(model.objects) and not first.amount:
            clause.subject, clause.shares_subject = clause.objects.pop(0), False
        elif len(clause.objects) == 1 < len(model.objects) and not model.objects[0].amount:
            clause.objects.insert(0, model.objects[0])
        roles = {adjunct.role for adjunct in clause.adjuncts}
        clause.adjuncts += [
            a for a in model.adjuncts if a.leading and a.role not in roles and not a.phrase.amount
        ]

    def _complements(self, clause: Clause, in_subject: bool = False) -> None:
        while not self.done:
            word = self.peek()
            if word.kind is Kind.PUNCT or word.tag("conjunction") or (in_subject and is_finite(word)):
                return
            if word.tag("subordinator") and self._is_subordinator():
                return
            if word.tag("question") and not word.entry.open and not (word.text == "what" and clause.objects):
                return
            if self._starts_new_clause(clause):
                return
            before = self.at
            self._complement(clause)
            if self.at == before:
                clause.loose.append(self.take())

    def _starts_new_clause(self, clause: Clause) -> bool:
        word = self.peek()
        if word.text == "that":
            return self._clause_after(1)
        if word.text == "then":
            return is_finite(self.peek(1)) or self._clause_after(1)
        if is_subject_pronoun(word) and word.text not in ("it", "you"):
            return True
        if word.text == "there" and self.peek(1).tag("auxiliary"):
            return True
        has_amount = any(phrase.amount for phrase in clause.objects)
        if (
            self.peek(-1).tag("report_verb")
            and not clause.objects
            and not word.is_number
            and self._clause_after(0)
        ):
            return True
        return (
            (word.entry.name or has_amount)
            and not word.is_number
            and starts_phrase(self)
            and self._clause_after(0)
            and not starts_time(self)
        )

    def _complement(self, clause: Clause) -> None:
        word, following = self.peek(), self.peek(1)
        if (
            word.tag("comparative")
            and following.text == "than"
            and any(p.amount and p.amount.direction for p in clause.objects)
        ):
            self.take()  # "how many more does she have more than Bo"
        elif word.tag("marker") == "than" or (word.text == "as" and _awaits_as(clause)):
            self.take()
            clause.than = self._fragment()
            if clause.question:  # "than Bo in 6 days" holds for both sides
                windows = [
                    a
                    for a in clause.than.adjuncts
                    if _is_period(a.phrase)
                    and (a.phrase.amount or a.phrase.determiner in ("indefinite", "each") or a.role == "per")
                ]
                clause.adjuncts += windows
                clause.than.adjuncts = [a for a in clause.than.adjuncts if a not in windows]
        elif word.text == "what" and clause.objects:
            clause.than = self._fragment()
        elif starts_time(self):
            self._time(clause)
        elif self._is_infinitive():
            self.take()
            self._dependent(clause, "purpose")
        elif (word.text, following.text, self.peek(2).text) == ("the", "same", "as") or (
            word.text,
            following.text,
        ) == ("equal", "to"):
            self.at += 3 if word.text == "the" else 2
            if not self.peek().is_number:
                clause.objects.append(Phrase(following.span, amount=Amount("same", word, compares=True)))
                clause.than = self._fragment()
        elif word.text == "as" and following.tag("aspect") and self.peek(2).text == "as":
            self.at += 2
            clause.objects.append(
                Phrase(word.span, amount=Amount("same", word, compares=True, aspect=following.tag("aspect")))
            )
        elif word.tag("particle") and self._is_particle(clause):
            phrasal = f"{clause.verb} {self.take().text}"
            if phrasal in self.catalog.verbs:
                clause.verb = phrasal
            elif word.text not in ("home", "back", "inside", "in", "on", "up"):
                clause.traits.append(word)
        elif (
            word.tag("preposition")
            and not self._is_bound()
            and not (word.text == "as" and following.tag("marker"))
        ):
            if not self._adjunct(clause):
                clause.adjuncts.append(
                    Adjunct(self.take().tag("preposition"), Phrase(word.span, pronoun="gap"))
                )
        elif word.tag("adverb") and not self._is_determiner():
            note_adverb(self.take(), clause)
        elif self._is_participle() and (clause.objects or clause.adjuncts or not following.entry.nominal):
            self._dependent(clause, "purpose")
        elif (
            word.entry.form == "past"
            and word.entry.open
            and clause.objects
            and (not starts_phrase(self, 1) or starts_time(self, 1))
        ):
            self._dependent(clause, "participle")
        elif (
            clause.verb in ("see", "watch")
            and clause.objects
            and word.entry.form == "base"
            and following.is_number
        ):
            self._dependent(clause, "purpose")
        elif word.tag("bound") and (following.is_number or following.text == "as"):
            self._object(clause)
        elif self._is_trait(clause):
            clause.traits.append(self.take())
        elif not self._object(clause):
            clause.loose.append(self.take())

    def _is_particle(self, clause: Clause) -> bool:
        word = self.peek()
        if not word.tag("preposition"):
            return True
        return not starts_phrase(self, 1) or (starts_time(self, 1) and word.text in ("off", "over"))

    def _is_trait(self, clause: Clause) -> bool:
        entry, following = self.peek().entry, self.peek(1)
        if not entry.open or not (entry.adjective or entry.adverb):
            return False
        return not (
            following.entry.open and (following.entry.nominal or following.entry.unknown)
        ) or starts_time(self, 1)

    def _object(self, clause: Clause) -> bool:
        phrase = read_coordinated(self, "object")
        if phrase is None:
            return False
        if self.peek().text in ("ago", "later", "from now") and phrase.amount:
            clause.adjuncts.append(Adjunct("ago" if self.take().text == "ago" else "later", phrase))
        elif (
            phrase.determiner == "each"
            and (clause.objects or _is_period(phrase))
            and not self._is_participle()
        ):
            self._relative(phrase, clause) if self.peek().tag("relative") else None
            clause.adjuncts.append(Adjunct("time" if _is_period(phrase) else "per", phrase))
        elif (
            phrase.determiner == "indefinite"
            and _is_period(phrase)
            and (clause.objects or clause.question)
            and not phrase.of
        ):
            clause.adjuncts.append(Adjunct("per", phrase))
        else:
            clause.objects.append(phrase)
            self._relative(phrase.members[-1], clause)
        return True

    def _dependent(self, host: Clause, link: str) -> None:
        start = self.at
        clause = Clause(self.peek().span, link, host, host.subject, shares_subject=True, tense=host.tense)
        if "there" in host.adverbs and host.objects and link == "purpose" and self.peek().entry.form == "ing":
            clause.subject = host.objects[-1]  # "There are 9 pupils making"
        if (
            host.verb in _TAKES_ACTOR
            and host.objects
            and not host.adjuncts
            and not host.question
            and (not host.objects[-1].amount or host.verb in ("see", "watch"))
        ):
            clause.subject, clause.shares_subject = host.objects.pop(), False  # "wants each of them to have"
            clause.mood = "wish" if host.verb in ("want", "ask", "tell") else ""
        read_verb_group(self, clause, "be" if link == "participle" else None)
        if self.at == start:
            host.loose.append(self.take())
            return
        clause.mood, clause.tense = clause.mood or host.mood, host.tense
        self._complements(clause)
        for phrase in clause.objects[-1:]:  # "32 tickets playing darts and 25 playing pool"
            counted = next((other for other in phrase.conjuncts if other.amount), None)
            if counted and not phrase.amount and any(own.amount for own in host.objects):
                self.at = next(i for i, word in enumerate(self.words) if word.span[0] >= counted.span[0]) - 1
                del phrase.conjuncts[phrase.conjuncts.index(counted) :]
                clause.adjuncts, clause.dependents = [], []
        clause.span = self.span_from(start)
        host.dependents.append(clause)

    def _relative(self, phrase: Phrase, host: Clause, in_subject: bool = False) -> bool:
        word, start = self.peek(), self.at
        if phrase.pronoun or not (phrase.words or phrase.of):
            return False
        marked = bool(word.tag("relative")) and not starts_time(self)
        scaled = phrase.amount is not None and phrase.amount.scale is not None and phrase.of is not None
        contact = (
            is_subject_pronoun(word)
            and word.text not in ("it", "you")
            and host.link not in ("if", "when", "after")
        )
        contact = contact and (phrase.determiner in ("definite", "each", "all") or self._has_gap())
        contact = contact or (
            (scaled or phrase.determiner in ("definite", "each"))
            and (word.entry.name or word.entry.unknown or word.text == "the" or bool(word.tag("possessive")))
            and starts_clause(self)
            and not starts_time(self)
        )
        reduced = in_subject and self._is_reduced()
        if not (marked or contact or reduced):
            return False
        self.at += marked
        clause = Clause(word.span, "relative", host)
        if not reduced and starts_clause(self) and not (marked and self._starts_predicate()):
            clause.subject = read_coordinated(self, "subject")
        else:
            clause.subject, clause.shares_subject = phrase, True
        if not read_verb_group(self, clause, "be" if reduced else None):
            self.at = start
            return False
        self._complements(clause, in_subject)
        clause.span = self.span_from(start)
        phrase.relative = clause
        return True

    def _has_gap(self) -> bool:
        """ "9 tables he was waiting on": the verb after the pronoun has no object of its own."""
        ahead = 1
        while self.peek(ahead).kind is Kind.WORD:
            ahead += 1
        return not self.peek(ahead).is_number and ahead < 7

    def _is_reduced(self) -> bool:
        """ "The distance travelled by Ben is": a participle, with the finite verb still to come."""
        word = self.peek()
        if not word.entry.open or not (
            word.entry.form == "ing" or (word.is_past and self.peek(1).tag("preposition"))
        ):
            return False
        ahead = 1
        while self.peek(ahead).kind is not Kind.PUNCT and not self.peek(ahead).tag("conjunction"):
            following = self.peek(ahead)
            if following.tag("subordinator") or following.tag("relative") or is_subject_pronoun(following):
                return False
            if following.tag("auxiliary") in ("be", "was"):
                return True
            ahead += 1
        return False

    def _fragment(self) -> Clause:
        """What follows "than" or "as": any part of a clause."""
        start = self.at
        clause = Clause(self.peek().span, "than")
        self.skip("what")
        if self.peek().text == "that" and self.peek(1).text == "of":
            self.at += 2
        if self.peek().text == "there":
            clause.adverbs.add(self.take().text)
            read_verb_group(self, clause)
        elif (
            self.peek().text in ("that", "this")
            and not self.peek(1).entry.open
            and not self.peek(1).text == "of"
        ):
            clause.subject = read_phrase(self, "object")
            return clause
        elif starts_phrase(self) and not starts_time(self):
            verb_follows = starts_clause(self) and not self._and_comes_first()
            clause.subject = read_coordinated(self, "subject") if verb_follows else self._compared_phrase()
            if verb_follows:
                read_verb_group(self, clause)
            elif clause.subject:
                self._relative(clause.subject, clause)
        elif is_finite(self.peek()):
            read_verb_group(self, clause)
        while not self.done and not (is_finite(self.peek()) and self.peek().tag("auxiliary")):
            before = self.at
            word = self.peek()
            if (
                word.kind is Kind.PUNCT
                or word.tag("conjunction")
                or (word.tag("subordinator") and self._is_subordinator())
            ):
                break
            if word.tag("question") or self._starts_new_clause(clause):
                break
            self._complement(clause)
            if self.at == before:
                break
        clause.span = self.span_from(start)
        return clause

    def _and_comes_first(self) -> bool:
        """ "than Ana and Bo has 3": the verb is the next clause's, unless nothing follows it."""
        start = self.at
        read_phrase(self, "subject")
        is_joined = self.peek().text == "and"
        while is_joined and not self.done and (self.peek(-1).text == "and" or not is_finite(self.peek())):
            self.take()
        is_next = is_joined and (starts_phrase(self, 1) or bool(self.peek(1).tag("adverb") == "also"))
        self.at = start
        return is_next

    def _compared_phrase(self) -> Phrase | None:
        start = self.at
        phrase = read_coordinated(self, "object")
        if phrase and phrase.words[1:] and phrase.words[0].entry.name and phrase.head.entry.form == "base":
            phrase.words.pop()  # "than Bo walk"
        if (
            phrase
            and phrase.conjuncts
            and (
                any(member.amount for member in phrase.conjuncts)
                or (is_finite(self.peek()) and starts_phrase(self, 1))
            )
        ):
            self.at = start
            return read_phrase(self, "object")
        return phrase

    def _question(self, clause: Clause) -> None:
        clause.question = True
        word = self.peek()
        if word.tag("question") in ("command", "what"):
            self._what(clause)
            return
        if word.tag("question") == "how":
            amount = Amount("hole", self.take(), aspect=self.peek().tag("aspect") or "manner")
            self.take()
            asked: Phrase | None = Phrase(self.span_from(self.at - 2), amount=amount)
        else:
            asked = read_phrase(self, "subject")
        if asked is None or asked.amount is None:
            clause.loose.append(word)
            return
        self._after_asked(clause, asked)

    def _after_asked(self, clause: Clause, asked: Phrase) -> None:
        assert asked.amount
        while self.peek().text == "and" and starts_phrase(self, 1):
            self.take()
            if conjunct := read_phrase(self, "subject"):
                asked.conjuncts.append(conjunct)
        if self.peek().tag("aspect") and not asked.amount.aspect and not read_direction(self, asked.amount):
            asked.amount.aspect = self.take().tag("aspect")
        while True:
            before = self.at
            read_adverbs(self, clause)
            read_attached(self, asked)
            if self.peek().text == ",":
                self.take()
            if self.peek().tag("marker") == "than":
                self.take()
                is_noun = starts_phrase(self) and not starts_time(self)
                clause.than = (
                    Clause(self.peek().span, "than", subject=read_phrase(self, "subject"))
                    if is_noun
                    else self._fragment()
                )
            if self.at == before:
                break
        clause.adjuncts += asked.adjuncts
        asked.adjuncts = []
        self._relative(asked, clause, in_subject=True)
        if self.peek().tag("auxiliary") and self._is_inverted(asked):
            auxiliary = note_auxiliary(self.take(), clause)
            read_adverbs(self, clause)
            if self.skip("there"):
                clause.adverbs.add("there")
            else:
                clause.subject = read_coordinated(
                    self, "inverted" if auxiliary not in ("be", "have") else "subject"
                )
                if clause.subject:
                    _lift_units(clause)
                if clause.subject and auxiliary != "be":
                    self._relative(clause.subject, clause, in_subject=True)
            read_verb_group(self, clause, auxiliary)
            clause.objects.append(asked)
        elif starts_clause(self):  # "find how many apples Tom has"
            self._subject_and_predicate(clause, None)
            clause.objects.insert(0, asked)
            return
        else:
            clause.subject = asked
            read_verb_group(self, clause)
        self._complements(clause)

    def _is_inverted(self, asked: Phrase) -> bool:
        assert asked.amount
        meaning = self.peek().tag("auxiliary")
        ahead = (
            2
            if self.peek(1).tag("adverb") in ("not", "now", "left", "filler") and self.peek(1).text != "left"
            else 1
        )
        following = self.peek(ahead)
        if following.text == "there":
            return True
        if not starts_phrase(self, ahead):
            return False
        if meaning in ("be", "was", "have", "had"):
            if (
                asked.amount.aspect
                or (
                    asked.head.entry.unit
                    and meaning in ("be", "was")
                    and following.entry.form not in ("past", "ing")
                )
                or (not asked.words and not asked.of and asked.amount.word.text == "how much")
            ):
                return not following.is_past
            start = self.at
            self.at += ahead
            subject = (
                None
                if following.entry.form in ("past", "ing") and not following.entry.name
                else read_coordinated(self, "subject")
            )
            read_adverbs(self, Clause(following.span))
            verb = self.peek()
            self.at = start
            return subject is not None and (
                verb.entry.form in ("past", "ing") or verb.is_past or verb.text == "able"
            )
        entry = following.entry
        if entry.form == "base" and entry.open:  # "did not come", but "did Mark eat"
            after = self.peek(ahead + 1)
            return entry.name or (
                entry.nominal and (after.entry.form == "base" or after.text == "'s" or after.entry.name)
            )
        return True

    def _what(self, clause: Clause) -> None:
        """ "What is the...", "Find the...", "What fraction of..."."""
        word = self.take()
        hole = Phrase(word.span, amount=Amount("hole", word))
        if self.peek().tag("question"):
            self._question(clause)
            return
        if word.tag("question") == "what" and not self.peek().tag("auxiliary"):
            if self.peek().tag("aspect_noun") == "number" and self.peek(1).text == "of":
                self.at += 2
            named = read_phrase(self, "subject")
            if named:
                hole.words, hole.of, hole.span = named.words, named.of, (word.span[0], named.span[1])
            self._after_asked(clause, hole)
            return
        auxiliary: str | None = None
        if self.peek().tag("auxiliary"):
            auxiliary = note_auxiliary(self.take(), clause)
            auxiliary = "be" if self.skip("be") else auxiliary
        if self._number_of(clause, hole):
            return
        clause.subject = read_coordinated(self, "subject" if auxiliary in (None, "be") else "inverted")
        if clause.subject:
            self._relative(clause.subject.members[-1], clause)
            _lift_units(clause)
        if auxiliary in (None, "be"):
            clause.verb = "be"
        else:
            read_verb_group(self, clause, auxiliary)
        clause.objects.append(hole)
        self._complements(clause)

    def _number_of(self, clause: Clause, hole: Phrase) -> bool:
        """ "the total number of apples that Tom has" asks "how many apples does Tom have"."""
        assert hole.amount
        ahead = int(self.peek().text == "the")
        marks = set()
        while self.peek(ahead).text in ("total", "combined", "overall", "average", "possible") or self.peek(
            ahead
        ).tag("extreme"):
            hole.amount.marks |= {self.peek(ahead).tag("extreme")} - {""}
            marks.add("average" if self.peek(ahead).text == "average" else "total")
            ahead += 1
        is_bare = self.peek(ahead).text == "amount" and self._clause_after(ahead + 1)
        if self.peek(ahead).tag("aspect_noun") != "number" or (
            self.peek(ahead + 1).text != "of" and not is_bare
        ):
            return False
        if self.peek(ahead).text == "sum":
            return False
        start = self.at
        self.at += ahead + 2 - is_bare
        counted = Phrase(self.peek(-1).span) if is_bare else read_phrase(self, "subject")
        if counted is None or counted.amount:
            self.at = start
            return False
        if counted.words[1:] and counted.head.entry.name:  # "of apples Tom has"
            self.at = self.words.index(counted.words.pop())
        hole.words, hole.of, hole.owner = counted.words, counted.of, counted.owner
        hole.span = (hole.span[0], counted.span[1])
        clause.adverbs |= marks
        while self.peek().text == "and" and starts_phrase(self, 1):
            self.take()
            if conjunct := read_phrase(self, "subject"):
                hole.conjuncts.append(conjunct)
        read_attached(self, hole)
        clause.adjuncts += hole.adjuncts
        hole.adjuncts = []
        marked = self.skip("that", "which", "who")
        if starts_clause(self) or self._has_verb():
            if self.skip("there"):
                clause.adverbs.add("there")
                read_verb_group(self, clause)
                self._complements(clause)
            else:
                self._subject_and_predicate(clause, None)
            clause.objects.insert(0, hole)
            return True
        clause.subject = hole
        read_verb_group(self, clause, None if marked or self.peek().tag("auxiliary") else "be")
        self._complements(clause)
        return True


def _lift_units(clause: Clause) -> None:
    """In "how tall is the tree in feet", the unit belongs to the question and not to the tree."""
    assert clause.subject
    last = clause.subject.members[-1]
    clause.adjuncts += [
        a
        for a in last.adjuncts
        if a.phrase.head.entry.unit and not a.phrase.amount and a.role == "at" and not a.phrase.determiner
    ]
    last.adjuncts = [a for a in last.adjuncts if a not in clause.adjuncts]


def _place_whole(clause: Clause) -> None:
    """ "Of the 42 apples in the basket, 17 are green" is "17 of the 42 apples in the basket are green"."""
    first = clause.adjuncts[0] if clause.adjuncts else None
    if (
        first is None
        or not first.leading
        or first.role not in ("of", "from")
        or not (first.role == "of" or first.phrase.amount)
    ):
        return
    parts = [
        p
        for p in (clause.subject, *clause.objects)
        if p and p.amount and not p.of and p.amount.kind != "hole" and not p.amount.compares
    ]
    if parts and (not parts[0].words or parts[0].head.entry.noun == first.phrase.head.entry.noun):
        clause.adjuncts.remove(first)
        first.phrase.determiner = first.phrase.determiner or "definite"
        parts[0].of, parts[0].words = first.phrase, []


def _is_hole(phrase: Phrase) -> bool:
    return phrase.amount is not None and phrase.amount.kind == "hole"


def _is_period(phrase: Phrase) -> bool:
    unit = phrase.head.entry.unit
    return bool(phrase.head.tag("time_noun") or (unit and unit.dimension in ("time", "calendar")))


def _has_actor(previous: Clause | None, clause: Clause) -> bool:
    """ "and find 3 more" goes on with the story; a bare "find" asks."""
    return previous is not None and clause.link == "and"


def _awaits_as(clause: Clause) -> bool:
    phrases = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts), clause.subject]
    amounts = [member.amount for phrase in phrases if phrase for member in phrase.members if member.amount]
    return any(amount.compares or amount.kind in ("same", "scale") for amount in amounts)


def _merge(clause: Clause, more: Clause) -> None:
    """Words after a comma that make no clause of their own belong to the one before."""
    for adjunct in more.adjuncts:
        adjunct.leading = False
    clause.adjuncts += more.adjuncts
    clause.adverbs |= more.adverbs | ({"or"} if more.link == "or" else set())
    clause.traits += more.traits
    clause.loose += more.loose
    clause.than = clause.than or more.than
    for dependent in more.dependents:
        dependent.host, dependent.subject = clause, clause.subject
    clause.dependents += more.dependents
    clause.span = (clause.span[0], more.span[1])
