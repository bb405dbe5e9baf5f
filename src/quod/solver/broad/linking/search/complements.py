"""Questions about what a stated part leaves of its whole: "not red", or "bad" beside "good"."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit, bare
from quod.solver.broad.linking.search.supplies import supply
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import total
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal


def other_part(board: Board, want: Measure) -> Measure | None:
    """ "38 of them were good. How many were bad?" Two denials cancel: "not good" is "bad"."""
    if want.per or want.has(Mark.LEFT) or any(m.has(Mark.REST) for m in board.pool):
        return None
    for part in (m for m in board.pool if m.parent and m.portion):
        assert part.parent
        is_opposite = any(_names(board, opposite, part) for opposite in _opposites(board, want, part))
        if is_opposite or (want.is_denied != part.is_denied and _names(board, _as_told(want, part), part)):
            if not _is_only_division(board, want, part):
                return None
            whole, is_itself = part.parent, is_opposite and want.is_denied != part.is_denied
            part = board.put(part.revised(hazards=part.hazards - {Hazard.NEGATED}))  # it denies no event
            if {want.verb, part.verb} == set(WORDS.contest_verbs):
                board.assume("parts_cover_whole", want.clause)  # a game that is not won may be drawn
            return (
                part
                if is_itself
                else board.derive(want, "rest", whole=board.converted(whole, part), parts=[part])
            )
    return _other_outcome(board, want)


def _other_outcome(board: Board, want: Measure) -> Measure | None:
    """ "A test has 18 questions. Jo got 12 right. How many did she get wrong?" """
    stated = sorted(board.amounts, key=lambda m: not m.is_state)
    if len(stated) != 2 or any(
        m.per or m.hazards or m.mood or m.kind.head != want.kind.head for m in (*stated, want)
    ):
        return None
    whole, part = stated
    if not (whole.is_state or whole.verb in WORDS.playing) or part.is_state or part.agents != want.agents:
        return None
    asked, told = (
        {m.verb, *m.kind.mods, *(t.head.removesuffix("ly") for t in m.fillers())} for m in (want, part)
    )
    asked, told = asked - told - WORDS.outcome_free_verbs, told - asked
    outcomes = [
        {success, failure} for success, failures in TABLES["failures"].items() for failure in failures
    ]
    is_opposite = len(asked) == 1 and any(asked | {word} in outcomes for word in told)
    return board.derive(want, "rest", whole=whole, parts=[part]) if is_opposite else None


def _antonyms(board: Board, word: str) -> set[str]:
    others = {other for pair in board.lexicon.covers if word in pair for other in pair} - {word}
    link, _, thing = word.partition(" ")  # "with nuts" and "without nuts"
    others |= {f"{other} {thing}" for other in {"with", "without"} - {link} if link in ("with", "without")}
    return others | {word.removeprefix("un") if word.startswith("un") else f"un{word}"}


def _opposites(board: Board, want: Measure, part: Measure) -> Iterator[Measure]:
    """The description with one word turned into its opposite."""
    kind = want.kind
    if not (part.parent and part.parent.kind.head == "person" and part.kind.head in WORDS.boys_and_girls):
        yield from (want.copy(kind=replace(kind, head=head)) for head in _antonyms(board, kind.head))
    for mod in kind.mods:
        plain, words = kind.without_mods({mod}), _antonyms(board, mod)
        yield from (want.copy(kind=replace(plain, mods=plain.mods | {word})) for word in words)
        is_spoilt = (mod in WORDS.sound and part.verb in WORDS.blemishes) or (
            mod in WORDS.faulty and part.verb in WORDS.working
        )
        if is_spoilt or words & board.story.participles.get(part.verb, set()):
            yield want.copy(kind=plain, sense=part.sense)
    for word in (word for manner in want.slot("manner") for word in _antonyms(board, manner.head)):
        yield want.copy(slots={**want.slots, "manner": frozenset({Thing(word)})})
    if part.verb in _antonyms(board, want.verb):
        yield want.copy(sense=part.sense)


def _names(board: Board, description: Measure, part: Measure) -> bool:
    """The description says what sets the part off from its whole, no less and no more."""
    assert part.parent
    wholes, given = [part.parent, *part.wholes], part.parent.kind.words
    if (
        description.kind.words - given != part.kind.words - given
        or board.agent(description, part) is not Fit.MATCH
    ):
        return False
    own_roles = {
        role for role, things in part.slots.items() if all(m.slots.get(role) != things for m in wholes)
    }
    own_roles -= {"time", "purpose", "manner"} if part.verb in WORDS.blemishes else {"time", "purpose"}
    if part.has(Mark.SORT):
        sets_off = bool(part.kind.words - given) and (description.verb == part.verb or description.is_state)
    else:
        sets_off = description.verb == part.verb and (bool(own_roles) or not part.is_state)
    named = [thing for m in (part, *wholes) for thing in m.things]
    is_placed_alike = own_roles <= description.slots.keys() and all(
        board.overlap([t], named) for t in description.fillers()
    )
    return sets_off and is_placed_alike and description.mood in ("", part.mood)


def _is_only_division(board: Board, want: Measure, part: Measure) -> bool:
    """Nothing else counts the asked sort, does the same as the part, or changes the whole afterwards."""
    assert part.parent
    whole, within = part.parent.kind, {want, part, *board.rests_on(part.parent)}
    others = [
        m for m in board.amounts if m not in within and board.kind(bare(whole), m.kind) is not Fit.CONTRAST
    ]
    sorts = (want.kind.words | part.kind.words) - whole.words
    return all(
        m.has(Mark.SORT) and not m.kind.words & sorts and want.is_denied and not part.is_denied
        for m in others
    )


def complement(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "How many are not white?" is all of them less the white ones."""
    part = total(board, want.like(hazards=want.hazards - {Hazard.NEGATED}), without)
    if part is None:
        return None
    what = anything_of(want, want.portion.kind if want.portion else want.kind)
    whole = supply(board, what, want, {*without, *part.leaves, *(m for m in board.pool if m.parent)})
    if whole is None or not (any(m.wholes for m in part.leaves) or _takes_in(board, whole, part, want)):
        raise Refusal("whole_missing", want.span)
    return board.derive(want, "rest", whole=whole, parts=[part])


def _takes_in(board: Board, whole: Measure, part: Measure, want: Measure) -> bool:
    """No "of them" says so, but the part is told after it, and with nothing else."""
    return (
        whole.order <= part.order and (whole.is_state or not whole.sources) and not board.differ(whole, part)
    )


def _as_told(want: Measure, part: Measure) -> Measure:
    """The good ones are those that work."""
    is_sound = part.verb in WORDS.working and want.kind.mods & WORDS.sound
    return want.copy(kind=want.kind.without_mods(WORDS.sound), sense=part.sense) if is_sound else want
