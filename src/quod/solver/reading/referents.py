"""Who and what a phrase refers to: names, descriptions and pronouns."""

from dataclasses import replace

from quod.solver.catalog import Catalog
from quod.solver.reading.choices import Choices
from quod.solver.reading.chunks import Word
from quod.solver.reading.descriptions import EVERYONE, UNSTATED, Thing, union
from quod.solver.reading.syntax import Clause, Phrase
from quod.solver.reading.tokens import Kind
from quod.solver.refusal import Refusal

_SPEAKERS = {"i": "I", "we": "we", "you": "you", "somebody": "someone"}


def _modifier(word: Word) -> str:
    if word.kind is Kind.ORDINAL:
        return f"{word.value}th"
    return word.entry.noun if word.entry.nominal else word.text


def is_name(phrase: Phrase) -> bool:
    head = phrase.head
    if (
        phrase.amount
        or not phrase.words
        or head.tag("time_noun") in ("day", "weekday")
        or (head.tag("time_noun") and phrase.words[0].tag("time_modifier"))
    ):
        return False
    if len(phrase.words) > 1 and phrase.words[0].tag("title") and not phrase.determiner:
        return True
    if phrase.determiner or phrase.owner:
        return (
            len(phrase.words) > 1 and head.entry.name and not head.entry.plural and _is_role(phrase.words[-2])
        )
    return head.entry.name or (head.entry.unknown and not head.entry.plural)


def _is_role(word: Word) -> bool:
    return word.entry.nominal and not word.entry.adjective


class Referents:
    def __init__(self, catalog: Catalog, choices: Choices) -> None:
        self.catalog, self.choices = catalog, choices
        self.subjects: list[Thing] = []  # the latest last
        self.seen: list[Thing] = []
        self.names: list[str] = []  # of the whole text
        self.counted: list[Thing] = []
        self._aliases: dict[Thing, Thing] = {}
        self._genders: dict[Thing, str] = {}
        self._resolved: dict[Phrase, Thing] = {}
        self._in_sentence: list[Thing] = []
        self._pronouns: dict[str, Thing] = {}  # within a sentence, a pronoun keeps its referent

    def new_sentence(self) -> None:
        self._in_sentence = []
        self._pronouns = {}

    def subject(self, clause: Clause) -> Thing | None:
        if clause.subject is None:
            return None
        for adjunct in clause.adjuncts:  # "For Ana's birthday she got"
            if adjunct.leading and adjunct.phrase.owner and not adjunct.phrase.owner.pronoun:
                self.thing(adjunct.phrase.owner)
        thing = self.group(clause.subject, clause, as_subject=True)
        if clause.link != "relative" and thing is not UNSTATED:
            self.subjects.append(thing)
            self._in_sentence.append(thing)
        return thing

    def group(self, phrase: Phrase, clause: Clause | None = None, as_subject: bool = False) -> Thing:
        return union([self.thing(member, clause, as_subject) for member in phrase.members])

    def thing(self, phrase: Phrase, clause: Clause | None = None, as_subject: bool = False) -> Thing:
        if phrase not in self._resolved:
            thing = self._pronoun(phrase, clause, as_subject) if phrase.pronoun else self._described(phrase)
            self._resolved[phrase] = thing
            self.seen.append(thing)
        return self._resolved[phrase]

    def is_person(self, thing: Thing) -> bool:
        if thing.members:
            return all(map(self.is_person, thing.members))
        return thing.named or thing.head == "person" or "person" in self.catalog.ancestors(thing.head)

    def _described(self, phrase: Phrase) -> Thing:
        words = phrase.words
        if is_name(phrase):
            return self._named(phrase)
        owner = self.thing(phrase.owner) if phrase.owner else None
        inner = self.group(phrase.of) if phrase.of else None
        if phrase.amount and phrase.of and phrase.of.head.tag("aspect_noun") and words:
            inner = None
        if phrase.of and phrase.of.pronoun in ("it", "they"):  # which things is for the measure to settle
            inner = None if words else Thing("", determiner=phrase.of.pronoun)
        if any(word.text == "x" for word in words):
            raise Refusal("unreadable_number", phrase.span)
        if not words and phrase.determiner == "another" and not phrase.amount and self.subjects:
            return Thing(self.subjects[-1].head, frozenset({f"other {phrase.span[0]}"}))
        if not words:
            return inner or (Thing("", owner=owner) if owner else UNSTATED)
        if (
            words[1:]
            and phrase.head.tag("group_noun") == "piece"
            and words[-2].entry.nominal
            and not words[-2].entry.adjective
            and not phrase.of
            and phrase.head.text.startswith("item")
        ):
            words = [
                *words[:-2],
                replace(words[-2], entry=replace(words[-2].entry, plural=True)),
            ]  # "souvenir items"
        head = words[-1]
        is_headless = (
            head.kind is not Kind.WORD or head.tag("marker") == "ones" or head.text in ("other", "remaining")
        )
        is_headless = is_headless or (
            head.entry.adjective
            and not self.catalog.is_kind(head.entry.noun)
            and bool(phrase.amount)
            and not head.entry.plural
            and not head.entry.unit
            and self.catalog.has_rivals(head.text)
        )
        is_several = (
            phrase.amount is not None
            and phrase.amount.number is not None
            and phrase.amount.word.value != 1
            and not phrase.of
        )
        is_sort = self.catalog.has_rivals(head.text) or not head.entry.nominal or head.entry.adverb
        is_headless = is_headless or (
            is_several
            and is_sort
            and not head.entry.plural
            and not head.entry.unit
            and head.entry.noun not in self.catalog.mass
            and any(t.plural for t in self.seen)
        )
        described = words if is_headless else words[:-1]
        mods = {
            _modifier(w)
            for w in described
            if not w.tag("idle_modifier")
            and not w.tag("extreme")
            and w.text not in ("one", "ones")
            and not w.tag("recurrence")
        }
        if phrase.size and phrase.size.amount:
            mods.add(f"{phrase.size.amount.word.value}-{phrase.size.head.entry.noun}")
        if phrase.determiner in ("this", "that") and (head.tag("time_noun") or head.entry.unit):
            mods.add("this")
        if phrase.determiner == "another" and not phrase.amount:
            mods.add(f"other {phrase.span[0]}")
        for adjunct in phrase.adjuncts:
            if adjunct.role != "alias" and not phrase.amount:
                self.thing(adjunct.phrase)
        thing = Thing(
            "" if is_headless else head.entry.noun,
            frozenset(mods),
            owner,
            content=inner,
            plural=head.entry.plural,
            determiner=phrase.determiner,
        )
        if inner and inner.named and thing.head in ("city", "town", "village", "state"):
            return inner
        if inner and not phrase.amount and (inner.named or head.tag("aspect_noun")):
            thing = replace(thing, owner=inner, content=None)
        for adjunct in phrase.adjuncts:
            if adjunct.role == "alias" and is_name(adjunct.phrase):
                self._aliases[thing] = self.thing(adjunct.phrase)
        return self._aliases.get(thing) or self._earlier(thing, phrase)

    def _named(self, phrase: Phrase) -> Thing:
        words = phrase.words
        if ((phrase.determiner or phrase.owner) and not phrase.words[0].tag("title")) or phrase.owner:
            name = Thing(words[-1].text, named=True)
            role = self._described(replace(phrase, words=words[:-1]))
            self._aliases[role] = name
            self._genders.setdefault(name, self.catalog.genders.get(role.head, ""))
            return name
        name = Thing(words[-1].text, frozenset(word.text for word in words[:-1]), named=True)
        same = [t for t in self.seen if t.named and {name.head, *name.mods} < {t.head, *t.mods}]
        return same[0] if len(set(same)) == 1 else name

    def _earlier(self, thing: Thing, phrase: Phrase) -> Thing:
        """ "The cafeteria" is the one school cafeteria that came before."""
        if (
            phrase.amount
            or thing.plural
            or not (phrase.determiner in ("definite", "this", "that") or thing.owner)
        ):
            return thing
        if phrase.head.tag("time_noun") or phrase.head.entry.unit or phrase.head.tag("aspect_noun"):
            return thing
        earlier = {
            seen: None
            for seen in self.seen
            if seen.head == thing.head
            and not seen.plural
            and thing.mods <= seen.mods
            and thing.owner in (None, seen.owner)
            and thing.content in (None, seen.content)
        }
        if len(earlier) == 1:
            return replace(next(iter(earlier)), determiner="definite")
        return thing

    def _gender(self, thing: Thing) -> str:
        stated = [self.catalog.genders.get(word, "") for word in (*sorted(thing.mods), thing.head)]
        titled = [
            gender
            for word, gender in zip(sorted(thing.mods), stated, strict=False)
            if gender and word in ("mr", "mrs", "ms", "miss")
        ]
        return next(iter(titled), "") or self._genders.get(thing) or next(filter(None, reversed(stated)), "")

    def _pronoun(self, phrase: Phrase, clause: Clause | None, as_subject: bool) -> Thing:
        pronoun = phrase.pronoun
        if pronoun in _SPEAKERS:
            return Thing(_SPEAKERS[pronoun].lower(), named=True)
        if pronoun in ("he", "she"):
            person = self._pronouns[pronoun] = self._person(phrase, clause, as_subject)
            return person
        if pronoun == "they" and (as_subject or clause is None):
            return self._they(clause)
        if pronoun == "it" and (as_subject or clause is None):
            if clause and clause.verb in ("take", "rain", "snow"):
                return UNSTATED
            things = [
                t for t in self.subjects + self.seen[-3:] if t.head and not t.plural and not self.is_person(t)
            ]
            subjects = [t for t in things if t in self.subjects]
            return (subjects or things or [UNSTATED])[-1]
        if pronoun == "everybody":
            return EVERYONE
        return Thing("", determiner=pronoun)

    def _person(self, phrase: Phrase, clause: Clause | None, as_subject: bool) -> Thing:
        """Subjects outrank other mentions, and this sentence's outrank the rest."""
        actor = None
        if clause and clause.subject and not as_subject and phrase.head.text == "":
            actor = self._resolved.get(clause.subject)  # "Ana gave her 3": not Ana

        def may_be(thing: Thing) -> bool:
            singular = not thing.plural and not thing.members and thing.head not in ("i", "we", "you")
            return singular and self.is_person(thing) and self._gender(thing) in ("", phrase.pronoun)

        def ranked(things: list[Thing]) -> list[Thing]:
            found = [t for t in dict.fromkeys(reversed(things)) if may_be(t) and t != actor]
            return [t for t in found if self._gender(t)] or found

        owners = [t.owner for t in self.subjects if t.owner]
        # "Her sister gave her 3": the story stays with the one whose sister it is.
        main = [t for t in self.subjects if not (t.owner and t.owner in self.subjects and may_be(t.owner))]
        local = ranked([t for t in self._in_sentence if t in main])[:1]
        same = self._pronouns.get(phrase.pronoun)
        if same and same != actor and (not local or local[0] == same or local[0].owner == same):
            return same
        if (
            clause is None
            and self._in_sentence
            and self._in_sentence[-1].owner
            and may_be(self._in_sentence[-1])
        ):
            return self._in_sentence[-1]  # "Joe's dad roasts his marshmallows"
        candidates = local or ranked(main) or ranked(owners) or ranked(self.seen)
        if (
            not local
            and len(candidates) == 1
            and candidates[0].owner
            and candidates[0].owner.named
            and may_be(candidates[0].owner)
            and candidates[0].owner != actor
        ):
            candidates = [candidates[0].owner, candidates[0]]  # "Ana's mom gave her $9. She bought"
        if (
            not candidates
            and not self.subjects
            and len(
                named := [t for name in self.names if may_be(t := Thing(name, named=True)) and t != actor]
            )
            == 1
        ):
            return named[0]  # the one person whom the text goes on to name
        if not candidates:
            others = [
                t
                for t in dict.fromkeys(reversed(self.subjects))
                if not t.plural and t != actor and t.determiner != "each"
            ]
            others = [t for t in others if not t.members]
            if len(others) == 1:
                return others[0]
            return Thing(phrase.pronoun, named=True)
        if len(candidates) > 1 and clause is None:  # "Ana's sister ... her": a relative is not her own owner
            candidates = [t for t in candidates if not t.owner] or candidates
        return self.choices.pick("ambiguous_pronoun", phrase.span, candidates)

    def _they(self, clause: Clause | None) -> Thing:
        verb = self.catalog.verbs.get(clause.verb) if clause else None
        is_of_things = (
            bool(clause and "each" in clause.adverbs)
            and not any(t.plural and self.is_person(t) for t in self.subjects)
            and len({t for t in self.subjects if self.is_person(t)}) < 2
        )
        things = [kind for kind in self.counted if kind.head not in self.catalog.units]
        if (is_of_things and things) or (verb and verb.frame.pays == "cost"):
            return things[-1] if things else EVERYONE
        subjects = [t for t in dict.fromkeys(reversed(self.subjects)) if t.determiner != "each"]
        people = [t for t in subjects if self.is_person(t)]
        if not subjects:
            return EVERYONE
        if not people:
            bodies = [t for t in subjects if not t.plural]
            return bodies[0] if len(bodies) == 1 else EVERYONE
        if people[0].plural and (len(people) == 1 or people[0].members):
            return people[0]
        return EVERYONE
