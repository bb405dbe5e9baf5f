"""Whether two descriptions agree in who acts and in what is done."""

from quod.solver.broad.linking.matching.kinds import Fit, KindMatcher, are_named, is_cognate
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, Measure, Thing, heads
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark

_REACHED_BY_ANY_VERB = ("distance", "score")


def agent_fit(kinds: KindMatcher, want: Measure, have: Measure) -> Fit:
    if not want.agents:
        return Fit.MATCH
    if not have.agents:
        return _fit_of_nobody_s(kinds, want, have)
    if _agent_is_no_matter(kinds, want, have) or _involves_the_agent(kinds, want, have):
        return Fit.MATCH
    if kinds.overlap(want.agents, have.agents):
        return Fit.UNCLEAR
    if _acts_for_its_owner(kinds, want, have):
        return Fit.MATCH
    return Fit.CONTRAST if _takes_part(kinds, want.agents) else Fit.UNCLEAR


def _fit_of_nobody_s(kinds: KindMatcher, want: Measure, have: Measure) -> Fit:
    wants_one = len(want.agents) == 1 and EVERYONE not in want.agents
    if (
        wants_one
        and have.has(Mark.TOTAL)
        and any(m.agents and m != want and kinds.is_like(want, m) for m in kinds.pool)
    ):
        return Fit.UNCLEAR  # "20 in all" may be the total of several holders
    if kinds.are_apart(want.agents, have.within) and any(
        kinds.overlap(want.agents, m.denominators) for m in kinds.pool if m not in have.leaves
    ):
        return Fit.CONTRAST  # the legs of the hens are not those of the dogs, which have a rate of their own
    things = [a for a in want.agents if a.plural and kinds.is_new(a.head) and not kinds.is_person(a.head)]
    is_other = things and have.within and not any(kinds.covers(a, b) for a in things for b in have.within)
    return Fit.UNCLEAR if is_other and want.is_stock else Fit.MATCH  # the wheels of cars are not of trucks


def _agent_is_no_matter(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    is_a_route = want.aspect == "distance" and want.is_state and not have.is_state
    if is_a_route and not any(a.named or a.owner for a in want.agents):
        return True  # a route is as long whoever travels it
    if want.verb != "cost":
        return have.verb == "cost"  # its subject is the goods, not the one who pays
    # "The order", which no measure names, is all that was priced. "The drinks" may be only some of it.
    goods = want.agents
    if any(t.named or t.determiner == "indefinite" for t in goods) or any(
        kinds.overlap(goods, m.parties | m.within | {m.kind}) for m in kinds.pool
    ):
        return False
    if any(thing.plural and thing.head in kinds.lexicon.hypernyms for thing in goods):
        kinds.assume("kinds_included", want.clause)
    return True


def _involves_the_agent(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """The wanted agent acts, holds the amount as its place, receives it, or is a name for those who act."""
    if all(any(kinds.covers(wide, one) for wide in want.agents) for one in have.agents):
        return True
    is_beside = have.aspect == want.aspect != ""  # "the wall behind the sofa" has a length of its own
    holders = have.within | (have.slot("at") if want.is_state and not is_beside else NOBODY)
    if (want.is_state or want.frame.pays == want.verb) and kinds.overlap(want.agents, holders):
        return True
    is_group = all(any(_may_be_one_of(kinds, group, one) for group in want.agents) for one in have.agents)
    return (is_group and not _takes_part(kinds, want.agents)) or _receives(kinds, want, have)


def _acts_for_its_owner(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """Whether "Bob's car" does it for Bob, who has no such amount of his own by then."""
    if not all(a.owner in want.agents and not kinds.is_person(a.head) for a in have.agents):
        return False
    last = min((m.order for m in kinds.pool if m.order > have.order and not m.is_state), default=have.order)
    earlier = (m for m in kinds.pool if m.is_state == have.is_state and (m.order <= last or not m.is_state))
    return not any(
        m != want and not m.per and kinds.overlap(want.agents, m.agents) and kinds.is_like(want, m)
        for m in earlier
    )


def _takes_part(kinds: KindMatcher, things: frozenset[Thing]) -> bool:
    return are_named(things) or any(kinds.overlap(things, m.parties) for m in kinds.pool)


def _may_be_one_of(kinds: KindMatcher, group: Thing, person: Thing) -> bool:
    """Ana is one of "the girls". Tom is not, nor their mother of "the sisters", nor Ana of "her friends"."""
    is_party = kinds.tag(group.head, "people_noun") == "party" and not kinds.mentions(WORDS.rivalry_words)
    if not (is_party or (group.plural and kinds.is_person(group.head))) or WORDS.contrasting.meets(
        group.mods
    ):
        return False
    if group.head in WORDS.relations - WORDS.pupils and len(kinds.story.people) > 2:
        told = {word.entry.noun for word in kinds.story.all_words if not word.entry.plural}
        if told & WORDS.relations - {group.head}:
            return False  # one of them is called something else
    genders = {kinds.lexicon.genders.get(thing.head) for thing in (group, person)} - {None}
    if len(genders) > 1 or group.owner in (person, EVERYONE):
        return False
    is_elder = WORDS.elders.meets(
        person.mods | kinds.lineage(kinds.lexicon.synonyms.get(person.head, person.head))
    )
    is_young = WORDS.young_people.meets(kinds.lineage(group.head)) or not person.named
    return (person.named or (bool(person.owner) and kinds.is_person(person.head))) and not (
        is_elder and is_young
    )


def _receives(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """What is given to someone is what they get, and a tip is what they earn."""
    gets = want.verb in WORDS.getting or (want.verb == "earn" and any(m.has(Mark.TIP) for m in have.leaves))
    return gets and have.verb in WORDS.giving and kinds.overlap(want.agents, have.slot("to"))


def verb_fit(kinds: KindMatcher, want: Measure, have: Measure) -> Fit:
    if _verb_is_no_matter(want, have) or _says_the_same(kinds, want, have) or _receives(kinds, want, have):
        return Fit.MATCH
    if want.verb in WORDS.takings_verbs and have.verb == "spend" and kinds.mentions(WORDS.selling):
        return Fit.UNCLEAR  # what a seller makes may be net of the outlay
    is_contents = have.frame.id == "put" and bool(have.sources)  # what fills the bags was got first
    if want.frame.agent * have.frame.agent < 0 and not is_contents:
        return Fit.CONTRAST
    is_told_apart = _is_verb_of_another(kinds, want) or _is_stock_beside_a_gain(kinds, want, have)
    return Fit.CONTRAST if is_told_apart and want.verb not in have.frame.general else Fit.UNCLEAR


def _is_stock_beside_a_gain(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """What is held, or what a stock is worth, is not what the text tells of as given, got or sold."""
    if want.verb == "earn" and have.verb == "cost":
        return any(leaf.verb == "have" for leaf in have.sources) and any(m.verb == "sell" for m in kinds.pool)
    gains = (m for m in kinds.pool if m != want and (_receives(kinds, want, m) or _is_earned(want, m)))
    return have.verb == "have" and any(kinds.is_like(want, m) for m in gains)


def _verb_is_no_matter(want: Measure, have: Measure) -> bool:
    is_reached = want.aspect in _REACHED_BY_ANY_VERB and want.is_state and not have.aspect
    is_time_spent = want.dimension in TIME_DIMENSIONS and want.verb in WORDS.spends_time
    return not want.verb or is_reached or (want.is_stock and have.is_stock) or is_time_spent


def _says_the_same(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """The wanted verb is the measure's own, a more general one, its need, or what its time is spent on."""
    verbs = {have.verb, *have.other_verbs}
    is_to_pay = want.verb in WORDS.price_verbs or (want.verb == "need" and want.dimension == "money")
    if have.has(Mark.EXTRA) and have.verb in want.other_verbs:
        return True  # those who start to bark are barking
    if want.verb in verbs or (is_to_pay and verbs & WORDS.price_verbs) or _is_earned(want, have):
        return True
    if (want.verb == "need" and have.mood in ("need", "wish")) or (
        want.mood == "need" and have.verb == "need"
    ):
        return True
    if any(kinds.lexicon.verbs[verb].name == want.verb for verb in have.frame.general):
        return want.verb not in WORDS.also_specific or not _is_verb_of_another(kinds, want)
    is_time_for_it = want.dimension in TIME_DIMENSIONS and want.verb in heads(have.slot("purpose"))
    return is_time_for_it or (is_cognate(want, have) and want.verb in WORDS.performs)


def _is_verb_of_another(kinds: KindMatcher, want: Measure) -> bool:
    """The text itself uses both verbs of this kind of thing, so it tells them apart."""
    return any(m.verb == want.verb and m != want and kinds.may_be_like(want, m) for m in kinds.pool)


def _is_earned(want: Measure, have: Measure) -> bool:
    return want.verb == "earn" and have.verb in WORDS.getting
