"""Whom and what a noun phrase refers to. A pronoun that could mean two stops the reading."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.features import Features, members
from quod.solver.strict.binding.nouns import head_and_modifiers, kind_in, number_of
from quod.solver.strict.grammar.lexicon import Lexicon, Word
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Pronoun, Role
from quod.solver.strict.meanings import THEY, Mark, Number, Setting, Slot, Thing
from quod.solver.typed import Span

_GENDERS = {Class.MALE: Pronoun.MALE, Class.FEMALE: Pronoun.FEMALE}


class Referents:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._mentioned: dict[Thing, Span] = {}  # and where last
        self._first: dict[Thing, Span] = {}
        self.subjects: set[Thing] = set()
        self._agents: set[Thing] = set()  # whatever they are called, they do what people do
        self._genders: dict[Thing, Pronoun] = {}
        self._meant: dict[Pronoun, Thing] = {}  # by its last use
        self.group: frozenset[Thing] = frozenset()
        self._resolved: dict[Span, frozenset[Thing]] = {}
        self._latest: tuple[int, Thing] | None = None  # what a relative clause would be about
        self._own: frozenset[Thing] = frozenset()  # the subject of the clause in hand, if it is one person
        self.sizes: list[tuple[Thing, Number]] = []
        self.labels: list[tuple[frozenset[str], Number]] = []  # each with the words that may be its unit

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(" ".join([*sorted(thing.modifiers), thing.head]) for thing in self._mentioned)

    def knows(self, noun: str) -> bool:
        """Whether things of that name, or people who could be called so, were told of one by one."""
        people = [thing for thing in self.subjects if thing.person]
        is_mentioned = any(self._lexicon.is_a(thing.head, noun) for thing in self._mentioned)
        return is_mentioned or (len(people) > 1 and self._lexicon.is_under(noun, Class.PERSON))

    def first_span(self, thing: Thing) -> Span:
        return self._first[thing]

    def subject(self, phrase: Phrase) -> frozenset[Thing]:
        self._own = frozenset()
        things = self.things(phrase, may_be_name=True)
        self._own = frozenset(
            thing for thing in things if thing.person and not thing.owner and len(things) == 1
        )
        self.subjects |= things
        if len(things) > 1 or any(thing.plural and thing.person for thing in things):
            self.group = things
        return things

    def acted(self, things: Collection[Thing]) -> None:
        self._agents.update(things)

    def things(
        self, phrase: Phrase, besides: Collection[Thing] = (), may_be_name: bool = False
    ) -> frozenset[Thing]:
        """`besides` are the clause's subjects, whom an object pronoun does not mean."""
        if phrase.span not in self._resolved:
            found = [self._party(member, besides, may_be_name) for member in members(phrase)]
            self._resolved[phrase.span] = frozenset().union(*found)
        return self._resolved[phrase.span]

    def setting(self, phrase: Phrase, subjects: Collection[Thing]) -> Setting:
        """Words that were kept unanalysed are one thing, headed by the first."""
        with Features(phrase) as features:
            slot = Slot(features.constant(Role.SLOT))
            if party := features.phrase(Role.THING):
                things = self.things(party, subjects, may_be_name=slot is Slot.TO)
                is_time = slot is Slot.AT and all(map(self._is_a_date, things))
                return Setting(Slot.WHEN if is_time else slot, things)
            lemmas = [word.lemma for word in features.words(Role.WORD) if Class.FUNCTION not in word.symbols]
        return Setting(slot, frozenset([Thing("".join(lemmas[:1]), frozenset(lemmas[1:]))]))

    def _is_a_date(self, thing: Thing) -> bool:
        """As "the second" and "Valentine's Day" are, and "a rainy day" is not."""
        is_particular = bool(thing.modifiers or thing.owner) and not (thing.generic or thing.plural)
        return is_particular and self._lexicon.is_in(thing.head, Class.DATE)

    def counted(self, thing: Thing, span: Span) -> None:
        """One thing that is counted may be called "it" later. Several may only have a relative clause."""
        if thing.plural:
            self._is_latest(thing, span)
        else:
            self._mention(thing, span)

    def _is_latest(self, thing: Thing, span: Span) -> None:
        if not self._latest or self._latest[0] <= span[1]:
            self._latest = (span[1], thing)

    def owners(self, phrase: Phrase) -> frozenset[Thing]:
        """In the clause of someone who is named, "his" is his own if it can be."""
        rivals = [thing for thing in self._mentioned if thing not in self._own and self._own]
        pronouns = [
            self._lexicon.pronouns[v.token.text]
            for k, v in phrase.features
            if k is Role.PRONOUN and isinstance(v, Word)
        ]
        can_be = any(
            self._genders.get(thing, pronoun) is pronoun
            for thing in self._own
            for pronoun in pronouns
            if pronoun in _GENDERS.values()
        )
        others = [thing for thing in rivals if self._genders.get(thing) in pronouns]
        is_guessed = not any(thing in self._genders for thing in self._own)
        return self.things(phrase, rivals if can_be and not (is_guessed and others) else (), may_be_name=True)

    def notice_owners(self, words: Sequence[Word]) -> None:
        for word, following in pairwise(words):
            if Class.NAME in word.symbols and Class.POSSESSIVE in following.symbols and not self._mentioned:
                self._mention(Thing(word.noun, person=True), word.token.span)

    def notice(self, words: Iterable[Word]) -> None:
        """People who are named in passing may be meant by a later pronoun."""
        for word in words:
            if Class.NOUN in word.symbols:
                self._is_latest(Thing(f"_{Pronoun.NEUTER}"), word.token.span)
            if not word.symbols.isdisjoint(_GENDERS) and Class.PLURAL not in word.symbols:
                self._mention(self._earlier(Thing(word.noun, person=True)), word.token.span)

    def _party(self, phrase: Phrase, besides: Collection[Thing], may_be_name: bool) -> frozenset[Thing]:
        with Features(phrase) as features:
            size = number_of(self._lexicon, features.word(Role.SIZE))
            if word := features.word(Role.PRONOUN):
                things = self._pronoun(self._lexicon.pronouns[word.token.text], phrase.span, besides)
            else:
                things = frozenset([self._described(features, may_be_name)])
        if size:
            self.sizes.append((next(iter(things)) if len(things) == 1 else THEY, size))
        for thing in things:
            self._mention(thing, phrase.span)
        return things

    def _described(self, features: Features, may_be_name: bool) -> Thing:
        head, modifiers = head_and_modifiers(self._lexicon, features)
        head = head or self._elided(features.span)
        if label := number_of(self._lexicon, features.word(Role.LABEL)):
            self.labels.append((modifiers, label))
            modifiers |= {str(label.value)}
        content, possessor = features.phrase(Role.CONTENT), features.phrase(Role.OWNER)
        inside = kind_in(self._lexicon, content) if content else None
        owners = self._owners_of(head, possessor) if possessor else frozenset()
        plural = Mark.PLURAL in features.marks
        is_bare = features.marks.isdisjoint((Mark.DEFINITE, Mark.INDEFINITE))
        is_name = is_bare and not plural and (may_be_name or self._gender_of(head, modifiers) is not None)
        thing = Thing(
            head,
            modifiers | (inside.modifiers if inside else frozenset()),
            owner=next(iter(owners)) if len(owners) == 1 else THEY if owners else None,
            person=self._lexicon.is_under(head, Class.PERSON)
            or (is_name and not any(self._lexicon.is_in(head, c) for c in (Class.MASS, Class.DATE))),
            plural=plural,
            generic=Mark.INDEFINITE in features.marks or (is_bare and plural),
            content=inside.head if inside else "",
        )
        if Mark.SAME in features.marks and self._earlier(thing) not in self._mentioned:
            raise Refusal("ambiguous_noun", features.span)
        return thing if thing.generic else self._earlier(thing, is_bare)

    def _owners_of(self, head: str, possessor: Phrase) -> frozenset[Thing]:
        """The second "his dad" is the same dad, and not that dad's own."""
        known = {thing.owner for thing in self._mentioned if thing.head == head and thing.owner}
        others = [thing for thing in self._mentioned if thing.head == head]
        if len(known) == 1 and possessor.has(Role.PRONOUN) and not self._own:
            return self.things(possessor, others)
        return self.owners(possessor)

    def _elided(self, span: Span) -> str:
        """ "The second" and "the other" are of the kind of the last thing that was one of several."""
        latest = sorted(self._mentioned, key=self._mentioned.__getitem__, reverse=True)
        ranked = [thing for thing in latest if any(word.isdigit() for word in thing.modifiers)]
        owned = [thing for thing in latest if thing.owner and not thing.person]
        for thing in ranked or [thing for thing in latest if thing.generic and not thing.plural] or owned:
            return thing.head
        raise Refusal("noun_missing", span)

    def _earlier(self, thing: Thing, is_bare: bool = True) -> Thing:
        """The one earlier thing that this mention shortens, or else the thing itself."""
        words = {thing.head, *thing.modifiers}
        fitting = [
            earlier
            for earlier in self._mentioned
            if words <= {earlier.head, *earlier.modifiers}
            and (self._lexicon.is_a(thing.head, earlier.head) or (is_bare and earlier.person))
            and earlier.plural == thing.plural
            and not self._lexicon.any_in(earlier.modifiers - words, Class.OTHER)
            and thing.content in ("", earlier.content)
            and (
                thing.owner in (None, earlier.owner)
                or (earlier.generic and not earlier.owner and len(self.group) < 2)
            )
        ]
        if len(fitting) != 1:
            return thing
        if thing.person and not fitting[0].person:  # a name that was first met as an object
            self._mentioned[replace(fitting[0], person=True)] = self._mentioned.pop(fitting[0])
            return replace(fitting[0], person=True)
        return fitting[0]

    def _mention(self, thing: Thing, span: Span) -> None:
        self._mentioned[thing] = span
        self._first.setdefault(thing, span)
        self._is_latest(thing, span)
        if gender := self._gender_of(thing.head, thing.modifiers):
            self._genders.setdefault(thing, gender)

    def _gender_of(self, head: str, modifiers: frozenset[str]) -> Pronoun | None:
        """A title or a first name outranks the last word."""
        for words in (modifiers, [head]):
            found = {gender for cls, gender in _GENDERS.items() for w in words if self._lexicon.is_in(w, cls)}
            if len(found) == 1:
                return found.pop()
        return None

    def _pronoun(self, pronoun: Pronoun, span: Span, besides: Collection[Thing]) -> frozenset[Thing]:
        if pronoun is Pronoun.RELATIVE:
            if not self._latest:
                raise Refusal("ambiguous_pronoun", span)
            return frozenset([self._latest[1]])
        if pronoun in (Pronoun.SPEAKER, Pronoun.HEARER):
            return frozenset([Thing(f"_{pronoun}", person=True)])
        if pronoun is Pronoun.SEVERAL:
            is_whole_cast = all(thing in self.group for thing in self.subjects if thing.person)
            return self.group if self.group and is_whole_cast else frozenset([THEY])
        singular = [thing for thing in self._mentioned if not thing.plural and thing not in besides]
        if pronoun is Pronoun.NEUTER:
            candidates = [thing for thing in singular if not thing.person]
        else:
            fitting = [thing for thing in singular if self._genders.get(thing, pronoun) is pronoun]
            people = [
                thing
                for thing in fitting
                if thing.person and thing.head.lstrip("_") not in (Pronoun.SPEAKER, Pronoun.HEARER)
            ]
            subjects = [thing for thing in fitting if thing in self.subjects and not thing.is_anonymous]
            doers = [thing for thing in subjects if self._lexicon.is_under(thing.head, Class.DOER)]
            candidates = people or doers or [t for t in subjects if t in self._agents]
        thing = self._chosen(pronoun, candidates, span)
        self._meant[pronoun] = thing
        if pronoun is not Pronoun.NEUTER:
            self._genders[thing] = pronoun
        return frozenset([thing])

    def _chosen(self, pronoun: Pronoun, candidates: list[Thing], span: Span) -> Thing:
        if not candidates:
            return Thing(f"_{pronoun}", person=pronoun is not Pronoun.NEUTER)
        meant = self._meant.get(pronoun)
        candidates = [thing for thing in candidates if thing in self.subjects or thing == meant] or candidates
        if len(candidates) == 1:
            return candidates[0]
        if meant and meant == max(candidates, key=lambda thing: self._mentioned[thing][1]):
            return meant
        raise Refusal("ambiguous_pronoun", span)
