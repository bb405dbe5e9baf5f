"""One clause, as the lots that it tells of. Kinds that it leaves out are filled in afterwards."""

from collections.abc import Sequence
from itertools import pairwise

from quod.solver.refusal import Refusal
from quod.solver.strict.binding import comparisons, margins, predicates, ratios, spreads
from quod.solver.strict.binding.features import Features
from quod.solver.strict.binding.story import Clause, Story
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import GAINS, Kind, Lot, Mark, Scenery, Sense, Setting, Slot, Thing


def bind(story: Story, phrase: Phrase, words: Sequence[Word], order: int) -> None:
    with Features(_with_a_new_count(story, phrase)) as features:
        clause, who = Clause(story, features, words), frozenset[Thing]()
        if subject := features.phrase(Role.WHO):
            story.referents.notice_owners([word for word in words if word.token.span < subject.span])
            who = story.referents.subject(subject)
        kept = features.words(Role.WORD)
        story.referents.notice(kept)
        if Mark.IDLE in features.marks:
            _bind_scenery(clause, subject, kept, order)
            return
        if kept:
            story.scenery.append(_scenery(clause, kept, (), order))
        _bind_amount(clause, who, order)


def _with_a_new_count(story: Story, clause: Phrase) -> Phrase:
    """ "The 8 players" counts them, unless the story has told of them already."""
    for subject in clause.phrases(Role.WHO) if not clause.has(Mark.IDLE) else ():
        heads = [word.noun for key, word in subject.features if key is Role.HEAD and isinstance(word, Word)]
        is_known = any(
            story.referents.knows(h) or any(lot.kind.head == h for lot in story.lots) for h in heads
        )
        if subject.has(Role.SIZE) and heads and not is_known:
            count = tuple(
                (Role.NUMBER if key is Role.SIZE else key, value) for key, value in subject.features
            )
            others = tuple(feature for feature in clause.features if feature[0] is not Role.WHO)
            return Phrase((*others, (Role.BY, Phrase(count, subject.span))), clause.span)
    return clause


def _bind_amount(clause: Clause, who: frozenset[Thing], order: int) -> None:
    story, features = clause.story, clause.features
    quantities = features.phrases(Role.WHAT)
    for quantity in quantities:
        features.add(quantity)
    span = quantities[-1].span if quantities else features.span
    sentence = (clause.words[0].token.span[0], clause.words[-1].token.span[1])
    have, marks = story.grammar.plain[Sense.HAVE], frozenset(features.marks)
    lot = story.counted(features, Lot("", Kind(), have, _settings(clause, who), marks, order, span, sentence))
    if margins.tell(clause, lot) and not quantities and Role.VERB not in features:
        return
    if lot.marked(Mark.LEVEL):
        story.lots.append(spreads.spread(clause, predicates.levelled(clause, lot)))
        return
    lot = ratios.in_ratio(clause, comparisons.compared(clause, predicates.predicated(clause, lot)))
    if lot.verb.sense in (*GAINS, Sense.SELL, Sense.PAY, Sense.EARN, Sense.GIVE, Sense.PUT, Sense.ACT):
        story.referents.acted(who)
    spreads.tell(clause, spreads.spread(clause, lot))


def _settings(clause: Clause, who: frozenset[Thing]) -> tuple[Setting, ...]:
    """A member of a list may name its own recipient or day, in the place of the clause's."""
    story = clause.story
    settings = [Setting(Slot.WHO, who)] if who else []
    for later in (story.referents.setting(phrase, who) for phrase in clause.features.phrases(Role.SETTING)):
        for earlier in [earlier for earlier in settings if earlier.slot is later.slot]:
            heads = ((one.head, other.head) for one in later.things for other in earlier.things)
            is_another_taker = (
                later.slot is Slot.TO and len({t.person for t in later.things | earlier.things}) == 1
            )
            if is_another_taker or any(story.lexicon.are_rivals(*pair) for pair in heads):
                settings.remove(earlier)
        settings.append(later)
    return tuple(settings)


def _bind_scenery(clause: Clause, subject: Phrase | None, kept: Sequence[Word], order: int) -> None:
    """Every word of the clause is kept for the contract to see, so its roles add nothing."""
    features = clause.features
    for role in (Role.PER, Role.SETTING):
        features.phrases(role)
    verb, is_copula = features.word(Role.VERB), features.constant(Role.VERB)
    verbs = [verb] if verb else [] if is_copula else [word for word in kept[not subject :] if word.verb]
    if not (verbs or is_copula) and any(lot.has_numeral for lot in clause.story.lots):
        raise Refusal("scene_may_change", features.span)  # With no verb, it may go on with a list of amounts.
    start, end = features.span
    inside = [
        word
        for word in clause.words
        if start <= word.token.span[0] < end or (subject and subject.holds(word))
    ]
    clause.story.scenery.append(_scenery(clause, inside, verbs, order))


def _scenery(clause: Clause, words: Sequence[Word], verbs: Sequence[Word], order: int) -> Scenery:
    verbs = [*verbs, *(word for word in words if not word.symbols.isdisjoint((Class.PAST, Class.PARTICIPLE)))]
    senses = [
        clause.story.grammar.verb(word.verb, use) for word in verbs for use in (Use.SUBJECT, Use.OBJECT)
    ]
    senses += [
        phrasal
        for word, following in pairwise(words)
        if (
            phrasal := clause.story.grammar.verb(f"{word.verb} {following.noun}", Use.SUBJECT, Use.OBJECT)
        ).change
    ]
    known = [verb for verb in senses if verb.sense is not Sense.UNKNOWN]
    lemmas = frozenset(lemma for word in words for lemma in (word.noun, word.verb) if lemma)
    span = (words[0].token.span[0], words[-1].token.span[1])
    return Scenery(lemmas, tuple(known or senses), frozenset(clause.features.marks), order, span)
