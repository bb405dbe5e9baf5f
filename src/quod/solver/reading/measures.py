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
from quod.solver.reading.dimensions import TIME_DIMENSIONS, is_currency, is_period
from quod.solver.reading.referents import Referents, is_name
from quod.solver.reading.syntax import Amount, Clause, Phrase
from quod.solver.reading.tokens import Kind
from quod.solver.refusal import Refusal

_PHASES = frozenset(
    {"total", "now", "start", "left", "then", "also", "already", "equally", "average", "steady"}
)
_PERIODS = ("hour", "day", "week", "month", "year")
_DIMENSIONS = {
    "distance": "length",
    "height": "length",
    "width": "length",
    "depth": "length",
    "weight": "mass",
}
_DIMENSIONS |= {"age": "calendar", "price": "money", "area": "area", "perimeter": "length"}
_SPEEDS = {"mph": "mile", "kph": "kilometer", "kmh": "kilometer"}


def numeral(word: Word | None) -> Numeral | None:
    if word is None or word.value is None:
        return None
    return Numeral(word.value, (word.span,), "numeral" if word.is_number else "single")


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
        self.seen_before = len(self.referents.seen)
        self.subject = self.referents.subject(self.clause)
        self._predicate()
        if self.clause.subject and self.clause.verb == "ratio" and self.clause.objects and self.clause.than:
            self._ratio(self.clause.subject)
            return
        self._adjuncts()
        self._participants()
        self._distribute()

    def _ratio(self, subject: Phrase) -> None:
        """ "The ratio of boys to girls is 3:4" says that the boys are 3/4 as many as the girls."""
        than, stated = self.clause.than, self.clause.objects[0]
        assert than and than.subject and stated.amount
        sides = []
        for phrase in (subject, than.subject):
            reader = ClauseReader(
                self.story, self.referents, Clause(phrase.span), self.base.order, self.base.event
            )
            reader.read(self)
            thing, side = self.referents.thing(phrase), reader.base
            if phrase.head.tag("aspect_noun"):
                reader._attribute(phrase, thing)
            elif sides and sides[0].aspect:
                side.agents = frozenset({thing})
            else:
                side.kind, side.agents = (
                    replace(thing, owner=None, determiner=""),
                    frozenset(filter(None, [thing.owner])),
                )
            side.verb, side.frame, side.clause, side.marks = "", None, self.clause.span, frozenset()
            sides.append(side)
        sides[0].span, sides[0].marks = stated.span, frozenset({"ratio"})
        sides[0].comparison = Comparison(None, numeral(stated.amount.scale), 0, sides[1])
        self.measures.append(sides[0])

    # The description that every measure of the clause shares.

    def _predicate(self) -> None:
        clause, base = self.clause, self.base
        lemma = clause.verb
        marks = set(clause.adverbs & _PHASES)
        if lemma.startswith(("start", "begin")) and lemma.endswith("with"):
            marks.add("start")
        elif lemma.startswith(("end", "wind", "finish with")):
            marks.add("now")
        elif lemma == "remain" or (lemma == "leave" and clause.passive):
            marks.add("left")
        if (lemma == "leave" and clause.passive) or lemma in ("end up", ""):
            lemma = "be"
        if (
            lemma == "grow"
            and not clause.objects
            and any(a.role in ("by", "to") and _is_counted(a.phrase) for a in clause.adjuncts)
        ):
            lemma = "increase"
        verb = self.catalog.verbs.get(lemma)
        base.verb, base.frame = (verb.name, verb.frame) if verb else (lemma, None)
        base.aspect = {"weigh": "weight"}.get(lemma, "")
        if lemma in ("fit", "seat", "accommodate") or (lemma == "hold" and clause.mood == "can"):
            marks.add("capacity")
        is_scored = any(
            phrase.words and not phrase.head.entry.unit and phrase.head.tag("general_noun") != "money"
            for phrase in clause.objects
        )
        if any(word.text == "worth" for word in clause.traits) and lemma == "be" and not is_scored:
            self._set_verb(base, "cost")
        hazards = {"negated"} if "not" in clause.adverbs else set()
        hazards |= {"alternative"} if clause.link == "or" or "or" in clause.adverbs else set()
        hazards |= {"uncertain"} if clause.mood == "may" else set()
        marks |= (
            {"question"} if clause.question or (self.host and "question" in self.host.base.marks) else set()
        )
        marks |= (
            {"verbless"}
            if not clause.verb and not clause.adverbs and not clause.adjuncts and not clause.objects
            else set()
        )
        marks |= {"purpose"} if clause.link == "purpose" and self.host and self.host.base.is_state else set()
        marks |= {"passive"} if clause.passive else set()
        marks |= {"progressive"} if clause.progressive else set()
        marks |= {"supposed"} if clause.link == "if" else set()
        marks |= {"joined"} if clause.link in ("gapped", "and") and clause.shares_subject else set()
        if self.host and clause.link in ("relative", "purpose"):  # "did not buy a toy that cost $2"
            hazards |= (
                self.host.base.hazards & {"negated"}
                if (self.host.base.frame and self.host.base.frame.agent) or clause.link == "purpose"
                else set()
            )
            base.mood = base.mood or (
                "wish" if self.host.base.mood == "wish" and self.host.base.verb == "buy" else ""
            )
        base.marks, base.hazards = frozenset(marks), frozenset(hazards)
        self.pers += [
            Per(Thing(name), self.catalog.units[name]) for name in _PERIODS if name in clause.adverbs
        ]
        if "at_a_time" in clause.adverbs:
            self.pers.append(Per(Thing("trip")))

    def _set_verb(self, measure: Measure, lemma: str) -> None:
        verb = self.catalog.verbs[lemma]
        measure.verb, measure.frame = verb.name, verb.frame

    def _fill(self, role: str, thing: Thing) -> None:
        things = frozenset(
            member
            for member in thing.members or (thing,)
            if (member.head or member.mods) and not (member is EVERYONE and role == "for")
        )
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
            elif (
                any(_is_counted(member) for member in phrase.members)
                or self._is_window(role, phrase)
                or _is_priced(phrase)
                or _is_grouping(phrase)
                or (phrase.determiner == "indefinite" and phrase.of and _is_counted(phrase.of))
            ):
                continue
            elif phrase.head.kind is Kind.CLOCK:
                self._clock(role, phrase.head)
            elif phrase.head.tag("general_noun") == "percent":
                raise Refusal("question_unread", phrase.span)
            elif (
                (phrase.head.entry.unit and (phrase.head.entry.plural or phrase.head.text == "feet"))
                and (clause.question or self.host)
                and not phrase.determiner
            ):
                self.base.unit = phrase.head.entry.unit  # ", in dollars"
                self.base.per = tuple(self._per(per) for per in phrase.per)
            else:
                self._restrictor(role, phrase)
        for word in (*clause.traits, *clause.loose):
            if word.text != "worth" and not self._is_copular():
                self._fill("manner", Thing(word.text))
        for dependent in clause.dependents:
            if not has_amount(dependent):
                self._opaque("purpose", dependent)

    def _clock(self, role: str, word: Word) -> None:
        """A clock time says when, unless a duration is asked."""
        bound = {"from": "opens", "to": "closes", "until": "closes"}.get(role) or self.catalog.tags.get(
            self.clause.verb, {}
        ).get("bounding_verb", "")
        marks = frozenset({bound, "meridiem" if word.text.endswith("m") else ""})
        minute = self.catalog.units["minute"]
        agents = frozenset(filter(None, [self.subject]))
        self.story.clocks.append(
            replace(
                self.base,
                span=word.span,
                kind=Thing(minute.name),
                unit=minute,
                number=numeral(word),
                marks=marks,
                agents=agents,
                slots={},
            )
        )
        if role == "at":
            self._fill("time", Thing(word.text))
        self.story.set_aside[word.span] = "not_a_count"
        if role != "at":
            self.story.intervals.append(word.span)

    def _restrictor(self, role: str, phrase: Phrase) -> None:
        thing = self.referents.group(phrase, self.clause)
        phase = phrase.head.tag("time_noun")
        if (
            phase in ("start", "end")
            and phrase.of
            and phrase.of.head.tag("time_noun") in ("weekday", "month", "day")
        ):
            self._fill("time", self.referents.thing(phrase.of))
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
        for adjunct in clause.adjuncts:
            if adjunct.role == "time" and adjunct.phrase.determiner != "each":
                self._restrictor("time", adjunct.phrase)
        nouns = {
            word
            for thing in things
            if not is_period(thing, self.catalog)
            for word in (thing.head, *thing.mods)
            if word
        }
        if (
            role == "purpose"
            and self.base.is_state
            and not self.base.slots.get("at")
            and "there" in self.clause.adverbs
        ):
            for adjunct in clause.adjuncts:
                if adjunct.role in ("at", "near") and adjunct.phrase.determiner != "each":
                    self._fill("at", self.referents.group(adjunct.phrase, clause))
        self._fill(role, Thing(verb.name if verb else clause.verb, frozenset(nouns)))
        self.base.within |= {
            thing for thing in things if thing.determiner == "indefinite" and role == "purpose"
        }
        self.base.marks |= clause.adverbs & {"total", "left", "equally", "now", "start"}
        self.base.hazards |= {"negated"} if "not" in clause.adverbs and role == "purpose" else set()

    def _is_window(self, role: str, phrase: Phrase) -> bool:
        unit = phrase.head.entry.unit
        if (
            phrase.size
            and phrase.size.head.entry.unit
            and phrase.size.head.entry.unit.dimension in TIME_DIMENSIONS
        ):
            return role in ("at", "for", "during") and phrase.determiner in ("indefinite", "definite")
        is_span = role in ("at", "for", "during", "after") and not phrase.words[1:]
        return bool(unit) and is_span and phrase.determiner == "indefinite"

    def _per(self, phrase: Phrase) -> Per:
        thing = self.referents.thing(phrase, self.clause)
        if phrase.relative and phrase.relative.shares_subject and not has_amount(phrase.relative):
            raise Refusal("unread_phrase", phrase.relative.span)  # "each day that starts with a T"
        if (
            phrase.among
            and not phrase.words
            and len({k.head for k in self.referents.counted if k.head not in self.catalog.units}) > 1
            and phrase is not self.clause.subject
            and not any(map(self.referents.is_person, self.referents.counted))
        ):
            raise Refusal("each_unattached", phrase.span)
        if phrase.pronoun == "they":
            thing = self._people()
        elif not thing.head and not thing.members:
            people = [kind for kind in self.referents.counted if self.referents.is_person(kind)]
            thing = (
                people[-1]
                if people and phrase is self.clause.subject and self.base.verb == "get"
                else self._distributed_over()
            )
        per = Per(thing, self.catalog.units.get(thing.head) if not _is_coin(thing, self.catalog) else None)
        if phrase.head.tag("time_noun") in ("part",):
            per = Per(Thing("day"), self.catalog.units["day"])
            self._fill("time", replace(thing, determiner=""))
        if phrase.amount:
            counted = self._measure(phrase, "per")
            counted.marks -= {"each"}
            if phrase.among:
                per.over = counted  # "each of the 3 boxes"
            else:
                per.size = counted
                self.measures.remove(counted)
        return per

    def _people(self) -> Thing:
        """ "each of them": the last things counted, unless they are what the clause measures."""
        own = {phrase.head.entry.noun for phrase in self.clause.objects}
        others = [
            kind
            for kind in self.referents.counted
            if self.catalog.units.get(kind.head) is None and kind.head not in own
        ]
        is_actor = (
            self.clause.subject is not None
            and self.clause.subject.pronoun == "they"
            and len({s for s in self.referents.subjects if s.named}) > 1
        )
        return others[-1] if others and not is_actor else Thing("person")

    def _distributed_over(self) -> Thing:
        """A bare "each" ranges over the plural before it in the clause, or else the last one counted."""
        named = [
            m
            for a in self.clause.adjuncts
            for m in a.phrase.members
            if m.head.entry.plural and a.role != "with" and not m.head.entry.unit
        ]
        named = named or [
            m
            for phrase in self.clause.objects
            for m in phrase.members
            if m.head.entry.plural and any(a.role == "with" for a in self.clause.adjuncts)
        ]
        if named:
            return replace(self.referents.thing(named[-1], self.clause), determiner="", owner=None)
        own = {phrase.head.entry.noun for phrase in self.clause.objects}
        others = [
            kind
            for kind in self.referents.counted
            if self.catalog.units.get(kind.head) is None and kind.head not in own
        ]
        return others[-1] if others else self._last_plural()

    def _last_plural(self) -> Thing:
        return next(
            (
                thing
                for thing in reversed(self.referents.seen[: self.seen_before] or self.referents.seen)
                if thing.plural and thing.head and thing is not EVERYONE
            ),
            UNSTATED,
        )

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
        asks_price = (
            amount.word.text == "how much" and not self.clause.adverbs & {"left"} and self._has_prices()
        )
        return self.base.verb == "cost" or priced or amount.aspect == "price" or asks_price

    def _has_prices(self) -> bool:
        return any(is_currency(measure.dimension) for measure in self.story.measures)

    def _participants(self) -> None:
        clause, base = self.clause, self.base
        subject, objects = clause.subject, list(clause.objects)
        if (
            len(objects) > 1
            and not any(_is_counted(m) for m in objects[0].members)
            and not self._is_copular()
        ):
            self._recipient(objects.pop(0))
        counted = [phrase for phrase in objects if any(map(self._is_measured, phrase.members))]
        if len(counted) > 1 and not counted[0].words and counted[0].amount and not counted[0].amount.compares:
            raise Refusal("unread_phrase", counted[1].span)
        filling = next((a for a in clause.adjuncts if a.role == "with" and _is_counted(a.phrase)), None)
        slices = next(
            (
                a
                for a in clause.adjuncts
                if a.role == "to" and _is_counted(a.phrase) and a.phrase.head.entry.noun in ("slice", "piece")
            ),
            None,
        )
        if (
            clause.verb in ("cut", "slice") and slices and clause.passive and not objects
        ):  # "is cut into 8 slices"
            clause.adjuncts.remove(slices)
            objects = counted = [slices.phrase]
            self._set_verb(base, "have")
        if (
            clause.verb in ("fill", "load") and filling and not any(map(_is_counted, objects))
        ):  # "filled a jug with 3 cups"
            for phrase in objects:
                self._fill("at", self.referents.group(phrase, clause))
            clause.adjuncts.remove(filling)
            objects = counted = [filling.phrase]
            self._set_verb(base, "have" if clause.passive else "put")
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
            if (
                phrase.determiner == "indefinite"
                and phrase.of
                and _is_counted(phrase.of)
                and (phrase.head.tag("aspect_noun") or phrase.head.tag("group_noun"))
            ):
                self._measure(
                    phrase,
                    "object"
                    if phrase.head.tag("aspect_noun") not in ("", "speed", "number", "price")
                    else adjunct.role,
                )
            elif _is_grouping(phrase):
                self._grouping(phrase)
            elif phrase.determiner != "each" and adjunct.role != "per":
                if (
                    any(map(_is_counted, phrase.members))
                    or self._is_window(adjunct.role, phrase)
                    or _is_priced(phrase)
                ):
                    self._coordinated(phrase, adjunct.role)

    def _grouping(self, phrase: Phrase) -> None:
        """ "in packs of 6" says how many each pack holds."""
        assert phrase.of
        named = [
            *self.base.slots.get("object", ()),
            *(m.kind for m in self.measures if m.role == "object"),
            *self.base.agents,
        ]
        things = [
            thing.content
            if thing.content and self.catalog.tags.get(thing.head, {}).get("group_noun")
            else thing
            for thing in named
        ]
        things = [
            replace(thing, owner=None, determiner="")
            for thing in things
            if thing.plural or thing.head in self.catalog.mass
        ]
        if things and not phrase.of.words:
            self.base.kind = things[0]
        size = self._measure(phrase.of, "content")
        self.base.kind = UNSTATED
        size.per = (Per(replace(self.referents.thing(phrase), content=None)),)
        size.agents, size.mood, size.slots = frozenset(), "", {}
        self._set_verb(size, "have")

    def _ages(self) -> None:
        for measure in self.measures:
            if measure.aspect == "age" and not measure.unit:
                measure.unit, measure.kind, measure.dimension = (
                    self.catalog.units["year"],
                    Thing("year"),
                    "calendar",
                )
            for thing in measure.slots.get("time", ()) if measure.aspect == "age" else ():
                if thing.head == "year" and thing.mods in ({"next"}, {"last"}):
                    start = self.story.mentioned["year"]
                    year = measure.like(
                        number=Numeral(Fraction(1), ((start, start + 4),), "single"), aspect="", slots={}
                    )
                    measure.shift, measure.slots = (1 if "next" in thing.mods else -1, year), {}
                elif thing.head == "today" or thing.mods == {"this"}:
                    measure.slots = {}

    def _recipient(self, phrase: Phrase) -> None:
        if phrase.determiner == "each":
            self.pers.append(self._per(phrase))
            return
        thing = self.referents.group(phrase, self.clause)
        if self.base.verb == "take" and self.subject is UNSTATED:
            thing = EVERYONE if phrase.pronoun == "they" else thing
            self.base.agents = frozenset(thing.members or (thing,))
        elif self.base.verb != "cost":
            self._fill("to", thing)

    def _is_measured(self, phrase: Phrase) -> bool:
        """Counted, or one thing that a verb of having or changing hands brings in."""
        if _is_counted(phrase) or phrase.size:
            return True
        if self._is_copular() and not phrase.head.entry.unit:
            return False
        return (
            phrase.determiner in ("indefinite", "another")
            and not phrase.head.entry.plural
            and bool(phrase.words)
        )

    def _subject(self, phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
        clause, base = self.clause, self.base
        if (
            phrase.determiner == "indefinite"
            and phrase.head.tag("group_noun")
            and phrase.of
            and _is_counted(phrase.of)
            and not self._is_price_list()
        ):
            phrase = phrase.of  # "a group of 9 friends"
        is_counted = any(map(_is_counted, phrase.members))
        if (
            clause.link == "relative"
            and self._restates_last(phrase, objects)
            and self.host
            and (last := self.host.by_phrase.get(phrase))
        ):
            self.base = last.like(
                clause=base.clause, event=base.event, marks=last.marks & _PHASES, hazards=base.hazards
            )
        elif phrase.head.tag("adjustment_noun") and objects and objects[0].amount and self._is_copular():
            objects[0].amount.marks.add(phrase.head.tag("adjustment_noun"))
        elif self._is_price_list():
            self._price_list(phrase, thing)
        elif phrase.head.tag("aspect_noun") and (
            (objects and base.verb == "have") or (base.frame and base.frame.changes)
        ):
            self._attribute(phrase, thing)
        elif (
            phrase.head.tag("general_noun") in ("difference", "change")
            and clause.question
            and self._is_copular()
        ):
            if any(word.tag("general_noun") == "percent" for word in phrase.words):
                raise Refusal("question_unread", phrase.span)
            base.marks |= {phrase.head.tag("general_noun")}
            base.dimension = "money" if phrase.head.text == "change" else ""
            base.slots = {}
        elif phrase.determiner == "each":
            self.pers.insert(0, self._per(phrase))
        elif phrase.determiner == "all" and phrase.pronoun:
            base.agents, base.marks = frozenset({EVERYONE}), base.marks | {"total"}
        elif clause.question and _is_all_of_them(phrase):
            base.agents, base.marks = frozenset({EVERYONE}), base.marks | {"total"}
            self._count_of_parts(phrase)
        elif is_counted and clause.shares_subject:
            self._shared_count(phrase, thing, objects)
        elif is_counted:
            self._coordinated(phrase, "subject")
            if (
                phrase.amount
                and phrase.amount.word.text == "one"
                and objects
                and not phrase.conjuncts
                and not phrase.of
                and any(w.text in ("other", "another") for s in self.story.words for w in s)
            ):
                base.agents = frozenset(
                    {replace(self.measures.pop().kind, mods=frozenset({"one"}))}
                )  # "One book ..., the other book"
                self.story.set_aside[phrase.amount.word.span] = "not_a_count"
                return
            if any("sort" in m.marks for m in self.measures):
                objects[:] = [other for other in objects if _is_counted(other)]
            for adjunct in phrase.adjuncts:
                if _is_counted(adjunct.phrase):
                    self._coordinated(adjunct.phrase, adjunct.role)
            if objects:
                base.agents = frozenset(
                    measure.kind for measure in self.measures if measure.role == "subject"
                )
        elif self._restates_last(phrase, objects):
            last = next(m for m in reversed(self.story.measures) if "single" not in m.marks)
            self.base = last.like(
                clause=base.clause, event=base.event, marks=last.marks & _PHASES, hazards=base.hazards
            )
        elif thing is not UNSTATED and (thing.head or thing.mods or thing.owner or thing.members):
            self.pers += [
                Per(Thing(w.tag("recurrence")), self.catalog.units[w.tag("recurrence")])
                for w in phrase.words
                if w.tag("recurrence")
            ]
            self._agent(thing)
            for adjunct in phrase.adjuncts:
                if any(map(_is_counted, adjunct.phrase.members)):
                    self._coordinated(adjunct.phrase, adjunct.role)
                elif adjunct.role != "alias":
                    self._restrictor(adjunct.role, adjunct.phrase)

    def _restates_last(self, subject: Phrase, objects: list[Phrase]) -> bool:
        """ "That is 3 more than Bo has" compares the amount just given."""
        is_that = (subject.determiner in ("this", "that") and not subject.words) or (
            self.clause.link == "relative" and subject.amount is not None
        )
        compares = (
            bool(objects)
            and objects[0].amount is not None
            and (self.clause.than is not None or objects[0].amount.compares)
        )
        return (
            is_that
            and compares
            and self._is_copular()
            and any("single" not in m.marks for m in self.story.measures)
        )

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

    def _count_of_parts(self, phrase: Phrase) -> None:
        assert phrase.amount
        marks = frozenset({"question", "definite"})
        self.measures.append(
            replace(
                self.base,
                span=phrase.span,
                kind=Thing("one"),
                role="parts",
                number=numeral(phrase.amount.number),
                marks=marks,
                slots={},
                event=-1,
            )
        )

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
        others = [other for other in phrase.conjuncts if not other.head.tag("aspect_noun")]
        bearers = [member.owner or member.content for member in thing.members or (thing,)]
        if any(word.text in ("total", "combined") for word in phrase.words) or phrase.head.text == "sum":
            self.base.marks |= {"total"}
        mods = thing.mods - {"total"} if not thing.members else frozenset()
        self.base.marks |= {mark for word, mark in _PHASE_WORDS.items() if word in mods}
        self.pers += [
            Per(Thing(w.tag("recurrence")), self.catalog.units[w.tag("recurrence")])
            for w in phrase.words
            if w.tag("recurrence")
        ]
        for word in sorted(mods - _PHASE_WORDS.keys()):
            self._fill("manner", Thing(word))
        while aspect == "number" and phrase.of and phrase.of.head.tag("aspect_noun"):
            phrase = phrase.of
            aspect = phrase.head.tag("aspect_noun")
            bearers = [
                member.owner or member.content
                for member in (self.referents.group(phrase).members or (self.referents.group(phrase),))
            ]
        bearers += [self.referents.thing(other) for other in others if phrase.of]  # "the ages of Ana and Bo"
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
        if self.clause.question and _is_all_of_them(phrase):
            self._count_of_parts(phrase)
            return
        self.base.goods = self._goods(phrase)
        self.base.agents = frozenset(thing for _, thing in self.base.goods)

    def _goods(self, phrase: Phrase) -> tuple[tuple[Measure | None, Thing], ...]:
        goods = []
        for member in phrase.members:
            thing = self.referents.thing(member, self.clause, as_subject=True)
            attached = member.adjuncts or (member.of.adjuncts if member.of else [])
            places = [self.referents.group(a.phrase) for a in attached if a.role != "alias"]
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
            goods.append((count, replace(thing, owner=None) if count else thing))
        return tuple(goods)

    # One measure for each counted phrase.

    def _coordinated(self, phrase: Phrase, role: str) -> None:
        members = phrase.members
        is_one_count = (
            phrase.amount
            and phrase.conjuncts
            and all(
                not o.amount and not o.determiner and not o.owner and o.head.entry.plural
                for o in phrase.conjuncts
            )
        )
        if phrase.amount and phrase.conjuncts and (phrase.amount.kind == "hole" or is_one_count):
            asked = self._measure(phrase, role)
            asked.kind = union([asked.kind, *(self._kind(other, asked) for other in phrase.conjuncts)])
            if phrase.amount.kind != "hole":
                asked.marks |= {"total"}
                self.referents.counted[-1] = asked.kind
            return
        for member, following in zip(members, [*members[1:], None], strict=True):
            head = member.head
            borrows = (
                following
                and members[-1].words[1:]
                and member.words
                and not member.of
                and not head.entry.plural
            )
            if (
                borrows
                and members[-1].head.entry.plural
                and not head.entry.unit
                and member.amount
                and member.amount.word.value != 1
                and head.entry.noun not in self.catalog.mass
            ):
                member.words.append(members[-1].head)  # "12 red and 9 green beads"
        found = [self._measure(member, role) for member in members]
        for measure in found[:-1] if role in ("object", "with") else ():
            if measure.dimension == found[-1].dimension:  # "4 hens and 2 ducks a week"
                measure.marks |= found[-1].marks & {"each"}
                measure.per = measure.per or tuple(replace(per) for per in found[-1].per)
        if len(found) > 1:
            sizes = {m.unit for m in self.measures if m.role == "content" and m.unit}
            if any(measure.unit in sizes for measure in found[1:]):
                raise Refusal("each_unattached", phrase.span)  # "two trips of 30 km and 20 km"
            for measure in found:
                measure.marks |= {"listed"}
            if role == "subject" and not self.clause.objects:
                return
            self.referents.counted.append(union([measure.kind for measure in found]))

    def _measure(self, phrase: Phrase, role: str) -> Measure:
        measure = replace(
            self.base,
            span=phrase.span,
            role=role if self.base.role == "object" else self.base.role,
            slots=dict(self.base.slots),
        )
        self.by_phrase[phrase] = measure
        self.measures.append(measure)
        amount = phrase.amount
        if amount is None:
            self._uncounted(phrase, measure)
            return measure
        measure.aspect = amount.aspect or measure.aspect
        measure.marks |= amount.marks - {"bound", "nested"} | {amount.kind}
        if "dozen" in amount.marks:
            self.story.set_aside[phrase.span] = "not_a_count"
        measure.hazards |= amount.marks & {"bound", "nested"}
        measure.marks |= {"definite"} if _is_definite(phrase) else set()
        self._value(phrase, amount, measure)
        self._set_kind(phrase, measure)
        measure.per += tuple(self._per(denominator) for denominator in phrase.per)
        measure.marks |= {"each"} if phrase.each else set()
        if (
            measure.comparison
            and measure.comparison.than
            and any(
                "previous" in thing.mods or "before" in thing.mods
                for thing in (*measure.comparison.than.fillers(), *filter(None, [measure.comparison.bare]))
            )
            and self.pers
        ):
            raise Refusal("unsupported_word", phrase.span)  # a sequence
        if (
            self.clause.verb == "keep"
            and measure.number
            and ("elliptical" in measure.marks or "other" in measure.kind.mods)
        ):
            measure.portion = measure.portion or Portion(kind=measure.kind)
        if role == "subject":
            self._predicated(measure)
        elif measure.portion:
            self._sorted_by(measure)
        self._contents(phrase, measure)
        if measure.kind is not UNSTATED and not measure.kind.members and amount.kind != "hole":
            self.referents.counted.append(measure.kind)
        return measure

    def _uncounted(self, phrase: Phrase, measure: Measure) -> None:
        if phrase.size and measure.role in ("at", "for", "during") and self._is_window(measure.role, phrase):
            self.measures.remove(measure)  # "during a 2-hour film" is "for 2 hours"
            self._measure(phrase.size, "for")
            return
        if phrase.determiner in ("indefinite", "another"):
            measure.number = Numeral(
                Fraction(1),
                (
                    phrase.span
                    if not phrase.size and not (phrase.of and _is_counted(phrase.of))
                    else phrase.head.span,
                ),
                "single",
            )
            measure.marks |= {"single"} | ({"extra"} if phrase.determiner == "another" else set())
        elif (
            self.referents.is_person(person := self.referents.thing(phrase, self.clause))
            and not person.plural
            and not person.members
        ):
            measure.number, measure.kind = Numeral(Fraction(1), (phrase.span,), "single"), Thing("person")
            return
        else:
            measure.marks |= {"vague"}
        self._set_kind(phrase, measure)
        measure.kind = replace(
            measure.kind, mods=frozenset(m for m in measure.kind.mods if not m.startswith("other "))
        )
        self._contents(phrase, measure)
        if phrase.size and phrase.head.entry.plural:  # "into 5-gallon cans" gives only the size of each
            self.measures.remove(measure)
            self.measures[-1].per = (
                Per(
                    replace(measure.kind, mods=frozenset(m for m in measure.kind.mods if not m[0].isdigit()))
                ),
            )

    def _contents(self, phrase: Phrase, measure: Measure) -> None:
        """ "3 boxes of 12 pens" and "a 10-hour shift" say how much each one holds."""
        for inner in (
            phrase.size,
            phrase.of
            if phrase.words and phrase.of and _is_counted(phrase.of) and not _is_definite(phrase.of)
            else None,
        ):
            for member in inner.members if inner else ():
                adjustment = phrase.head.tag("adjustment_noun")
                if adjustment and member.amount and (member.amount.scale or phrase.head.text != "tip"):
                    member.amount.marks.add(adjustment)
                if "single" in measure.marks and (
                    adjustment
                    or (
                        not phrase.size
                        and (
                            phrase.head.tag("group_noun")
                            or phrase.head.tag("general_noun")
                            or phrase.head.tag("aspect_noun")
                        )
                    )
                ):
                    content = self._measure(member, measure.role)
                    content.marks |= {"tip", "extra"} if phrase.head.text == "tip" else set()
                    content.aspect = content.aspect or phrase.head.tag("aspect_noun").replace(
                        "number", ""
                    ).replace("speed", "").replace("price", "")
                    if measure in self.measures:
                        self.measures.remove(measure)
                    continue
                content = self._measure(member, "content")
                content.marks -= {"each"}
                measure.marks |= {"sized"}
                measure.marks |= {"tender"} if phrase.head.tag("general_noun") == "tender" else set()
                if is_currency(content.dimension) and "tender" not in measure.marks:
                    self._set_verb(content, "cost")
                else:
                    self._set_verb(content, "have")
                content.per = (Per(measure.kind, measure.unit, over=measure), *content.per)
                measure.kind = replace(
                    measure.kind, content=None if inner is phrase.of else measure.kind.content
                )
                content.per[0].thing = measure.kind

    def _value(self, phrase: Phrase, amount: Amount, measure: Measure) -> None:
        than = self.clause.than
        number, scale = numeral(amount.number), numeral(amount.scale)
        is_bare = not phrase.words or bool(phrase.of and phrase.of.pronoun)
        if phrase.of and phrase.of.determiner == "each" and not phrase.words:
            raise Refusal("each_unattached", phrase.span)
        partitive = bool(phrase.of and is_bare and (_is_definite(phrase.of) or phrase.of.pronoun))
        if (
            amount.number
            and amount.number.value is not None
            and 0 < amount.number.value < 1
            and not phrase.words
            and phrase.of
            and _is_definite(phrase.of)
            and not amount.direction
        ):
            amount.kind, amount.scale, amount.number = "scale", amount.number, None  # "0.6 of the budget"
            scale, number = number, None
        if amount.kind == "same" and "most" in self.clause.adverbs and not than:
            measure.marks = measure.marks - {"same"} | {"vague", "most"}
            return
        if amount.kind == "ratio":
            raise Refusal("unread_phrase", phrase.span)
        if amount.kind == "scale" and measure.marks & {"discount", "surcharge"}:
            measure.portion = Portion(scale)
            return
        if (
            amount.kind == "scale"
            and measure.frame
            and measure.frame.changes
            and measure.role in ("by", "to")
        ):
            measure.portion = Portion(scale)
            measure.hazards |= (
                {"nested"} if amount.direction or (phrase.of and _is_counted(phrase.of)) else set()
            )
            return
        compared = phrase.of if phrase.of and self._is_reference(phrase, amount) else None
        if (
            amount.kind == "scale"
            and than
            and than.subject
            and than.subject.pronoun == "it"
            and not amount.compares
        ):
            than = None
        if amount.kind == "hole" and "extra" in measure.marks:
            is_needed = "need" in (measure.mood, measure.verb)
            measure.marks = measure.marks - {"extra"} | {"more" if is_needed else "left"}
            if not is_needed and not measure.is_state:
                self._set_verb(measure, "have")
        if amount.kind == "hole":
            measure.marks |= {"more"} if amount.direction > 0 else {"less"} if amount.direction else set()
            measure.comparison = self._comparison(None, None, amount.direction, than) if than else None
        elif amount.kind == "rest":
            measure.portion = Portion()
        elif amount.kind == "vague" and (compared or amount.scale):
            raise Refusal("vague_quantity", phrase.span)
        elif compared:
            measure.comparison = self._comparison(
                number, scale, amount.direction, _as_fragment(compared, phrase, than)
            )
            measure.aspect = measure.aspect or (
                "speed" if compared.head.tag("aspect_noun") == "speed" else ""
            )
        elif amount.compares or (than and (amount.direction or amount.kind in ("same", "scale"))):
            if amount.kind == "vague":
                raise Refusal("vague_quantity", phrase.span)
            measure.comparison = self._comparison(
                number, scale, amount.direction, None if amount.anaphoric else than
            )
            if than and than.subject and not than.verb and not phrase.words and than.subject.amount:
                phrase.words = than.subject.words
        elif amount.kind == "scale":
            measure.marks |= (
                {"unbased"} if not phrase.of and measure.role != "subject" and not amount.anaphoric else set()
            )
            measure.portion = Portion(scale)
        elif amount.kind == "number":
            measure.number = number
            if "but" in amount.marks:
                measure.number, measure.portion = None, Portion(but=number)
            elif amount.direction < 0 or (
                amount.direction and (amount.aspect or self._is_rival_of_last(measure))
            ):
                measure.number, measure.comparison = None, Comparison(number, None, amount.direction)
            measure.marks |= {"extra", "more"} if amount.direction > 0 and measure.number else set()
            measure.marks |= {"dozens"} if "dozen" in amount.word.text else set()
        elif amount.direction > 0:
            measure.marks |= {"extra"}
        if partitive and phrase.of and not measure.comparison:
            measure.portion = measure.portion or Portion()
            self._whole(phrase.of, measure)

    def _is_rival_of_last(self, measure: Measure) -> bool:
        """ "Ana scored 5. Bo scored 3 more" compares; "Ana scored 5, then 3 more" adds."""
        last = next(
            (m for m in reversed(self.story.measures) if m.verb == measure.verb and "single" not in m.marks),
            None,
        )
        if (
            last is None
            or measure.role != "object"
            or "from" in measure.slots
            or (measure.frame and (measure.frame.adds or (measure.frame.agent < 0 and "to" in measure.slots)))
        ):
            return False
        return (
            measure.verb == "cost"
            or bool(last.agents and measure.agents and last.agents != measure.agents)
            or bool(last.per and measure.frame and measure.frame.pays)
        )

    def _is_reference(self, phrase: Phrase, amount: Amount) -> bool:
        """ "twice Ana's age" compares; "half of the pens" takes a part."""
        assert phrase.of
        if not amount.scale or (phrase.words and not amount.direction):
            return False
        if phrase.of.head.tag("aspect_noun") == "number" and not phrase.of.of and not amount.compares:
            return False  # "a third of the original amount"
        if phrase.of.head.tag("aspect_noun"):
            owner = phrase.of.owner
            return not (owner and owner.pronoun) or amount.compares
        relative = phrase.of.relative = phrase.of.relative or phrase.relative
        has_clause = (
            relative is not None
            and not relative.shares_subject
            and relative.subject is not None
            and not relative.subject.pronoun
        )
        phrase.relative = None if has_clause else phrase.relative
        determined = _is_definite(phrase.of) and (amount.compares or has_clause)
        return determined and not phrase.of.amount

    def _whole(self, phrase: Phrase, measure: Measure) -> None:
        assert measure.portion
        portion = measure.portion
        measure.marks |= (
            {"start"} if any(word.text in ("original", "initial") for word in phrase.words) else set()
        )
        measure.marks |= {"restricted"} if phrase.relative else set()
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

    def _comparison(
        self, offset: Numeral | None, scale: Numeral | None, direction: int, than: Clause | None
    ) -> Comparison:
        comparison = Comparison(offset, scale, direction)
        if than is None:
            return comparison
        subject = than.subject
        if (
            subject
            and self.base.verb == "cost"
            and (subject.amount or subject.determiner == "indefinite" or subject.head.tag("aspect_noun"))
        ):
            subject.adjuncts += than.adjuncts
            than = replace(than, adjuncts=[])
        reader = ClauseReader(self.story, self.referents, replace(than, subject=None), self.base.order, -1)
        reader.read(self)
        reference = comparison.than = reader.base
        if than.verb in ("", "do", "be") or (
            than.verb == "have" and not self.base.is_state and not than.objects
        ):
            reference.verb, reference.frame = "", None
        reference.tense = than.tense if than.verb else ""
        if (
            subject
            and subject.conjuncts
            and any(other.amount for other in subject.conjuncts)
            and self.base.verb != "cost"
        ):
            raise Refusal("unread_phrase", subject.span)
        if (
            subject
            and subject.amount
            and subject.amount.kind == "number"
            and not than.verb
            and not _is_definite(subject)
            and self.base.verb != "cost"
        ):
            comparison.than = reader._measure(subject, "object")
            return comparison
        for counted in reader.measures:
            if counted.role in ("ago", "at", "later") and counted.dimension == "calendar":
                reference.shift = (-1 if counted.role == "ago" else 1, counted)
            elif "single" not in counted.marks:
                raise Refusal("unread_phrase", counted.span)
        if subject is None:
            return comparison
        thing = self.referents.group(subject, self.clause, as_subject=bool(than.verb))
        if self.base.verb == "cost" and (not than.verb or than.verb == "cost"):
            reader.clause = than
            reader._price_list(subject, thing)
        elif any(map(_is_counted, subject.members)) or subject.head.tag("general_noun") == "difference":
            raise Refusal("unread_phrase", subject.span)
        elif (subject.pronoun == "it" and than.verb == "be") or (
            (
                subject.determiner in ("that", "this")
                and (not subject.words or subject.head.tag("aspect_noun"))
            )
            and not than.adjuncts
        ):
            comparison.than = None
        elif subject.head.tag("aspect_noun"):
            reader._attribute(subject, thing)
        elif than.verb:
            reader.clause = than
            reader._agent(thing)
        else:
            comparison.bare = thing
            if not self.referents.is_person(thing) and self.referents.is_person(
                thing.members[0] if thing.members else thing
            ):
                raise Refusal("reference_missing", subject.span)
            if subject.relative:
                reader._adopt(subject.relative)
        return comparison

    def _set_kind(self, phrase: Phrase, measure: Measure) -> None:
        kind = self._kind(phrase, measure)
        if phrase.head.text == "time" and phrase.amount and phrase.amount.word.text == "what":
            raise Refusal("question_unread", phrase.span)
        if kind.head in ("night", "morning", "afternoon", "evening"):
            kind = Thing("day", plural=True)
        measure.per += tuple(
            Per(Thing(w.tag("recurrence")), self.catalog.units[w.tag("recurrence")])
            for w in phrase.words
            if w.tag("recurrence")
        )
        unit = self.catalog.units.get(kind.head)
        if unit and not unit.coin:
            measure.unit = unit
        if kind.head in _SPEEDS:
            kind = Thing(_SPEEDS[kind.head])
            measure.unit = self.catalog.units[kind.head]
            measure.per += (Per(Thing("hour"), self.catalog.units["hour"]),)
        general = self.catalog.tags.get(kind.head, {}).get("general_noun")
        if (
            "change" in (kind.head, kind.content and kind.content.head, *(t.head for t in measure.fillers()))
            and "hole" not in measure.marks
        ):
            raise Refusal("unsupported_word", phrase.span)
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
            is_money = pays == "cost" or (bool(pays or measure.verb == "make") and self._has_prices())
            measure.dimension = _DIMENSIONS.get(measure.aspect, "money" if is_money else measure.dimension)
        if measure.unit:
            kind = (
                kind
                if kind.head == measure.unit.name
                else Thing(measure.unit.name, content=kind if kind.head else None)
            )
            measure.dimension = measure.unit.dimension
        if measure.portion and measure.portion.kind is UNSTATED:
            measure.portion.kind = kind
        marks = {_PHASE_WORDS[word] for word in kind.mods if word in _PHASE_WORDS and word != "new"}
        measure.marks |= marks
        measure.kind = (
            replace(kind, mods=kind.mods - (_PHASE_WORDS.keys() - {"new"}), owner=None) if kind.head else kind
        )
        if kind.owner and measure.role == "subject" and not measure.portion:
            measure.within |= {kind.owner}

    def _kind(self, phrase: Phrase, measure: Measure) -> Thing:
        if measure.marks & {"discount", "surcharge"} and not phrase.words:
            return UNSTATED
        if (
            measure.aspect == "score"
            and not phrase.words
            and phrase.amount
            and phrase.amount.kind == "number"
        ):
            return Thing("point")
        is_age = (
            self._is_copular()
            and not phrase.words
            and not phrase.of
            and self.subject is not None
            and self.referents.is_person(self.subject)
            and not self.story.mentioned.keys().isdisjoint(("old", "age", "older", "younger"))
        )
        if (
            (is_age or (phrase.of and phrase.of.head.tag("aspect_noun") == "age"))
            and not measure.aspect
            and measure.role == "object"
        ):
            measure.aspect = "age"
        if not phrase.words and (
            measure.aspect == "age"
            or (
                measure.frame
                and measure.frame.changes
                and measure.role != "subject"
                and not (phrase.amount and phrase.amount.kind == "number")
            )
        ):
            return self.base.kind
        if measure.comparison and not phrase.words:
            than = measure.comparison.than
            thing = (
                than.kind if than and than.kind is not UNSTATED and self.base.kind is UNSTATED else UNSTATED
            )
            if phrase.of and not phrase.of.head.tag("aspect_noun"):
                thing = self.referents.thing(phrase.of)
            elif (
                phrase.of
                and phrase.of.head.tag("aspect_noun") == "number"
                and phrase.of.of
                and self.clause.than
            ):
                thing = self.referents.thing(phrase.of.of)  # "twice the number of pens as pencils"
        else:
            thing = self.referents.thing(phrase, self.clause)
            if thing.head in ("rest", "remainder") or (
                phrase.of and not phrase.words and phrase.of.head.tag("aspect_noun")
            ):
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
        if measure.verb == "cost" and amount and amount.kind == "same":
            return Thing("money")
        if (
            amount
            and (
                (amount.kind == "hole" and amount.word.text != "how many" and not thing.mods)
                or (measure.aspect and not amount.number)
            )
            and not phrase.of
        ):
            return UNSTATED
        if (
            measure.frame
            and measure.frame.pays
            and measure.verb != "buy"
            and not thing.mods
            and amount
            and amount.kind != "number"
            and not phrase.of
            and self._has_prices()
        ):
            return UNSTATED
        antecedent = self._antecedent(phrase, measure)
        if (
            measure.aspect
            and measure.number
            and not any(m.aspect == measure.aspect for m in self.story.measures)
        ):
            return Thing(measure.aspect)  # "her shoe size is 7"
        measure.marks |= {"elliptical"}
        if (
            measure.portion
            and measure.role == "object"
            and any(m.startswith(("with ", "without ")) for m in antecedent.mods)
        ):
            antecedent = replace(
                antecedent,
                mods=frozenset(m for m in antecedent.mods if not m.startswith(("with ", "without "))),
            )
        if thing.mods and antecedent.head:
            if (
                measure.portion
                and measure.portion.scale is None
                and len({m.kind.mods for m in self.story.measures if m.kind.head == antecedent.head}) == 1
            ):
                measure.portion.kind = antecedent
                return (
                    antecedent
                    if measure.role != "subject"
                    else replace(antecedent, mods=antecedent.mods | thing.mods)
                )
            rivals = {m for m in antecedent.mods if any(self.catalog.exclusive(m, new) for new in thing.mods)}
            return replace(antecedent, mods=antecedent.mods - rivals | thing.mods)
        return antecedent

    def _as_counted(self, thing: Thing, phrase: Phrase, measure: Measure) -> Thing:
        """ "2 of the cards" are the baseball cards that came before."""
        earlier = {kind for kind in self.referents.counted if kind.head == thing.head}
        refers_back = bool(measure.portion) or not measure.is_state
        is_asked = phrase.amount is not None and phrase.amount.kind == "hole"
        if (
            self.catalog.units.get(thing.head)
            and not thing.content
            and not is_asked
            and phrase.of
            and phrase.of.pronoun
        ):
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
        here = {m.kind.head for m in self.measures if m is not measure} | {
            per.thing.head for per in self.pers
        }
        here |= {thing.head for thing in measure.agents}
        earlier = [
            m
            for m in (*self.story.measures, *self.measures)
            if m is not measure and m.kind.head and "single" not in m.marks and "same" not in m.marks
        ]
        if any(not per.thing.head for per in self.pers) or (
            self.clause.subject and self.clause.subject.determiner == "each"
        ):
            earlier = [m for m in earlier if not self.referents.is_person(m.kind)] or earlier
        earlier = [
            m for m in earlier if m.kind.head not in here or (m in self.measures and m.role == measure.role)
        ]
        parallel = [
            m
            for m in earlier
            if m.verb == measure.verb
            and m.role == measure.role
            and (not m.per or m is earlier[-1])
            and measure.verb != "have"
        ]
        if (phrase.amount and phrase.amount.word.text == "how many") or (
            phrase.of and phrase.of.pronoun == "they"
        ):
            earlier = [m for m in earlier if not m.unit] or earlier
            parallel = [m for m in parallel if m in earlier]
        core = [m for m in earlier if m.role in ("object", "subject", "whole") or m.per]
        candidates = parallel or core or earlier
        if not candidates:
            plural = self._last_plural()
            if plural is UNSTATED and not measure.comparison:
                raise Refusal("noun_missing", phrase.span)
            return replace(plural, determiner="")
        if "rest" in measure.marks and candidates[-1].kind.mods and not candidates[-1].portion:
            return next(m.kind for m in candidates if m.kind.head == candidates[-1].kind.head)
        if (
            measure.role == "subject"
            and candidates[-1].portion
            and candidates[-1].role == "subject"
            and "hole" not in measure.marks
        ):
            return candidates[-1].portion.kind  # "38 are forks, 27 are knives"
        latest = [
            m.kind for m in candidates if m.event == candidates[-1].event and m.role == candidates[-1].role
        ]
        if len({kind.head for kind in latest}) == 1 and len(set(latest)) > 1:
            shared = frozenset.intersection(*(kind.mods for kind in latest))
            return Thing(latest[0].head, shared, plural=True)
        if len(latest) == 1 and "hole" in measure.marks:
            shared = frozenset.intersection(*(m.kind.mods for m in earlier if m.kind.head == latest[0].head))
            latest = [replace(latest[0], mods=shared)]
        others = {
            m.kind.head: m.kind
            for m in reversed(candidates)
            if m.kind.head not in {kind.head for kind in latest} and (not m.unit or candidates[-1].unit)
        }
        if (
            ("hole" in measure.marks and measure.per)
            or self.pers
            or (self.clause.link and self.clause.link != "if" and candidates[-1].order >= measure.order - 1)
        ):
            others = {}
        others = {
            head: kind
            for head, kind in others.items()
            if any(m.kind == kind and not m.per for m in candidates)
        }
        return self.referents.choices.pick("ambiguous_noun", phrase.span, [union(latest), *others.values()])

    def _predicated(self, measure: Measure) -> None:
        """ "45 of the gems are rubies" counts rubies; "8 were torn" counts torn ones."""
        clause = self.clause
        frame = measure.frame
        is_trait = clause.passive and not (frame and (frame.agent or frame.state or frame.finishes))
        if frame and frame.id == "travel" and (moves := ("to" in measure.slots) - ("from" in measure.slots)):
            self._set_verb(measure, "come" if moves > 0 else "leave")
        if (
            measure.verb == "get"
            and not clause.objects
            and (moves := bool({"to", "at"} & measure.slots.keys()) - ("from" in measure.slots))
        ):
            self._set_verb(measure, "come" if moves > 0 else "leave")
        if (
            clause.progressive
            and not clause.objects
            and not (frame and frame.moves)
            and measure.verb != "have"
        ):
            measure.other_verbs |= {measure.verb}
            measure.slots["purpose"] = frozenset({Thing(measure.verb)})
            self._set_verb(measure, "be")
        nouns = [
            phrase for phrase in clause.objects if not _is_counted(phrase) and (phrase.words or phrase.of)
        ]
        if trait := self._possession(measure):
            measure.portion = measure.portion or Portion(kind=measure.kind)
            measure.kind = replace(measure.kind, mods=measure.kind.mods | {trait})
            measure.marks |= {"sort"}
            measure.hazards -= {"negated"}
            measure.slots = {}
            self._set_verb(measure, "have")
            return
        if (
            not measure.portion
            and "elliptical" in measure.marks
            and not measure.marks & {"extra", "hole"}
            and measure.number
            and not (measure.frame and measure.frame.moves > 0)
            and "left" not in measure.marks
        ):
            measure.portion = Portion(kind=measure.kind)  # "4 were broken"
        if not self._is_copular() or not (nouns or clause.traits):
            measure.marks |= {"trait"} if is_trait else set()
            return
        measure.portion = measure.portion or Portion(kind=measure.kind)
        measure.marks |= {"sort"}
        kind = replace(
            measure.kind,
            mods=measure.kind.mods
            | {word.entry.noun if word.entry.nominal else word.text for word in clause.traits},
        )
        if nouns:
            kind = replace(self.referents.group(nouns[0], clause), determiner="")
            for member in kind.members or (kind,):
                if member.head != measure.kind.head:
                    self.story.is_a.setdefault(member.head, set()).add(measure.kind.head)
        undone = [
            word.text
            for word in clause.traits
            if word.text.startswith("un")
            and any(word.text[2:] in forms for forms in self.story.participles.values())
        ]
        if undone and "hole" in measure.marks and len(clause.traits) == 1:  # "unsold" is "left"
            measure.marks, measure.portion = measure.marks - {"sort"} | {"left"}, None
            return
        measure.kind = kind

    def _possession(self, measure: Measure) -> str:
        """ "Half have nuts and half do not" sorts them into those with nuts and those without."""
        clause = self.clause
        sign = "without" if "negated" in measure.hazards else "with"
        if clause.verb == "do" and not clause.objects and self.story.measures and sign == "without":
            last = [mod for mod in self.story.measures[-1].kind.mods if mod.startswith("with ")]
            return "without" + last[0].removeprefix("with") if last else ""
        had = [
            phrase
            for phrase in clause.objects
            if not phrase.amount and not phrase.conjuncts and phrase.determiner in ("", "indefinite")
        ]
        is_part = (
            measure.portion is not None
            or "hole" in measure.marks
            or any(m.startswith("with ") for earlier in self.story.measures for m in earlier.kind.mods)
        )
        if (
            measure.verb == "have"
            and clause.verb != "be"
            and is_part
            and len(clause.objects) == len(had) == 1
            and had[0].words
        ):
            return f"{sign} {self.referents.thing(had[0], clause)}"
        if (
            measure.verb == "have"
            and is_part
            and len(clause.traits) == 1
            and clause.verb != "be"
            and clause.traits[0].entry.plural
        ):
            return f"{sign} {clause.traits[0].entry.noun}"
        return ""

    def _sorted_by(self, measure: Measure) -> None:
        """ "the ones with nuts", where the text has sorted them that way."""
        assert measure.portion
        sorts = {mod for m in self.story.measures for mod in m.kind.mods}
        for role in ("with", "without"):
            for trait in {f"{role} {thing}" for thing in measure.slots.get(role, ())} & sorts:
                measure.kind = measure.portion.kind = replace(measure.kind, mods=measure.kind.mods | {trait})
                del measure.slots[role]

    # "each"

    def _distribute(self) -> None:
        """Give each denominator of the clause to the measure that it divides."""
        measures = [m for m in self.measures if m.role not in ("content", "whole", "per", "parts")]
        for measure in measures:
            self._finish(measure)
        counted = [
            m
            for m in measures
            if "single" not in m.marks or (self.pers and m.role == "object" and len(measures) == 1)
        ]
        occasions = next((m for m in counted if m.kind == OCCASION or _is_days_a_week(m)), None)
        if "each" in self.clause.adverbs and counted:
            objects = [m for m in counted if m.role != "subject"] or counted
            priced = [m for m in objects if "price" in m.marks]
            takers = priced or [m for m in objects if m.role in ("object", "with")] or objects
            for measure in [
                m for m in takers if m is takers[-1] or ("listed" in m.marks and m.role == takers[-1].role)
            ]:
                measure.marks |= {"each"}
        for measure in counted:
            if "each" in measure.marks:
                self._each(measure, counted)
        for per in self.pers:
            over = per.over or next((m for m in counted if _same_noun(m.kind, per.thing) and not m.per), None)
            takers = [m for m in counted if m is not over and not _same_noun(m.kind, per.thing)]
            attached = [m for m in counted if "same" in m.marks and not m.comparison] or [
                m for m in takers if m.role == "with"
            ]
            takers = attached or [m for m in takers if m.role == "object"] or takers
            if "with" in [a.role for a in self.clause.adjuncts if a.phrase.determiner == "each"] or any(
                a.role == "of" and a.phrase.determiner == "each" for a in self.clause.adjuncts
            ):
                raise Refusal("each_unattached", self.clause.span)
            if occasions and per.unit and len(takers) > 1 and per.thing.head != occasions.kind.head:
                takers = [occasions]
            takers = takers or [
                m for m in self.measures if m.role == "object" and "sized" in m.marks and m is not over
            ]
            if not takers:
                self.story.undivided.append(
                    (
                        self.clause.span,
                        frozenset({per.thing.head, *(thing.head for thing in self.base.fillers())}),
                    )
                )
            for measure in takers:
                measure.per = (
                    (*measure.per, replace(per, over=over))
                    if per.unit
                    else (replace(per, over=over), *measure.per)
                )
                measure.marks -= {"single"}
        for measure in counted:
            self._bind_counts(measure, counted, occasions)
        last = next((m for m in reversed(self.story.measures) if "single" not in m.marks), None)
        for measure in counted:  # "Ana sleeps 9 hours a night and Bo sleeps 7"
            if (
                last
                and last.per
                and not measure.per
                and "elliptical" in measure.marks
                and not measure.marks & {"hole", "extra"}
                and not measure.portion
            ):
                if (
                    (last.verb, last.kind.head, last.role) == (measure.verb, measure.kind.head, measure.role)
                    and last.agents != measure.agents
                    and all(per.unit and not per.size for per in last.per)
                ):
                    measure.per = tuple(replace(per, over=None) for per in last.per)
        if (
            self.host
            and self.clause.link == "gapped"
            and any(
                m.role == "content" and m.unit and m.unit == o.unit
                for m in self.host.measures
                for o in counted
                if o.role == "object"
            )
        ):
            raise Refusal("each_unattached", self.clause.span)
        if (
            self.host and self.clause.link == "gapped" and counted
        ):  # "$20 on Mondays and $40 on tips each month"
            periods = tuple(per for per in self.pers if per.unit and not per.size and per.thing.head != "day")
            for earlier in self.host.measures:
                if (
                    not earlier.per
                    and earlier.dimension == counted[-1].dimension
                    and earlier.role == counted[-1].role
                    and "single" not in earlier.marks
                ):
                    earlier.per = tuple(replace(per) for per in periods)
        if (
            self.host and self.clause.link == "gapped" and not self.pers
        ):  # "$6 an hour for mowing, $11 for weeding"
            for measure in counted:
                if (
                    not measure.per
                    and "extra" not in measure.marks
                    and any(
                        m.per
                        and m.dimension == measure.dimension
                        and m.role == measure.role == "object"
                        and not m.per[0].over
                        for m in self.host.measures
                    )
                ):
                    raise Refusal("each_unattached", measure.span)

    def _finish(self, measure: Measure) -> None:
        """A price or a duration takes its meaning from the clause that it stands in."""
        frame = self.base.frame
        if is_currency(measure.dimension):
            if (
                measure.role in ("for", "at") and frame and frame.pays in ("spend", "earn")
            ) or measure.role in ("for", "at"):
                self._set_verb(measure, frame.pays if frame and frame.pays in ("spend", "earn") else "cost")
                goods = [m.kind for m in self.measures if m.role == "object" and m is not measure]
                measure.slots["at"] = (
                    frozenset(goods)
                    | measure.slots.pop("object", frozenset())
                    | measure.slots.get("at", frozenset())
                )
                measure.marks |= {"price"}
            elif measure.verb == "spend" and measure.role == "object" and "for" in measure.slots:
                measure.slots["at"] = measure.slots.get("at", frozenset()) | measure.slots.pop("for")
            elif measure.verb == "make" or (
                measure.verb == "spend"
                and self.subject
                and self.subject.plural
                and self.subject is not EVERYONE
                and "each" in self.clause.adverbs
                and not self.referents.is_person(self.subject)
            ):
                self._set_verb(measure, "earn")
            elif (
                measure.role == "with"
                and frame
                and (frame.id == "travel" or frame.moves > 0)
                and "to" in measure.slots
            ):
                self._set_verb(measure, "have")  # "went to the shop with $70"
                measure.role, measure.slots = "object", {}
        if measure.dimension in TIME_DIMENSIONS and measure.role in ("ago", "at", "later", "after"):
            aged = [
                m for m in self.measures if m.aspect == "age" and m is not measure and m.role != measure.role
            ]
            for age in aged:
                age.shift = (-1 if measure.role == "ago" else 1, measure)
            if aged:
                self.measures.remove(measure)

    def _each(self, measure: Measure, counted: list[Measure]) -> None:
        """ "$4 each": each of the things that the clause counts or names."""
        counts = [
            m for m in counted if m is not measure and "each" not in m.marks and not is_currency(m.dimension)
        ]
        counts = [
            m
            for m in counts
            if m.role != measure.role or (m.kind.head != measure.kind.head and "listed" not in m.marks)
        ]
        shared = (
            self.by_phrase.get(self.clause.subject)
            if self.clause.subject and self.clause.shares_subject
            else None
        )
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
        if self.host and "there" in self.host.clause.adverbs and self.host.measures:
            measure.per = (Per(self.host.measures[-1].kind, over=self.host.measures[-1]), *measure.per)
            return
        if any(phrase.pronoun == "they" for phrase in self.clause.objects) and self.referents.counted:
            measure.per = (Per(self.referents.counted[-1]), *measure.per)
            return
        named = [
            *measure.slots.get("object", ()),
            *(measure.slots.get("at", ()) if "price" in measure.marks else ()),
        ]
        if (
            self.clause.subject
            and self.clause.subject.pronoun == "they"
            and self.subject in self.referents.counted
            and self.subject
        ):
            measure.per, measure.agents, measure.goods = (Per(self.subject), *measure.per), frozenset(), ()
            return
        plural = [
            t for t in (*named, *measure.agents, *measure.slots.get("to", ()), *measure.fillers()) if t.plural
        ]
        if (
            len(measure.agents) > 1
            and all(thing.named or not thing.plural for thing in measure.agents)
            and not named
        ):
            measure.marks |= {"each_agent"}
        elif plural and plural[0] is not EVERYONE:
            measure.per = (Per(plural[0]), *measure.per)
            measure.agents -= {plural[0]}
            measure.goods = ()
        elif EVERYONE in measure.agents:
            measure.per = (Per(Thing("person")), *measure.per)
            measure.agents = frozenset()
        elif measure.verb == "cost" and len(measure.agents) == 1:
            measure.per, measure.agents, measure.goods = (
                (Per(next(iter(measure.agents))), *measure.per),
                frozenset(),
                (),
            )
        else:
            raise Refusal("each_unattached", measure.span)

    def _bind_counts(self, measure: Measure, counted: list[Measure], occasions: Measure | None) -> None:
        for per in measure.per:
            per.over = per.over or next(
                (m for m in counted if m is not measure and _same_noun(m.kind, per.thing)), None
            )
        if (
            occasions
            and measure is not occasions
            and measure.role in ("object", "for")
            and not measure.per
            and "hole" not in measure.marks
        ):
            measure.per = (Per(occasions.kind, occasions.unit, over=occasions),)


_PHASE_WORDS = {
    "original": "start",
    "initial": "start",
    "remaining": "left",
    "leftover": "left",
    "final": "now",
    "new": "now",
    "extra": "extra",
    "additional": "extra",
    "total": "total",
}


def _is_all_of_them(phrase: Phrase) -> bool:
    """ "the three of them", "all three"."""
    is_bare = not phrase.words and (phrase.of is None or phrase.of.pronoun == "they")
    return (
        phrase.amount is not None
        and phrase.amount.kind == "number"
        and phrase.determiner in ("definite", "all")
        and is_bare
    )


def _is_priced(phrase: Phrase) -> bool:
    unit = phrase.size.head.entry.unit if phrase.size else None
    return unit is not None and is_currency(unit.dimension) and phrase.determiner == "indefinite"


def _is_grouping(phrase: Phrase) -> bool:
    return (
        not phrase.amount
        and not phrase.determiner
        and phrase.head.entry.plural
        and phrase.of is not None
        and phrase.of.amount is not None
        and phrase.of.amount.kind == "number"
        and not _is_definite(phrase.of)
    )


def _is_days_a_week(measure: Measure) -> bool:
    return measure.kind.head == "day" and any(per.thing.head == "week" for per in measure.per)


def _is_coin(thing: Thing, catalog: Catalog) -> bool:
    unit = catalog.units.get(thing.head)
    return unit is not None and unit.coin


def _same_noun(one: Thing, other: Thing) -> bool:
    return one.head == other.head


def _is_counted(phrase: Phrase) -> bool:
    return (
        phrase.amount is not None or (phrase.size is not None and not phrase.determiner and not phrase.owner)
    ) and phrase.determiner != "each"


def _is_definite(phrase: Phrase) -> bool:
    is_rest = phrase.amount is not None and phrase.amount.kind == "rest"
    return (
        is_rest
        or bool(phrase.owner)
        or phrase.determiner in ("definite", "this", "that", "all", "each", "both")
    )


def _as_fragment(phrase: Phrase, outer: Phrase, than: Clause | None) -> Clause:
    """ "twice the number of hats as Ana" and "twice Ana's age", as what follows "than"."""
    if than:
        return than
    phrase.relative = phrase.relative or outer.relative
    outer.relative = None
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
        tops += [
            *phrase.conjuncts,
            *(a.phrase for a in phrase.adjuncts),
            *filter(None, [phrase.of, phrase.size]),
        ]
    return found


def has_amount(clause: Clause) -> bool:
    own = any(
        phrase.amount or (phrase.relative and has_amount(phrase.relative)) for phrase in phrases_of(clause)
    )
    return own or any(map(has_amount, clause.dependents))
