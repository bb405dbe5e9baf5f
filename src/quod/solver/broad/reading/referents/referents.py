"""Who and what a phrase refers to: names, descriptions and pronouns."""

from dataclasses import replace

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, UNSTATED, Thing, union
from quod.solver.broad.reading.dimensions import is_period
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.referents.choices import Choices
from quod.solver.broad.reading.referents.heads import abbreviates, another, is_name, may_repeat, plain_thing
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal

_SPEAKERS = ("i", "we", "you", "somebody")


def _others(clause: Clause) -> list[Phrase]:
    """Those who take part in a clause beside its subject."""
    receivers = [adjunct.phrase for adjunct in clause.adjuncts if adjunct.role in ("to", "from")]
    return [phrase for phrase in (*clause.objects, *receivers) if not phrase.reflexive]


def _takes_of_them(clause: Clause) -> bool:
    return any(phrase.of and phrase.of.pronoun == "they" for phrase in clause.objects)


def _is_a_name(word: Word) -> bool:
    entry = word.entry
    is_unlisted = entry.unknown and not entry.plural and len(word.text) > 2 and "-" not in word.text
    return is_unlisted or (entry.name and not entry.verb)


def _latest_first(things: list[Thing]) -> list[Thing]:
    return list(dict.fromkeys(reversed(things)))


class Referents:
    def __init__(self, lexicon: Lexicon, choices: Choices, text: list[list[Word]]) -> None:
        self.lexicon, self.choices, self.text = lexicon, choices, text
        self.subjects: list[Thing] = []  # the latest last
        self.seen: list[Thing] = []
        self.counted: list[Thing] = []
        self._aliases: dict[Thing, Thing] = {}
        self._genders: dict[Thing, str] = {}
        self._called: dict[Thing, str] = {}  # the first of "he" and "she" that stood for each
        self._resolved: dict[Phrase, Thing] = {}
        self._in_sentence: list[Thing] = []
        self._last_clause: Clause | None = None
        self._holders: set[Thing] = set()  # subjects that were said to have a count of their own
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
        self._last_clause = clause
        if clause.link != "relative" and thing is not UNSTATED:
            self.subjects.append(thing)
            self._in_sentence.append(thing)
            if clause.verb in WORDS.having and clause.counts_an_object and not clause.question:
                self._holders.add(thing)
        return thing

    def group(self, phrase: Phrase, clause: Clause | None = None, as_subject: bool = False) -> Thing:
        if not phrase.conjuncts and not (thing := self.thing(phrase, clause, as_subject)).members:
            return thing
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
        return thing.named or self.lexicon.is_person(thing.head)

    def _described(self, phrase: Phrase) -> Thing:
        if is_name(phrase):
            return self._named(phrase)
        owner = self._owner(phrase, phrase.owner) if phrase.owner else None
        inner = self._inner(phrase)
        if any(word.text in WORDS.variables for word in phrase.words):
            raise Refusal("unreadable_number", phrase.span)
        if not phrase.words:
            if phrase.determiner == "another" and not phrase.amount and self.subjects:
                others = [thing for thing in self.seen if thing.determiner == "another" and thing.head]
                return Thing((others or self.subjects)[-1].head, frozenset({another(phrase)}))
            return inner or (Thing("", owner=owner) if owner else UNSTATED)
        thing = plain_thing(self.lexicon, phrase, self.seen, owner, inner)
        if phrase.head.is_ordinal and not phrase.amount:  # "on the first day and on the second"
            ranked = (
                t.head
                for t in reversed(self.seen)
                if t.head and any(m.endswith("th") and m[0].isdigit() for m in t.mods)
            )
            thing = replace(thing, head=next(ranked, ""))
        for adjunct in phrase.adjuncts:
            if adjunct.role != "alias" and not phrase.amount:
                self.thing(adjunct.phrase)
        is_a_body = thing.head in WORDS.bodies and not (thing.mods or thing.plural)
        if owner and owner.head in WORDS.own_group and is_a_body:
            return owner  # "our class" is "we"
        if inner and not phrase.amount and (inner.named or phrase.head.tag("aspect_noun")):
            thing = replace(thing, owner=inner, content=None)
        for adjunct in phrase.adjuncts:
            if adjunct.role == "alias" and is_name(adjunct.phrase):
                self._aliases[thing] = self.thing(adjunct.phrase)
        return self._aliases.get(thing) or self._earlier(thing, phrase)

    def _owner(self, phrase: Phrase, owner: Phrase) -> Thing:
        """After "Ana's hair", "her hair" is Ana's, whoever has acted since."""
        owners = {t.owner for t in self.seen if t.owner and t.head == phrase.head.entry.noun}
        if owner.pronoun in ("he", "she") and len(owners) == 1 and owner not in self._resolved:
            earlier, latest = owners.pop(), self.subjects[-1] if self.subjects else UNSTATED
            if earlier.named and not latest.named and self._may_be(earlier, owner.pronoun):
                self._resolved[owner] = earlier
        return self.thing(owner)

    def _inner(self, phrase: Phrase) -> Thing | None:
        """What the "of" part adds to a description."""
        if phrase.of is None:
            return None
        inner = self.group(phrase.of)
        if phrase.of.pronoun in ("it", "they"):  # which things is for the measure to settle
            return None if phrase.words else Thing("", determiner=phrase.of.pronoun)
        names_aspect = phrase.amount and phrase.words and phrase.of.head.tag("aspect_noun")
        return None if names_aspect else inner

    def _named(self, phrase: Phrase) -> Thing:
        words = phrase.words
        if phrase.owner or (phrase.determiner and not words[0].tag("title")):  # "her friend Ana"
            name = Thing(words[-1].text, named=True)
            role = self._described(replace(phrase, words=words[:-1]))
            self._aliases[role] = name
            self._genders.setdefault(name, self.lexicon.genders.get(role.head, ""))
            return name
        name = Thing(words[-1].text, frozenset(word.text for word in words[:-1]), named=True)
        same = [t for t in self.seen if t.named and name.words < t.words]
        return same[0] if len(set(same)) == 1 and name not in self.subjects else name

    def _earlier(self, thing: Thing, phrase: Phrase) -> Thing:
        """Takes "the cafeteria" for the one school cafeteria that came before."""
        if not may_repeat(phrase, thing):
            return thing
        earlier = list(dict.fromkeys(seen for seen in self.seen if abbreviates(thing, seen)))
        return replace(earlier[0], determiner="definite") if len(earlier) == 1 else thing

    def _gender(self, thing: Thing) -> str:
        """A title outranks a role ("her brother Sam"), and a role outranks the name's usual gender."""
        listed, mods = self.lexicon.genders, sorted(thing.mods)
        by_title = [listed.get(word) for word in mods if word in WORDS.gendered_titles]
        by_word = [listed.get(word) for word in (thing.head, *reversed(mods))]
        return next(filter(None, (*by_title, self._genders.get(thing), *by_word)), "")

    def _pronoun(self, phrase: Phrase, clause: Clause | None, as_subject: bool) -> Thing:
        pronoun = phrase.pronoun
        if pronoun in _SPEAKERS:
            return Thing(pronoun, named=True)
        if phrase.reflexive and clause and clause.subject and clause.subject in self._resolved:
            is_emphatic = phrase in clause.objects[1:]  # "ate 2 herself"
            return UNSTATED if is_emphatic else self._resolved[clause.subject]
        if pronoun in ("he", "she"):
            person = self._pronouns[pronoun] = self._person(phrase, clause, as_subject)
            self._called.setdefault(person, pronoun)
            return person
        if pronoun == "they" and (as_subject or clause is None):
            return self._they(phrase, clause)
        if pronoun == "it" and (as_subject or clause is None):
            return self._it(phrase, clause)
        if pronoun == "everybody":
            return EVERYONE
        return Thing("", determiner=pronoun)

    def _it(self, phrase: Phrase, clause: Clause | None) -> Thing:
        prices_a_deed = (
            clause and clause.verb in WORDS.costing and any(d.counts_an_object for d in clause.dependents)
        )
        if prices_a_deed or (clause and clause.verb in WORDS.impersonal_verbs):
            return UNSTATED
        things = [
            t for t in self.subjects + self.seen[-3:] if t.head and not t.plural and not self.is_person(t)
        ]
        subjects = [t for t in things if t in self.subjects]
        if not subjects and things and is_period(things[-1], self.lexicon):  # "a diner" may be no person
            things += [t for t in self.subjects if t.determiner == "indefinite" and clause and clause.objects]
        if not subjects or clause is None or clause.verb not in WORDS.measuring:
            return (subjects or things or [UNSTATED])[-1]
        brought_in = [t for t in things[-1:] if t.determiner == "indefinite" and self.lexicon.is_kind(t.head)]
        return self.choices.pick("ambiguous_pronoun", phrase.span, _latest_first([*brought_in, subjects[-1]]))

    def _person(self, phrase: Phrase, clause: Clause | None, as_subject: bool) -> Thing:
        """Subjects outrank other mentions, and this sentence's outrank the rest."""
        pronoun, actor = phrase.pronoun, None
        if clause and as_subject:
            actor = self._named_object(clause, pronoun)  # "she gave Ana 3": not Ana
        elif clause and clause.subject and phrase.head.text == "":
            actor = self._resolved.get(clause.subject)  # "Ana gave her 3": not Ana
        main = [t for t in self.subjects if not self._belongs_to_a_subject(t, pronoun)]
        local = self._ranked([t for t in self._in_sentence if t in main], pronoun, actor)
        if clause and as_subject and any(other.pronoun == pronoun for other in _others(clause)):
            local = []  # "he gave him 3": either may be the one who gave
        same = self._pronouns.get(pronoun)
        may_have_passed = clause is not None and as_subject and self._last_receiver(clause, pronoun)
        stays = not may_have_passed and (not local or same in (local[0], local[0].owner))
        if same and same != actor and stays:
            return same
        latest = self._in_sentence[-1] if self._in_sentence else None
        if clause is None and latest and latest.owner and self._may_be(latest, pronoun):
            return latest  # "Joe's dad roasts his marshmallows"
        is_free = clause is not None and clause.link in ("", "and", "so", "but")
        candidates = local[: None if is_free else 1] or self._from_earlier_sentences(main, pronoun, actor)
        if clause and same and same != actor:  # "if Bo gives him 3, how many will he have"
            candidates = list(dict.fromkeys([same, *candidates]))
        if clause and as_subject and (receiver := self._last_receiver(clause, pronoun)) not in (None, actor):
            candidates = list(dict.fromkeys(filter(None, [receiver, *candidates])))
        if clause and as_subject and self._spends_a_gift(clause, candidates):
            del candidates[1:]
        if not candidates:
            return self._without_antecedent(pronoun, actor)
        if as_subject and not local and (holder := self._last_holder(pronoun)) not in (None, actor):
            candidates = list(dict.fromkeys(filter(None, [holder, *candidates])))
        if clause and as_subject and clause.verb in WORDS.having:  # "Bo gave him 3. Now he has 9"
            candidates.sort(key=lambda person: person not in self._holders)
        return self.choices.pick("ambiguous_pronoun", phrase.span, candidates)

    def _spends_a_gift(self, clause: Clause, candidates: list[Thing]) -> bool:
        """After "Ana's mom gave her $9", whoever goes on to buy things is Ana."""
        last, verb = self._last_clause, self.lexicon.verbs.get(clause.verb)
        if (
            not (last and verb)
            or verb.frame.pays != "spend"
            or any(other.pronoun for other in _others(clause))
        ):
            return False
        is_gift = last.verb in WORDS.giving and any(phrase.is_money for phrase in last.objects)
        return is_gift and [self._resolved.get(phrase) for phrase in last.objects[:1]] == candidates[:1]

    def _named_object(self, clause: Clause, pronoun: str) -> Thing | None:
        named = (Thing(other.head.text, named=True) for other in _others(clause) if is_name(other))
        return next((thing for thing in named if thing in self.seen and self._may_be(thing, pronoun)), None)

    def _last_receiver(self, clause: Clause, pronoun: str) -> Thing | None:
        """In "He gave 5 to Bo. He lost 2 of them", Bo may be the one who lost them."""
        last = self._last_clause
        if last is None or not _takes_of_them(clause) or _takes_of_them(last):
            return None
        receivers = (self._resolved.get(phrase) for phrase in _others(last) if not phrase.amount)
        return next((thing for thing in receivers if thing and self._may_be(thing, pronoun)), None)

    def _last_holder(self, pronoun: str) -> Thing | None:
        """After "Her sister has 6", the story may go on with her, as with a teacher or a pet."""
        last = self.subjects[-1] if self.subjects else UNSTATED
        is_pet = not last.plural and "animal" in self.lexicon.ancestors(last.head)
        return last if last in self._holders and (is_pet or self._may_be(last, pronoun)) else None

    def _may_be(self, thing: Thing, pronoun: str) -> bool:
        """One who was "he" is "she" only by a slip of the pen, where nobody else can be meant."""
        if self._called.get(thing, pronoun) == pronoun:
            return self._fits(thing, pronoun)
        others = (t for t in self.seen if self._called.get(t, pronoun) == pronoun and self._fits(t, pronoun))
        return self._fits(thing, pronoun) and not any(others)

    def _fits(self, thing: Thing, pronoun: str) -> bool:
        singular = not thing.plural and not thing.members and thing.head not in WORDS.speakers
        return singular and self.is_person(thing) and self._gender(thing) in ("", pronoun)

    def _belongs_to_a_subject(self, thing: Thing, pronoun: str) -> bool:
        """After "her sister gave her 3", the story stays with the one whose sister it is."""
        owner = thing.owner
        return owner is not None and owner in self.subjects and self._may_be(owner, pronoun)

    def _ranked(self, things: list[Thing], pronoun: str, actor: Thing | None) -> list[Thing]:
        """Those whom the pronoun may mean, the latest first. A known gender beats an unknown one."""
        found = [t for t in _latest_first(things) if self._may_be(t, pronoun) and t != actor]
        return [t for t in found if self._gender(t)] or found

    def _from_earlier_sentences(self, main: list[Thing], pronoun: str, actor: Thing | None) -> list[Thing]:
        owners = [t.owner for t in self.subjects if t.owner]
        candidates = (
            self._ranked(main, pronoun, actor)
            or self._ranked(owners, pronoun, actor)
            or self._ranked(self.seen, pronoun, actor)
        )
        owner = candidates[0].owner if len(candidates) == 1 else None
        if owner and owner.named and owner != actor and self._may_be(owner, pronoun):
            return [owner, *candidates]  # "Ana's mom gave her $9. She bought"
        return candidates

    def _without_antecedent(self, pronoun: str, actor: Thing | None) -> Thing:
        """The one person whom the text goes on to name, the one single subject, or someone new."""
        if self.subjects:
            singles = [t for t in _latest_first(self.subjects) if not t.plural and not t.members]
            found = [t for t in singles if t != actor and t.determiner != "each"]
        else:
            named = {
                Thing(word.text, named=True) for words in self.text for word in words if _is_a_name(word)
            }
            found = [t for t in named if t != actor and self._may_be(t, pronoun)]
        return found[0] if len(found) == 1 else Thing(pronoun, named=True)

    def _they(self, phrase: Phrase, clause: Clause | None) -> Thing:
        verb = self.lexicon.verbs.get(clause.verb) if clause else None
        things = [kind for kind in self.counted if kind.head not in self.lexicon.units]
        if verb and verb.frame.pays == "cost":
            return things[-1] if things else EVERYONE
        if things and clause and "each" in clause.adverbs and not self._several_people_acted():
            return things[-1]
        subjects = [t for t in _latest_first(self.subjects) if t.determiner != "each"]
        people = [t for t in subjects if self.is_person(t)]
        if not people:
            rival = self._last_clause and self._last_clause.than and self._last_clause.than.subject
            has_compared = bool(
                rival and (rival.determiner or rival.owner or is_name(rival)) and not rival.head.entry.plural
            )
            bodies = [t for t in subjects if not t.plural and not has_compared]
            return bodies[0] if len(bodies) == 1 and self._holders <= set(bodies) else EVERYONE
        if people[0].plural and (len(people) == 1 or people[0].members):
            return people[0]
        third = [t for t in people if t.head not in WORDS.conversants]
        if 1 < len(third) < len(people):
            return union(third[::-1])
        places = [t for t in subjects if t in self._holders and t not in (*people, EVERYONE)]
        rivals = [union(people[::-1])] if places and len(people) > 1 else []
        return self.choices.pick("ambiguous_pronoun", phrase.span, [*rivals, EVERYONE])

    def _several_people_acted(self) -> bool:
        people = [t for t in self.subjects if self.is_person(t)]
        return any(t.plural for t in people) or len(set(people)) > 1
