"""From a clause to its measures: one for each phrase that says how many, with the clause's description."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.catalog import Catalog
from quod.solver.reading.chunks import Word
from quod.solver.reading.descriptions import (
    EVERYONE,
    OCCASION,
    UNSTATED,
    Comparison,
    Measure,
    Numeral,
    Per,
    Portion,
    Story,
    Thing,
    union,
)
from quod.solver.reading.referents import Referents, is_name
from quod.solver.reading.syntax import Amount, Clause, Phrase
from quod.solver.reading.tokens import Kind
from quod.solver.refusal import Refusal

_PHASES = frozenset({"total", "now", "start", "left", "then", "also", "already", "equally", "average", "steady"})
_PERIODS = ("hour", "day", "week", "month", "year")
_DIMENSIONS = {"distance": "length", "height": "length", "width": "length", "depth": "length", "weight": "mass"}
_DIMENSIONS |= {"age": "calendar", "price": "money", "area": "area", "perimeter": "length"}
_SPEEDS = {"mph": "mile", "kph": "kilometer", "kmh": "kilometer"}
_TIME_DIMENSIONS = ("time", "calendar")


def numeral(word: Word | None) -> Numeral | None:
    if word is None or word.value is None:
        return None
    return Numeral(word.value, (word.span,), "numeral" if word.is_number else "single")


def is_period(thing: Thing, catalog: Catalog) -> bool:
    if thing.members:
        return all(is_period(member, catalog) for member in thing.members)
    unit = catalog.units.get(thing.head)
    timed = "time_noun" in catalog.tags.get(thing.head, {}) or (unit and unit.dimension in _TIME_DIMENSIONS)
    return bool(timed)


class ClauseReader:
    """Reads one clause. `measures` holds what it found, in the order of the text."""

    def __init__(self, story: Story, referents: Referents, clause: Clause, order: float, event: int) -> None:
        self.story, self.referents, self.clause, self.catalog = story, referents, clause, referents.catalog
        self.measures: list[Measure] = []
        self.by_phrase: dict[Phrase, Measure] = {}
        self.pers: list[Per] = []
        self.subject: Thing | None = None
        self.base = Measure(clause.span, clause.span, order, event, tense=clause.tense, mood=clause.mood)

    def read(self, host: "ClauseReader | None") -> None:
        self.host = host
        self.subject = self.referents.subject(self.clause)
        self._predicate()
        self._adjuncts()
        self._participants()
        self._distribute()

    # The description that every measure of the clause shares.

    def _predicate(self) -> None:
        clause, base = self.clause, self.base
        lemma = clause.verb
        marks = set(clause.adverbs & _PHASES)
        if lemma.startswith(("start", "begin")) and lemma.endswith("with"):
            marks.add("start")
        elif lemma.startswith(("end", "remain", "wind", "finish with")) or (lemma == "leave" and clause.passive):
            marks.add("left")
        if (lemma == "leave" and clause.passive) or lemma in ("end up", ""):
            lemma = "be"
        verb = self.catalog.verbs.get(lemma)
        base.verb, base.frame = (verb.name, verb.frame) if verb else (lemma, None)
        base.aspect = {"weigh": "weight"}.get(lemma, "")
        if lemma in ("fit", "seat", "accommodate") or (lemma == "hold" and clause.mood == "can"):
            marks.add("capacity")
        if any(word.text == "worth" for word in clause.traits) and lemma == "be":
            self._set_verb(base, "cost")
        hazards = {"negated"} if "not" in clause.adverbs else set()
        hazards |= {"alternative"} if clause.link == "or" or "or" in clause.adverbs else set()
        hazards |= {"uncertain"} if clause.mood == "may" else set()
        marks |= {"question"} if clause.question or (self.host and "question" in self.host.base.marks) else set()
        marks |= {"passive"} if clause.passive else set()
        marks |= {"progressive"} if clause.progressive else set()
        marks |= {"supposed"} if clause.link == "if" else set()
        marks |= {"joined"} if clause.link in ("gapped", "and") and clause.shares_subject else set()
        base.marks, base.hazards = frozenset(marks), frozenset(hazards)
        self.pers += [Per(Thing(name), self.catalog.units[name]) for name in _PERIODS if name in clause.adverbs]
        if "at_a_time" in clause.adverbs:
            self.pers.append(Per(Thing("trip")))

    def _set_verb(self, measure: Measure, lemma: str) -> None:
        verb = self.catalog.verbs[lemma]
        measure.verb, measure.frame = verb.name, verb.frame

    def _fill(self, role: str, thing: Thing) -> None:
        things = frozenset(member for member in thing.members or (thing,) if member.head or member.mods)
        if things:
            self.base.slots[role] = self.base.slots.get(role, frozenset()) | things

    def _adjuncts(self) -> None:
        clause = self.clause
        attached = clause.subject.adjuncts if clause.subject and _is_counted(clause.subject) else []
        for adjunct in (*clause.adjuncts, *([] if self._is_price_list() else attached)):
            role, phrase = adjunct.role, adjunct.phrase
            if phrase.pronoun == "gap":
                self.base.marks |= {"before": {"start"}, "after": {"now"}}.get(role, set())
            elif phrase.determiner == "each" or role == "per":
                self.pers.append(self._per(phrase))
            elif any(_is_counted(member) for member in phrase.members) or self._is_window(role, phrase):
                continue
            elif phrase.head.kind is Kind.CLOCK:
                self._fill("time", Thing(phrase.head.text))
                self.story.set_aside[phrase.head.span] = "not_a_count"
            elif phrase.head.entry.unit and phrase.head.entry.plural and (clause.question or self.host) and not phrase.determiner:
                self.base.unit = phrase.head.entry.unit  # ", in dollars"
            else:
                self._restrictor(role, phrase)
        for word in (*clause.traits, *clause.loose):
            if word.text != "worth" and not self._is_copular():
                self._fill("manner", Thing(word.text))
        for dependent in clause.dependents:
            if not has_amount(dependent):
                self._opaque("purpose", dependent)

    def _restrictor(self, role: str, phrase: Phrase) -> None:
        thing = self.referents.group(phrase, self.clause)
        phase = phrase.head.tag("time_noun")
        if phase in ("start", "end"):
            self.base.marks |= {"start" if phase == "start" else "now"}
        elif role in ("at", "during", "time", "for", "by") and is_period(thing, self.catalog):
            self._fill("time", thing)
        elif role == "by" and self.clause.passive:
            self.base.agents = frozenset(thing.members or (thing,))
        elif role in ("before", "after"):
            self._fill("time", replace(thing, mods=thing.mods | {role}))
            self.base.marks |= {role}
        else:
            self._fill({"during": "time", "near": "at"}.get(role, role), thing)

    def _opaque(self, role: str, clause: Clause) -> None:
        """A clause without numbers stays as a restrictor, known by its verb and its nouns."""
        verb = self.catalog.verbs.get(clause.verb)
        phrases = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]
        things = [self.referents.group(phrase, clause) for phrase in phrases if phrase.determiner != "each"]
        self.pers += [self._per(phrase) for phrase in phrases if phrase.determiner == "each"]
        nouns = {word for thing in things for word in (thing.head, *thing.mods) if word}
        if role == "purpose" and self.base.is_state and not self.base.slots.get("at") and "there" in self.clause.adverbs:
            for adjunct in clause.adjuncts:
                if adjunct.role in ("at", "near") and adjunct.phrase.determiner != "each":
                    self._fill("at", self.referents.group(adjunct.phrase, clause))
        self._fill(role, Thing(verb.name if verb else clause.verb, frozenset(nouns)))
        self.base.within |= {thing for thing in things if thing.determiner == "indefinite" and role == "purpose"}
        self.base.marks |= clause.adverbs & {"total", "left", "equally", "now", "start"}
        self.base.hazards |= {"negated"} if "not" in clause.adverbs and role == "purpose" else set()

    def _is_window(self, role: str, phrase: Phrase) -> bool:
        unit = phrase.head.entry.unit
        is_span = role in ("at", "for", "during", "after") and not phrase.words[1:]
        return bool(unit) and is_span and phrase.determiner == "indefinite"

    def _per(self, phrase: Phrase) -> Per:
        thing = self.referents.thing(phrase, self.clause)
        if not thing.head and not thing.members:
            thing = self._distributed_over()
        per = Per(thing, self.catalog.units.get(thing.head) if not _is_coin(thing, self.catalog) else None)
        if phrase.head.tag("time_noun") in ("part",):
            per = Per(Thing("day"), self.catalog.units["day"])
            self._fill("time", replace(thing, determiner=""))
        if phrase.amount:
            counted = self._measure(phrase, "per")
            if phrase.among:
                per.over = counted  # "each of the 3 boxes"
            else:
                per.size = counted
                self.measures.remove(counted)
        return per

    def _distributed_over(self) -> Thing:
        """A bare "each" ranges over the plural before it in the clause, or else the last one counted."""
        named = [m for a in self.clause.adjuncts for m in a.phrase.members if m.head.entry.plural and a.role != "with" and not m.head.entry.unit]
        named = named or [m for phrase in self.clause.objects for m in phrase.members if m.head.entry.plural and any(a.role == "with" for a in self.clause.adjuncts)]
        if named:
            return replace(self.referents.thing(named[-1], self.clause), determiner="", owner=None)
        own = {phrase.head.entry.noun for phrase in self.clause.objects}
        others = [kind for kind in self.referents.counted if self.catalog.units.get(kind.head) is None and kind.head not in own]
        return others[-1] if others else self._last_plural()

    def _last_plural(self) -> Thing:
        return next((thing for thing in reversed(self.referents.seen) if thing.plural), UNSTATED)

    # Subject and objects.

    def _is_copular(self) -> bool:
        return self.clause.verb == "be" and "there" not in self.clause.adverbs

    def _is_price_list(self) -> bool:
        is_price = self.base.verb == "cost" or self._is_copular()
        return is_price and any(self._is_money(phrase) for phrase in self.clause.objects)

    def _is_money(self, phrase: Phrase) -> bool:
        unit = phrase.head.entry.unit
        if unit:
            return is_currency(unit.dimension) and not unit.coin
        amount = phrase.amount
        if not amount or (phrase.words and phrase.head.tag("general_noun") != "money"):
            return False
        subject = self.clause.subject
        priced = subject is not None and subject.head.tag("aspect_noun") == "price"
        asks_price = amount.word.text == "how much" and not self.clause.adverbs & {"left"} and self._has_prices()
        return self.base.verb == "cost" or priced or amount.aspect == "price" or asks_price

    def _has_prices(self) -> bool:
        return any(is_currency(measure.dimension) for measure in self.story.measures)

    def _participants(self) -> None:
        clause, base = self.clause, self.base
        subject, objects = clause.subject, list(clause.objects)
        if len(objects) > 1 and not any(_is_counted(m) for m in objects[0].members) and not self._is_copular():
            self._recipient(objects.pop(0))
        counted = [phrase for phrase in objects if any(map(self._is_measured, phrase.members))]
        for phrase in objects:
            if phrase in counted:
                continue
            if phrase.determiner == "each":
                self.pers.append(self._per(phrase))
            elif counted and (phrase.pronoun not in ("", "it") or is_name(phrase) or phrase.owner):
                self._recipient(phrase)
            elif not self._is_copular():
                is_place = base.frame is not None and base.frame.moves
                role = ("to" if base.frame.moves > 0 else "from") if is_place and base.frame else "object"
                self._fill(role, self.referents.group(phrase, clause))
        if subject and self.subject:
            self._subject(subject, self.subject, counted)
        if base.frame and base.frame.changes:
            for phrase in (p for p in objects if p not in counted and "object" in base.slots):
                del base.slots["object"]  # "increased its number of novels"
                thing = self.referents.group(phrase)
                if phrase.head.tag("aspect_noun"):
                    self._attribute(phrase, thing)
                else:
                    base.kind = thing
        for phrase in counted:
            self._coordinated(phrase, "object")
        self._ages()
        for adjunct in clause.adjuncts:
            phrase = adjunct.phrase
            if phrase.determiner != "each" and adjunct.role != "per":
                if any(map(_is_counted, phrase.members)) or self._is_window(adjunct.role, phrase):
                    self._coordinated(phrase, adjunct.role)

    def _ages(self) -> None:
        for measure in self.measures:
            if measure.aspect == "age" and not measure.unit:
                measure.unit, measure.kind, measure.dimension = self.catalog.units["year"], Thing("year"), "calendar"
            for thing in measure.slots.get("time", ()) if measure.aspect == "age" else ():
                if thing.head == "year" and thing.mods in ({"next"}, {"last"}):
                    start = self.story.mentioned["year"]
                    year = measure.like(number=Numeral(Fraction(1), ((start, start + 4),), "single"), aspect="", slots={})
                    measure.shift, measure.slots = (1 if "next" in thing.mods else -1, year), {}
                elif thing.head == "today" or thing.mods == {"this"}:
                    measure.slots = {}

    def _recipient(self, phrase: Phrase) -> None:
        if phrase.determiner == "each":
            self.pers.append(self._per(phrase))
            return
        thing = self.referents.group(phrase, self.clause)
        if self.base.verb == "take" and self.subject is UNSTATED:
            self.base.agents = frozenset(thing.members or (thing,))
        elif self.base.verb != "cost":
            self._fill("to", thing)

    def _is_measured(self, phrase: Phrase) -> bool:
        """Counted, or one thing that a verb of having or changing hands brings in."""
        if _is_counted(phrase):
            return True
        if self._is_copular() and not phrase.head.entry.unit:
            return False
        return phrase.determiner in ("indefinite", "another") and not phrase.head.entry.plural and bool(phrase.words)

    def _subject(self, phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
        clause, base = self.clause, self.base
        is_counted = any(map(_is_counted, phrase.members))
        if self._is_price_list():
            self._price_list(phrase, thing)
        elif phrase.head.tag("aspect_noun") and (objects and base.verb == "have" or base.frame and base.frame.changes):
            self._attribute(phrase, thing)
        elif phrase.head.tag("general_noun") in ("difference", "change") and clause.question and self._is_copular():
            base.marks |= {phrase.head.tag("general_noun")}
            base.dimension = "money" if phrase.head.text == "change" else ""
            base.slots = {}
        elif phrase.determiner == "each":
            self.pers.insert(0, self._per(phrase))
        elif phrase.determiner == "all" and phrase.pronoun:
            base.agents, base.marks = frozenset({EVERYONE}), base.marks | {"total"}
        elif is_counted and clause.shares_subject:
            self._shared_count(phrase, thing, objects)
        elif is_counted:
            self._coordinated(phrase, "subject")
            if objects:
                base.agents = frozenset(measure.kind for measure in self.measures if measure.role == "subject")
        elif thing is not UNSTATED:
            self.pers += [Per(Thing(w.tag("recurrence")), self.catalog.units[w.tag("recurrence")]) for w in phrase.words if w.tag("recurrence")]
            self._agent(thing)
            for adjunct in phrase.adjuncts:
                if any(map(_is_counted, adjunct.phrase.members)):
                    self._coordinated(adjunct.phrase, adjunct.role)
                elif adjunct.role != "alias":
                    self._restrictor(adjunct.role, adjunct.phrase)

    def _agent(self, thing: Thing) -> None:
        base = self.base
        things = frozenset(thing.members or (thing,))
        if not self.clause.passive or base.verb == "have" or "left" in base.marks:
            base.agents = things
        elif base.frame and base.frame.id in ("give", "spend") and self.referents.is_person(thing):
            giver, base.agents = base.agents, things  # "was given", "is paid"
            self._set_verb(base, "earn" if base.frame.id == "spend" else "get")
            self._fill("from", union(list(giver)) if giver else UNSTATED)
        else:
            self._fill("object", thing)

    def _shared_count(self, phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
        """ "2 shirts that cost $11 each": the subject was counted with the clause before."""
        counted = self.host.by_phrase.get(phrase) if self.host else None
        self.base.agents = frozenset({counted.kind if counted else thing})
        if counted:
            self.by_phrase[phrase] = counted
            if not objects and self.clause.link not in ("relative", "purpose", "participle"):
                self.base.agents = frozenset()
                self._restate(counted)

    def _restate(self, counted: Measure) -> None:
        """ "5 got tired and left": the verb that moves them is the one that counts."""
        frame = self.base.frame
        if frame and frame.moves and not (counted.frame and counted.frame.moves):
            counted.verb, counted.frame, counted.slots = self.base.verb, frame, self.base.slots

    def _attribute(self, phrase: Phrase, thing: Thing) -> None:
        """ "Ana's age is", "the number of girls is"."""
        aspect = phrase.head.tag("aspect_noun")
        bearers = [member.owner or member.content for member in thing.members or (thing,)]
        if any(word.text in ("total", "combined") for word in phrase.words) or phrase.head.text == "sum":
            self.base.marks |= {"total"}
        mods = thing.mods - {"total"} if not thing.members else frozenset()
        self.base.marks |= {mark for word, mark in _PHASE_WORDS.items() if word in mods}
        self.pers += [Per(Thing(w.tag("recurrence")), self.catalog.units[w.tag("recurrence")]) for w in phrase.words if w.tag("recurrence")]
        for word in sorted(mods - _PHASE_WORDS.keys()):
            self._fill("manner", Thing(word))
        while aspect == "number" and phrase.of and phrase.of.head.tag("aspect_noun"):
            phrase = phrase.of
            aspect = phrase.head.tag("aspect_noun")
            bearers = [member.owner for member in (self.referents.group(phrase).members or (self.referents.group(phrase),))]
        known = [bearer for bearer in bearers if bearer]
        if aspect == "number" and known:
            self.base.kind = replace(union(known), determiner="")
            relative = phrase.relative or (phrase.of.relative if phrase.of else None)
            if relative:
                self._adopt(relative)
        else:
            self.base.aspect = aspect if aspect != "number" else ""
            self.base.agents = frozenset(member for bearer in known for member in bearer.members or (bearer,))
        for adjunct in phrase.adjuncts:
            self._restrictor(adjunct.role, adjunct.phrase)

    def _adopt(self, relative: Clause) -> None:
        """ "the number of pens that Ana sold" takes its description from the relative clause."""
        reader = ClauseReader(self.story, self.referents, relative, self.base.order, self.base.event)
        if relative.shares_subject:
            reader.clause = replace(relative, subject=None)
        reader.read(self)
        self.base.verb, self.base.frame = reader.base.verb, reader.base.frame
        self.base.agents = reader.base.agents
        self.base.slots |= reader.base.slots
        self.base.hazards |= reader.base.hazards

    def _price_list(self, phrase: Phrase, thing: Thing) -> None:
        self._set_verb(self.base, "cost")
        if phrase.head.tag("aspect_noun") == "price" or phrase.head.text == "total":
            self.base.marks |= {"total"} if phrase.words[0].text == "total" else set()
            self.base.marks |= {mark for word, mark in _PHASE_WORDS.items() if word in thing.mods}
            inner = phrase.of or next((a.phrase for a in phrase.adjuncts if a.role in ("for", "per")), None)
            if inner and inner is phrase.of:
                inner.adjuncts = inner.adjuncts or phrase.adjuncts
            if inner is None:
                owner = thing.owner if thing.owner and not self.referents.is_person(thing.owner) else None
                self.base.agents = frozenset(filter(None, [owner]))
                return
            phrase = inner
        if phrase.determiner == "each":
            self.pers.insert(0, self._per(phrase))
            return
        self.base.goods = self._goods(phrase)
        self.base.agents = frozenset(thing for _, thing in self.base.goods)

    def _goods(self, phrase: Phrase) -> tuple[tuple[Measure | None, Thing], ...]:
        goods = []
        for member in phrase.members:
            thing = self.referents.thing(member, self.clause, as_subject=True)
            places = [self.referents.group(a.phrase) for a in member.adjuncts if a.role != "alias"]
            thing = replace(thing, mods=thing.mods | {f"at {place}".lower() for place in places})
            count = self.host.by_phrase.get(member) if self.host and self.clause.shares_subject else None
            if count:
                self.by_phrase[member] = count
                self.base.event = count.event
                thing, count = replace(count.kind, determiner="definite"), None
            elif _is_counted(member):
                count = self._measure(member, "goods")
                count.kind = thing = replace(count.kind, mods=thing.mods)
                self.measures.remove(count)
            goods.append((count, thing))
        return tuple(goods)

    # One measure for each counted phrase.

    def _coordinated(self, phrase: Phrase, role: str) -> None:
        members = phrase.members
        if phrase.amount and phrase.amount.kind == "hole" and phrase.conjuncts:
            asked = self._measure(phrase, role)
            asked.kind = union([asked.kind, *(self._kind(other, asked) for other in phrase.conjuncts)])
            return
        for member, following in zip(members, [*members[1:], None], strict=True):
            head = member.head
            borrows = following and members[-1].words[1:] and member.words and not member.of and not head.entry.plural
            if borrows and members[-1].head.entry.plural and not head.entry.unit and member.amount and member.amount.word.value != 1 and head.entry.noun not in self.catalog.mass:
                member.words.append(members[-1].head)  # "12 red and 9 green beads"
        found = [self._measure(member, role) for member in members]
        if len(found) > 1:
            for measure in found:
                measure.marks |= {"listed"}
            if role == "subject" and not self.clause.objects:
                return
            self.referents.counted.append(union([measure.kind for measure in found]))

    def _measure(self, phrase: Phrase, role: str) -> Measure:
        measure = replace(self.base, span=phrase.span, role=role, slots=dict(self.base.slots))
        self.by_phrase[phrase] = measure
        self.measures.append(measure)
        amount = phrase.amount
        if amount is None:
            self._uncounted(phrase, measure)
            return measure
        measure.aspect = amount.aspect or measure.aspect
        measure.marks |= amount.marks - {"bound", "nested"} | {amount.kind}
        measure.hazards |= amount.marks & {"bound", "nested"}
        measure.marks |= {"definite"} if _is_definite(phrase) else set()
        self._value(phrase, amount, measure)
        self._set_kind(phrase, measure)
        measure.per += tuple(self._per(denominator) for denominator in phrase.per)
        measure.marks |= {"each"} if phrase.each else set()
        if role == "subject":
            self._predicated(measure)
        self._contents(phrase, measure)
        if measure.kind is not UNSTATED and not measure.kind.members and amount.kind != "hole":
            self.referents.counted.append(measure.kind)
        return measure

    def _uncounted(self, phrase: Phrase, measure: Measure) -> None:
        if phrase.determiner in ("indefinite", "another"):
            measure.number = Numeral(Fraction(1), (phrase.span if not phrase.size and not (phrase.of and _is_counted(phrase.of)) else phrase.head.span,), "single")
            measure.marks |= {"single"} | ({"extra"} if phrase.determiner == "another" else set())
        elif self.referents.is_person(person := self.referents.thing(phrase, self.clause)) and not person.plural and not person.members:
            measure.number, measure.kind = Numeral(Fraction(1), (phrase.span,), "single"), Thing("person")
            measure.agents = frozenset({person}) if measure.role == "subject" else measure.agents
            return
        else:
            measure.marks |= {"vague"}
        self._set_kind(phrase, measure)
        measure.kind = replace(measure.kind, mods=frozenset(m for m in measure.kind.mods if not m.startswith("other ")))
        self._contents(phrase, measure)

    def _contents(self, phrase: Phrase, measure: Measure) -> None:
        """ "3 boxes of 12 pens" and "a 10-hour shift" say how much each one holds."""
        for inner in (phrase.size, phrase.of if phrase.words and phrase.of and _is_counted(phrase.of) and not _is_definite(phrase.of) else None):
            for member in inner.members if inner else ():
                if "single" in measure.marks and not phrase.size and (phrase.head.tag("group_noun") or phrase.head.tag("general_noun") or phrase.head.tag("aspect_noun")):
                    content = self._measure(member, measure.role)
                    content.aspect = content.aspect or phrase.head.tag("aspect_noun").replace("number", "")
                    if measure in self.measures:
                        self.measures.remove(measure)
                    continue
                content = self._measure(member, "content")
                content.marks -= {"each"}
                measure.marks |= {"tender"} if phrase.head.tag("general_noun") == "tender" else set()
                if is_currency(content.dimension) and "tender" not in measure.marks:
                    self._set_verb(content, "cost")
                else:
                    self._set_verb(content, "have")
                content.per = (Per(measure.kind, measure.unit, over=measure), *content.per)
                measure.kind = replace(measure.kind, content=None if inner is phrase.of else measure.kind.content)
                content.per[0].thing = measure.kind

    def _value(self, phrase: Phrase, amount: Amount, measure: Measure) -> None:
        than = self.clause.than
        number, scale = numeral(amount.number), numeral(amount.scale)
        is_bare = not phrase.words or bool(phrase.of and phrase.of.pronoun)
        partitive = bool(phrase.of and is_bare and (_is_definite(phrase.of) or phrase.of.pronoun))
        if amount.kind == "scale" and measure.frame and measure.frame.changes and measure.role in ("by", "to"):
            measure.portion = Portion(scale)
            measure.hazards |= {"nested"} if amount.direction or (phrase.of and _is_counted(phrase.of)) else set()
            return
        compared = phrase.of if phrase.of and self._is_reference(phrase, amount) else None
        if amount.kind == "scale" and than and than.subject and than.subject.pronoun == "it" and not amount.compares:
            than = None
        if amount.kind == "hole":
            measure.marks |= {"more"} if amount.direction > 0 else {"less"} if amount.direction else set()
            measure.comparison = self._comparison(None, None, amount.direction, than) if than else None
        elif amount.kind == "rest":
            measure.portion = Portion()
        elif compared:
            measure.comparison = self._comparison(number, scale, amount.direction, _as_fragment(compared, than))
        elif amount.compares or (than and (amount.direction or amount.kind in ("same", "scale"))):
            if amount.kind == "vague":
                raise Refusal("vague_quantity", phrase.span)
            measure.comparison = self._comparison(number, scale, amount.direction, None if amount.anaphoric else than)
            if than and than.subject and not than.verb and not phrase.words and than.subject.amount:
                phrase.words = than.subject.words
        elif amount.kind == "scale":
            measure.portion = Portion(scale)
        elif amount.kind == "number":
            measure.number = number
            if amount.direction < 0 or (amount.direction and amount.aspect):
                measure.number, measure.comparison = None, Comparison(number, None, amount.direction)
            measure.marks |= {"extra"} if amount.direction > 0 else set()
        elif amount.direction > 0:
            measure.marks |= {"extra"}
        if partitive and phrase.of and not measure.comparison:
            measure.portion = measure.portion or Portion()
            self._whole(phrase.of, measure)

    def _is_reference(self, phrase: Phrase, amount: Amount) -> bool:
        """ "twice Ana's age" compares; "half of the pens" takes a part."""
        assert phrase.of
        if not amount.scale or (phrase.words and not amount.direction):
            return False
        if phrase.of.head.tag("aspect_noun"):
            owner = phrase.of.owner
            return not (owner and owner.pronoun) or amount.compares
        relative = phrase.of.relative = phrase.of.relative or phrase.relative
        has_clause = relative is not None and not relative.shares_subject and relative.subject is not None and not relative.subject.pronoun
        phrase.relative = None if has_clause else phrase.relative
        determined = _is_definite(phrase.of) and (amount.compares or has_clause)
        return determined and not phrase.of.amount

    def _whole(self, phrase: Phrase, measure: Measure) -> None:
        assert measure.portion
        portion = measure.portion
        portion.of_rest = bool(phrase.amount and phrase.amount.kind == "rest") or any(
            word.text in ("remaining", "leftover") for word in phrase.words
        )
        if phrase.amount and phrase.amount.kind == "number":
            portion.whole = whole = self._measure(phrase, "whole")
            self._set_verb(whole, "have")
            whole.slots, whole.order, whole.mood = {}, measure.order - 0.25, ""
            whole.marks -= _PHASES
            whole.hazards -= {"negated"}
            whole.agents = frozenset({self.referents.thing(phrase.owner)}) if phrase.owner else frozenset()
        elif phrase.owner and (owner := self.referents.thing(phrase.owner)) not in measure.agents:
            measure.slots["from"] = frozenset({owner})

    def _comparison(self, offset: Numeral | None, scale: Numeral | None, direction: int, than: Clause | None) -> Comparison:
        comparison = Comparison(offset, scale, direction)
        if than is None:
            return comparison
        subject = than.subject
        if subject and self.base.verb == "cost" and (subject.amount or subject.determiner == "indefinite" or subject.head.tag("aspect_noun")):
            subject.adjuncts += than.adjuncts
            than = replace(than, adjuncts=[])
        reader = ClauseReader(self.story, self.referents, replace(than, subject=None), self.base.order, -1)
        reader.read(self)
        reference = comparison.than = reader.base
        if than.verb in ("", "do", "be") or (than.verb == "have" and not self.base.is_state and not than.objects):
            reference.verb, reference.frame = "", None
        reference.tense = than.tense if than.verb else ""
        if subject and subject.amount and subject.amount.kind == "number" and not than.verb and not _is_definite(subject) and self.base.verb != "cost":
            comparison.than = reader._measure(subject, "object")
            return comparison
        for counted in reader.measures:
            if counted.role in ("ago", "at", "later") and counted.dimension == "calendar":
                reference.shift = (-1 if counted.role == "ago" else 1, counted)
            elif "single" not in counted.marks:
                raise Refusal("unread_phrase", counted.span)
        if subject is None:
            return comparison
        thing = self.referents.group(subject, self.clause)
        if self.base.verb == "cost" and (not than.verb or than.verb == "cost"):
            reader.clause = than
            reader._price_list(subject, thing)
        elif any(map(_is_counted, subject.members)):
            raise Refusal("unread_phrase", subject.span)
        elif subject.pronoun == "it" and than.verb == "be" or (subject.determiner in ("that", "this") and (not subject.words or subject.head.tag("aspect_noun"))) and not than.adjuncts:
            comparison.than = None
        elif subject.head.tag("aspect_noun"):
            reader._attribute(subject, thing)
        elif than.verb:
            reader.clause = than
            reader._agent(thing)
        else:
            comparison.bare = thing
            if subject.relative:
                reader._adopt(subject.relative)
        return comparison

    def _set_kind(self, phrase: Phrase, measure: Measure) -> None:
        kind = self._kind(phrase, measure)
        if kind.head in ("night", "morning", "afternoon", "evening"):
            kind = Thing("day", plural=True)
        measure.per += tuple(Per(Thing(w.tag("recurrence")), self.catalog.units[w.tag("recurrence")]) for w in phrase.words if w.tag("recurrence"))
        unit = self.catalog.units.get(kind.head)
        if unit and not unit.coin:
            measure.unit = unit
        if kind.head in _SPEEDS:
            kind = Thing(_SPEEDS[kind.head])
            measure.unit = self.catalog.units[kind.head]
            measure.per += (Per(Thing("hour"), self.catalog.units["hour"]),)
        general = self.catalog.tags.get(kind.head, {}).get("general_noun")
        if general in ("change", "fraction", "percent", "difference") and "hole" in measure.marks:
            measure.marks |= {general}
            kind = kind.content or UNSTATED
            measure.dimension = "money" if general == "change" else ""
            if general != "change" and phrase.of:
                measure.portion = Portion()
                self._whole(phrase.of, measure)
        elif general == "money" and not phrase.size:
            kind, measure.dimension = UNSTATED, "money"
        elif kind.head == "time" and not kind.plural:
            kind, measure.dimension = UNSTATED, "time"
        elif kind.head == "time":
            kind = OCCASION
        elif kind is UNSTATED:
            pays = measure.frame.pays if measure.frame else None
            measure.dimension = _DIMENSIONS.get(measure.aspect, "money" if pays and self._has_prices() else measure.dimension)
        if measure.unit:
            kind = kind if kind.head == measure.unit.name else Thing(measure.unit.name, content=kind if kind.head else None)
            measure.dimension = measure.unit.dimension
        if measure.portion and measure.portion.kind is UNSTATED:
            measure.portion.kind = kind
        marks = {_PHASE_WORDS[word] for word in kind.mods if word in _PHASE_WORDS and word != "new"}
        measure.marks |= marks
        measure.kind = replace(kind, mods=kind.mods - (_PHASE_WORDS.keys() - {"new"}), owner=None) if kind.head else kind
        if kind.owner and measure.role == "subject" and not measure.portion:
            measure.within |= {kind.owner}

    def _kind(self, phrase: Phrase, measure: Measure) -> Thing:
        is_age = self._is_copular() and not phrase.words and not phrase.of and self.subject is not None and self.referents.is_person(self.subject) and not self.story.mentioned.keys().isdisjoint(("old", "age", "older", "younger"))
        if is_age and not measure.aspect and measure.role == "object":
            measure.aspect = "age"
        if not phrase.words and (measure.aspect == "age" or (measure.frame and measure.frame.changes and measure.role != "subject" and not (phrase.amount and phrase.amount.kind == "number"))):
            return self.base.kind
        if measure.comparison and not phrase.words:
            than = measure.comparison.than
            thing = than.kind if than and than.kind is not UNSTATED and self.base.kind is UNSTATED else UNSTATED
            if phrase.of and not phrase.of.head.tag("aspect_noun"):
                thing = self.referents.thing(phrase.of)
        else:
            thing = self.referents.thing(phrase, self.clause)
            if thing.head in ("rest", "remainder") or (phrase.of and not phrase.words and phrase.of.head.tag("aspect_noun")):
                thing = UNSTATED
        if self.base.kind is not UNSTATED and not thing.head:
            return self.base.kind
        if thing.head and phrase.head.tag("group_noun") == "pair":
            return thing
        if self.catalog.tags.get(thing.head, {}).get("general_noun") == "money" and measure.portion:
            return thing
        if thing.head or thing.members:
            return self._as_counted(thing, phrase, measure)
        amount = phrase.amount
        if amount and (amount.kind == "hole" and amount.word.text != "how many" and not thing.mods or (measure.aspect and not amount.number)) and not phrase.of:
            return UNSTATED
        if measure.frame and measure.frame.pays and measure.verb != "buy" and not thing.mods and amount and amount.kind != "number" and not phrase.of and self._has_prices():
            return UNSTATED
        antecedent = self._antecedent(phrase, measure)
        measure.marks |= {"elliptical"}
        if thing.mods and antecedent.head:
            if measure.portion:
                measure.portion.kind = antecedent
                return antecedent if measure.role != "subject" else replace(antecedent, mods=antecedent.mods | thing.mods)
            rivals = {m for m in antecedent.mods if any(self.catalog.exclusive(m, new) for new in thing.mods)}
            return replace(antecedent, mods=antecedent.mods - rivals | thing.mods)
        return antecedent

    def _as_counted(self, thing: Thing, phrase: Phrase, measure: Measure) -> Thing:
        """ "2 of the cards" are the baseball cards that came before."""
        earlier = {kind for kind in self.referents.counted if kind.head == thing.head}
        refers_back = bool(measure.portion) or not measure.is_state
        is_asked = phrase.amount is not None and phrase.amount.kind == "hole"
        if self.catalog.units.get(thing.head) and not thing.content and not is_asked and phrase.of and phrase.of.pronoun:
            return next((k for k in reversed(self.referents.counted) if k.head == thing.head), thing)
        if len(earlier) == 1 and refers_back and not is_asked and not thing.mods and not thing.content:
            return replace(next(iter(earlier)), owner=thing.owner)
        if not earlier and measure.portion and not self.catalog.units.get(thing.head):
            holders = {k for k in self.referents.counted if k.content and k.content.head == thing.head}
            if len(holders) == 1 and measure.portion.scale:
                return next(iter(holders))
        return thing

    def _antecedent(self, phrase: Phrase, measure: Measure) -> Thing:
        """The noun that a bare number leaves out."""
        here = {m.kind.head for m in self.measures if m is not measure} | {per.thing.head for per in self.pers}
        here |= {thing.head for thing in measure.agents}
        earlier = [m for m in (*self.story.measures, *self.measures) if m is not measure and m.kind.head and "single" not in m.marks]
        earlier = [m for m in earlier if m.kind.head not in here or m in self.measures and m.role == measure.role]
        parallel = [m for m in earlier if m.verb == measure.verb and m.role == measure.role and not m.per and measure.verb != "have"]
        if phrase.amount and phrase.amount.word.text == "how many" or phrase.of and phrase.of.pronoun == "they":
            earlier = [m for m in earlier if not m.unit] or earlier
            parallel = [m for m in parallel if m in earlier]
        core = [m for m in earlier if m.role in ("object", "subject", "whole") or m.per]
        candidates = parallel or core or earlier
        if not candidates:
            plural = self._last_plural()
            if plural is UNSTATED and not measure.comparison:
                raise Refusal("noun_missing", phrase.span)
            return replace(plural, determiner="")
        latest = [m.kind for m in candidates if m.event == candidates[-1].event and m.role == candidates[-1].role]
        if len({kind.head for kind in latest}) == 1 and len(set(latest)) > 1:
            shared = frozenset.intersection(*(kind.mods for kind in latest))
            return Thing(latest[0].head, shared, plural=True)
        if len(latest) == 1 and "hole" in measure.marks:
            shared = frozenset.intersection(*(m.kind.mods for m in earlier if m.kind.head == latest[0].head))
            latest = [replace(latest[0], mods=shared)]
        others = {m.kind.head: m.kind for m in reversed(candidates) if m.kind.head not in {kind.head for kind in latest} and (not m.unit or candidates[-1].unit)}
        if "hole" in measure.marks and measure.per or self.pers:
            others = {}
        if measure.portion or "rest" in measure.marks:
            whole = next((m.portion.kind for m in reversed(candidates) if m.portion and m.role == "subject" and m.event == candidates[-1].event), None)
            if whole and measure.role == "subject":
                return whole
        return self.referents.choices.pick("ambiguous_noun", phrase.span, [union(latest), *others.values()])

    def _predicated(self, measure: Measure) -> None:
        """ "45 of the gems are rubies" counts rubies; "8 were torn" counts torn ones."""
        clause = self.clause
        frame = measure.frame
        is_trait = clause.passive and not (frame and (frame.agent or frame.state or frame.finishes))
        if frame and frame.id == "travel" and (moves := ("to" in measure.slots) - ("from" in measure.slots)):
            self._set_verb(measure, "come" if moves > 0 else "leave")
        if measure.verb == "get" and not clause.objects and (moves := bool({"to", "at"} & measure.slots.keys()) - ("from" in measure.slots)):
            self._set_verb(measure, "come" if moves > 0 else "leave")
        if clause.progressive and not clause.objects and not (frame and frame.moves) and measure.verb != "have":
            measure.other_verbs |= {measure.verb}
            measure.slots["purpose"] = frozenset({Thing(measure.verb)})
            self._set_verb(measure, "be")
        nouns = [phrase for phrase in clause.objects if not _is_counted(phrase)]
        if not self._is_copular() or not (nouns or clause.traits):
            measure.marks |= {"trait"} if is_trait else set()
            return
        measure.portion = measure.portion or Portion(kind=measure.kind)
        measure.marks |= {"sort"}
        kind = replace(measure.kind, mods=measure.kind.mods | {word.text for word in clause.traits})
        if nouns:
            kind = replace(self.referents.group(nouns[0], clause), determiner="")
            for member in kind.members or (kind,):
                if member.head != measure.kind.head:
                    self.story.is_a.setdefault(member.head, set()).add(measure.kind.head)
        if "negated" in measure.hazards:
            measure.marks |= {"complement"}
        measure.kind = kind

    # "each"

    def _distribute(self) -> None:
        """Give each denominator of the clause to the measure that it divides."""
        measures = [m for m in self.measures if m.role not in ("content", "whole", "per")]
        for measure in measures:
            self._finish(measure)
        counted = [m for m in measures if "single" not in m.marks or (self.pers and m.role == "object" and len(measures) == 1)]
        occasions = next((m for m in counted if m.kind == OCCASION or _is_days_a_week(m)), None)
        if "each" in self.clause.adverbs and counted:
            objects = [m for m in counted if m.role != "subject"] or counted
            for measure in [m for m in objects if m.role == objects[-1].role] if len(objects) < 2 else [m for m in objects if m.role in ("object", "with")][-1:] or objects[-1:]:
                measure.marks |= {"each"}
        for measure in counted:
            if "each" in measure.marks:
                self._each(measure, counted)
        for per in self.pers:
            over = per.over or next((m for m in counted if _same_noun(m.kind, per.thing) and not m.per), None)
            takers = [m for m in counted if m is not over and not _same_noun(m.kind, per.thing)]
            attached = [m for m in takers if m.role == "with"]
            takers = attached or [m for m in takers if m.role == "object"] or takers
            if occasions and per.unit and len(takers) > 1 and per.thing.head != occasions.kind.head:
                takers = [occasions]
            if not takers:
                self.story.undivided.append(self.clause.span)
            for measure in takers:
                measure.per = (*measure.per, replace(per, over=over)) if per.unit else (replace(per, over=over), *measure.per)
                measure.marks -= {"single"}
        for measure in counted:
            self._bind_counts(measure, counted, occasions)

    def _finish(self, measure: Measure) -> None:
        """A price or a duration takes its meaning from the clause that it stands in."""
        frame = self.base.frame
        if is_currency(measure.dimension):
            if measure.role in ("for", "at") and frame and frame.pays in ("spend", "earn") or measure.role in ("for", "at"):
                self._set_verb(measure, frame.pays if frame and frame.pays in ("spend", "earn") else "cost")
                goods = [m.kind for m in self.measures if m.role == "object" and m is not measure]
                measure.slots["at"] = frozenset(goods) | measure.slots.pop("object", frozenset()) | measure.slots.get("at", frozenset())
                measure.marks |= {"price"}
            elif measure.verb == "spend" and measure.role == "object" and "for" in measure.slots:
                measure.slots["at"] = measure.slots.get("at", frozenset()) | measure.slots.pop("for")
            elif measure.verb == "make":
                self._set_verb(measure, "earn")
        if measure.dimension in _TIME_DIMENSIONS and measure.role in ("ago", "at", "later", "after"):
            aged = [m for m in self.measures if m.aspect == "age" and m is not measure]
            for age in aged:
                age.shift = (-1 if measure.role == "ago" else 1, measure)
            if aged:
                self.measures.remove(measure)

    def _each(self, measure: Measure, counted: list[Measure]) -> None:
        """ "$4 each": each of the things that the clause counts or names."""
        counts = [m for m in counted if m is not measure and "each" not in m.marks and not is_currency(m.dimension)]
        counts = [m for m in counts if m.role != measure.role or m.kind.head != measure.kind.head and "listed" not in m.marks]
        shared = self.by_phrase.get(self.clause.subject) if self.clause.subject and self.clause.shares_subject else None
        if shared and not counts:
            counts = [shared]
        if len(counts) > 1:
            before = [m for m in counts if m.span < measure.span and not m.unit]
            counts = [m for m in counts if m.role == (before or counts)[-1].role]
        if counts:
            kind = union([count.kind for count in counts])
            over = counts[0] if len(counts) == 1 else None
            measure.per = (Per(kind, counts[0].unit, over=over), *measure.per)
            measure.agents -= {count.kind for count in counts}
            return
        if any(phrase.pronoun == "they" for phrase in self.clause.objects) and self.referents.counted:
            measure.per = (Per(self.referents.counted[-1]), *measure.per)
            return
        named = [*measure.slots.get("object", ()), *(measure.slots.get("at", ()) if "price" in measure.marks else ())]
        plural = [t for t in (*named, *measure.agents, *measure.slots.get("to", ()), *measure.fillers()) if t.plural]
        if len(measure.agents) > 1 and all(thing.named or not thing.plural for thing in measure.agents) and not named:
            measure.marks |= {"each_agent"}
        elif plural and plural[0] is not EVERYONE:
            measure.per = (Per(plural[0]), *measure.per)
            measure.agents -= {plural[0]}
            measure.goods = ()
        elif EVERYONE in measure.agents:
            measure.per = (Per(Thing("person")), *measure.per)
            measure.agents = frozenset()
        elif measure.verb == "cost" and len(measure.agents) == 1:
            measure.per, measure.agents, measure.goods = (Per(next(iter(measure.agents))), *measure.per), frozenset(), ()
        else:
            raise Refusal("each_unattached", measure.span)

    def _bind_counts(self, measure: Measure, counted: list[Measure], occasions: Measure | None) -> None:
        for per in measure.per:
            per.over = per.over or next((m for m in counted if m is not measure and _same_noun(m.kind, per.thing)), None)
        if occasions and measure is not occasions and measure.role in ("object", "for") and not measure.per and "hole" not in measure.marks:
            measure.per = (Per(occasions.kind, occasions.unit, over=occasions),)


_PHASE_WORDS = {"original": "start", "initial": "start", "remaining": "left", "leftover": "left", "final": "now", "new": "now", "extra": "extra", "additional": "extra", "total": "total"}


def _is_days_a_week(measure: Measure) -> bool:
    return measure.kind.head == "day" and any(per.thing.head == "week" for per in measure.per)


def is_currency(dimension: str) -> bool:
    return dimension in ("money", "euro", "sterling", "yen", "rupee", "peso")


def _is_coin(thing: Thing, catalog: Catalog) -> bool:
    unit = catalog.units.get(thing.head)
    return unit is not None and unit.coin


def _same_noun(one: Thing, other: Thing) -> bool:
    return one.head == other.head


def _is_counted(phrase: Phrase) -> bool:
    return phrase.amount is not None and not (phrase.determiner == "each")


def _is_definite(phrase: Phrase) -> bool:
    is_rest = phrase.amount is not None and phrase.amount.kind == "rest"
    return is_rest or bool(phrase.owner) or phrase.determiner in ("definite", "this", "that", "all", "each", "both")


def _as_fragment(phrase: Phrase, than: Clause | None) -> Clause:
    """ "twice the number of hats as Ana" and "twice Ana's age", as what follows "than"."""
    if than:
        return than
    relative = phrase.relative or (phrase.of.relative if phrase.of else None)
    if relative and not relative.shares_subject and not phrase.head.tag("aspect_noun"):
        return relative
    return Clause(phrase.span, "than", subject=phrase)


def phrases_of(clause: Clause) -> list[Phrase]:
    tops = [*([] if clause.shares_subject or not clause.subject else [clause.subject]), *clause.objects]
    tops += [adjunct.phrase for adjunct in clause.adjuncts]
    found: list[Phrase] = []
    while tops:
        phrase = tops.pop(0)
        found.append(phrase)
        tops += [*phrase.conjuncts, *(a.phrase for a in phrase.adjuncts), *filter(None, [phrase.of, phrase.size])]
    return found


def has_amount(clause: Clause) -> bool:
    own = any(phrase.amount or (phrase.relative and has_amount(phrase.relative)) for phrase in phrases_of(clause))
    return own or any(map(has_amount, clause.dependents))
