"""Whether two descriptions agree in who acts and in what is done."""

from quod.solver.broad.linking.matching.kinds import Fit, KindMatcher, is_cognate
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark

_REACHED_BY_ANY_VERB = ("distance", "score")


def agent_fit(kinds: KindMatcher, want: Measure, have: Measure) -> Fit:
    if _may_be_total_of_several(kinds, want, have):
        return Fit.UNCLEAR
    if _is_held_by_other_things(kinds, want, have):
        return Fit.CONTRAST
    if _agent_is_no_matter(kinds, want, have) or _involves_the_agent(kinds, want, have):
        return Fit.MATCH
    if kinds.overlap(want.agents, have.agents):
        return Fit.UNCLEAR
    if _acts_for_its_owner(kinds, want, have):
        return Fit.MATCH
    if _holds_it_for(kinds, want, have):
        kinds.assume("unstated_setting", want.clause)
        return Fit.MATCH
    return Fit.CONTRAST if _takes_part(kinds, want.agents) else Fit.UNCLEAR


def _may_be_total_of_several(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """One holder is wanted, and "20 in all" names none, while the text gives amounts by holder."""
    wants_one = len(want.agents) == 1 and EVERYONE not in want.agents
    is_bare_total = not have.agents and Mark.TOTAL in have.marks
    return (
        wants_one
        and is_bare_total
        and any(m.agents and kinds.quantity(want, m) is Fit.MATCH for m in kinds.pool if m != want)
    )


def _is_held_by_other_things(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """The legs of the hens are not those of the dogs, where dogs have a rate of their own."""
    if have.agents or not have.within or not want.agents or kinds.overlap(want.agents, have.within):
        return False
    rates = (m for m in kinds.pool if m.kind.head == have.kind.head and m not in have.leaves)
    return any(kinds.overlap(want.agents, frozenset(per.thing for per in m.per)) for m in rates)


def _agent_is_no_matter(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    if not want.agents or not have.agents:
        return True
    asks_for_a_route = want.aspect == "distance" and want.is_state and not any(a.named for a in want.agents)
    is_another_s = any(a.owner and a.owner.named and a.owner not in have.agents for a in want.agents)
    if asks_for_a_route and not have.is_state and not (is_another_s and all(a.named for a in have.agents)):
        return True
    if want.verb == "cost":
        return _is_all_that_was_priced(kinds, want)
    return have.verb == "cost"  # its subject is the goods, not the one who pays


def _is_all_that_was_priced(kinds: KindMatcher, want: Measure) -> bool:
    """Like "the trip" or "the order", which no measure names. "The drinks" may be only some of it."""
    goods = want.agents
    is_whole_bill = (
        not _takes_part(kinds, goods)
        and not any(kinds.overlap(goods, m.within | {m.kind}) for m in kinds.pool)
        and all(thing.determiner != "indefinite" for thing in goods)
    )
    if is_whole_bill and any(thing.plural and thing.head in kinds.lexicon.hypernyms for thing in goods):
        kinds.assume("kinds_included", want.clause)
    return is_whole_bill


def _involves_the_agent(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """The wanted agent acts, holds the amount as its place, or receives it."""
    if all(any(kinds.covers(wide, one) for wide in want.agents) for one in have.agents):
        return True
    may_be_place = want.is_state or have.verb == "cost"
    if may_be_place and kinds.overlap(want.agents, have.within | have.slot("at")):
        return True
    return _is_umbrella(kinds, want.agents, have) or _receives(kinds, want, have)


def _acts_for_its_owner(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """Whether "Bob's car" does it for Bob, who has no such amount of his own by then."""
    if not all(a.owner in want.agents and "person" not in kinds.ancestors(a.head) for a in have.agents):
        return False
    earlier = [
        m
        for m in kinds.pool
        if m != want
        and not m.per
        and m.is_state == have.is_state
        and (m.order <= have.order or not m.is_state)
    ]
    return not any(
        kinds.overlap(want.agents, m.agents) and kinds.quantity(want, m) is Fit.MATCH for m in earlier
    )


def _takes_part(kinds: KindMatcher, things: frozenset[Thing]) -> bool:
    is_mentioned = any(kinds.overlap(things, m.parties) for m in kinds.pool)
    return is_mentioned or all(thing.named for thing in things)


def _is_umbrella(kinds: KindMatcher, agents: frozenset[Thing], have: Measure) -> bool:
    """A plural for people that no measure uses itself: "the girls" for Ana and Bea."""
    groups = frozenset(a for a in agents if _is_group_of_people(kinds, a))
    may_belong = all(any(_may_be_one_of(kinds, group, agent) for group in groups) for agent in have.agents)
    return bool(groups) and may_belong and not _takes_part(kinds, groups)


def _is_group_of_people(kinds: KindMatcher, thing: Thing) -> bool:
    if WORDS.contrasting.meets(thing.mods):
        return False
    if kinds.tag(thing.head, "people_noun") == "party":  # "the team", where the text speaks of no other
        has_rival = WORDS.rivalry_words & kinds.story.mentioned.keys()
        return not has_rival and not any(mod.endswith("ing") for mod in thing.mods)
    return thing.plural and kinds.is_person(thing.head)


def _may_be_one_of(kinds: KindMatcher, group: Thing, person: Thing) -> bool:
    """Tom is not one of "the girls", nor their mother of "the sisters", nor Ana of "her friends"."""
    genders = {kinds.lexicon.genders.get(thing.head) for thing in (group, person)} - {None}
    if len(genders) > 1 or group.owner in (person, EVERYONE):
        return False
    noun = kinds.lexicon.synonyms.get(person.head, person.head)
    is_elder = bool(WORDS.elders & {noun, *person.mods, *kinds.ancestors(noun)})
    if person.named:
        return not (is_elder and WORDS.young_people & kinds.lineage(group.head))
    return (
        bool(person.owner)
        and kinds.is_person(person.head)
        and (group.head in WORDS.mixed_groups or not is_elder)
    )


def _receives(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """What is given to someone is what they get."""
    return (
        want.verb in WORDS.takings_verbs
        and have.verb in WORDS.giving
        and (want.verb in WORDS.getting or any(Mark.TIP in m.marks for m in have.leaves))
        and kinds.overlap(want.agents, have.slot("to"))
    )


def verb_fit(kinds: KindMatcher, want: Measure, have: Measure) -> Fit:
    if is_cognate(want, have) and want.verb in WORDS.performs:
        return Fit.MATCH
    if _verb_is_no_matter(want, have) or _says_the_same(kinds, want, have) or _tells_a_need(want, have):
        return Fit.MATCH
    if want.verb in WORDS.saving and have.verb in WORDS.price_verbs:
        return Fit.CONTRAST
    if (
        want.verb in WORDS.takings_verbs
        and have.verb == "spend"
        and WORDS.selling.meets(kinds.story.mentioned)
    ):
        return Fit.UNCLEAR  # what a seller makes may be net of the outlay
    if _receives(kinds, want, have) or _is_earned(want, have):
        return Fit.MATCH
    if want.frame and have.frame:
        if want.verb in WORDS.adding_verbs and want.frame.adds and have.frame.adds:
            return Fit.MATCH
        is_contents = have.frame.id == "put" and bool(have.sources)  # what fills the bags was got first
        if want.frame.agent * have.frame.agent < 0 and not is_contents:
            return Fit.CONTRAST
    if have.frame and want.verb in have.frame.general:
        return Fit.UNCLEAR
    if _is_verb_of_another(kinds, want) or _is_stock_beside_a_gain(kinds, want, have):
        return Fit.CONTRAST
    return Fit.UNCLEAR


def _is_stock_beside_a_gain(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """What is held, or what a stock is worth, is not what the text tells of as given, got or sold."""
    others = [m for m in kinds.pool if m != want and m.frame]
    if want.verb == "earn" and have.verb == "cost":
        is_stock = any(leaf.verb == "have" and not leaf.per for leaf in have.sources)
        return is_stock and any(m.verb == "sell" and m not in have.sources for m in others)
    gains = (m for m in others if _receives(kinds, want, m) or _is_earned(want, m))
    return have.verb == "have" and any(kinds.quantity(want, m) is Fit.MATCH for m in gains)


def _verb_is_no_matter(want: Measure, have: Measure) -> bool:
    is_reached = want.aspect in _REACHED_BY_ANY_VERB and want.is_state and not have.aspect
    are_both_held = want.is_state and have.is_state and "cost" not in (want.verb, have.verb)
    is_time_spent = want.dimension in TIME_DIMENSIONS and want.verb in WORDS.spends_time
    return not want.verb or is_reached or are_both_held or is_time_spent


def _says_the_same(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """The wanted verb is the measure's own, a more general one, or what its time is spent on."""
    verbs = {have.verb, *have.other_verbs}
    if want.verb in verbs or (want.verb in WORDS.price_verbs and verbs & WORDS.price_verbs):
        return True
    if any(kinds.lexicon.verbs[verb].name == want.verb for verb in have.frame.general):
        return want.verb not in WORDS.also_specific or not _is_verb_of_another(kinds, want)
    return want.dimension in TIME_DIMENSIONS and any(t.head == want.verb for t in have.slot("purpose"))


def _tells_a_need(want: Measure, have: Measure) -> bool:
    """What is needed is what must be done, is wished for, or is to be paid."""
    if want.verb != "need":
        return want.mood == "need" and have.verb == "need"
    is_to_pay = want.dimension == "money" and have.verb in WORDS.price_verbs
    return have.verb == "need" or have.mood in ("need", "wish") or is_to_pay


def _is_verb_of_another(kinds: KindMatcher, want: Measure) -> bool:
    """The text itself uses both verbs of this kind of thing, so it tells them apart."""
    return any(
        m != want and m.verb == want.verb and kinds.quantity(want, m) is not Fit.CONTRAST for m in kinds.pool
    )


def _is_earned(want: Measure, have: Measure) -> bool:
    return want.verb == "earn" and have.verb in WORDS.getting


def _holds_it_for(kinds: KindMatcher, want: Measure, have: Measure) -> bool:
    """The story is about Ana alone, and tells only what "one stack" and "the other" have."""
    if not (
        want.is_state and have.is_state and Mark.TOTAL in want.marks and want.agents == kinds.story.people
    ):
        return False
    are_holders = all(
        not a.owner
        and (not a.head or kinds.tag(a.head, "group_noun") or "container" in kinds.ancestors(a.head))
        for a in have.agents
    )
    return are_holders and not any(
        m.agents == want.agents and m.kind.head == have.kind.head for m in kinds.pool if m.number
    )
