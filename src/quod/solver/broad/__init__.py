"""The broad reader: it links each number's description to the question's. `read` is its one entry."""

from dataclasses import dataclass, field, replace

from quod.solver.broad import contracts
from quod.solver.broad.contracts import ContractAssessment
from quod.solver.broad.frame import ProblemFrame
from quod.solver.broad.linking.framing.frame import frame_of
from quod.solver.broad.linking.linker import link
from quod.solver.broad.reading.clauses.parser import Parser
from quod.solver.broad.reading.referents.choices import Choice, Choices
from quod.solver.broad.reading.story.reader import read_story
from quod.solver.broad.reading.words.entries import Word
from quod.solver.broad.reading.words.screening import MAX_READINGS, screen
from quod.solver.broad.reading.words.sentences import sentences
from quod.solver.catalog import Catalog
from quod.solver.catalog.proposal import Neighbour, neighbours
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.typed import Equation, Span, TypedInput
from quod.solver.verify import Checked, verify

# A rival that fails in one of these ways is false to the text, so it is no rival.
_IMPOSSIBLE = frozenset({"contradiction", "negative_quantity", "target_unlinked"})


@dataclass(frozen=True, slots=True)
class Proposal:
    span: Span
    entry: str
    neighbours: tuple[Neighbour, ...]


@dataclass(slots=True)
class Reading:
    """One way to settle the text's open points, and how far it got. Later fields need the earlier ones."""

    choices: tuple[Choice, ...] = ()
    frame: ProblemFrame | None = None
    assessments: list[ContractAssessment] = field(default_factory=list)
    typed: TypedInput | None = None
    derivation: Derivation | None = None
    verified: Checked | None = None
    refusals: list[Refusal] = field(default_factory=list)

    @property
    def assumptions(self) -> tuple[tuple[str, Span], ...]:
        return self.frame.assumptions if self.frame else ()


@dataclass(frozen=True, slots=True)
class Outcome:
    reading: Reading  # the one that is answered or refused
    rivals: tuple[Reading, ...] = ()
    proposals: tuple[Proposal, ...] = ()


def read(text: str, catalog: Catalog) -> Outcome:
    try:
        chunks = sentences(catalog, text)
        screen(chunks)
    except Refusal as refusal:
        return Outcome(Reading(refusals=[refusal]))
    proposals = tuple(p for sentence in chunks for word in sentence for p in _propose(catalog, word))
    parser = Parser(catalog)
    readings: list[Reading] = []
    choices: Choices | None = Choices()
    while choices:
        if len(readings) == MAX_READINGS:
            too_many = Refusal("limit_exceeded", None, f": it has more than {MAX_READINGS} readings")
            return Outcome(Reading(refusals=[too_many]), (), proposals)
        readings.append(_attempt(text, parser, chunks, proposals, choices))
        if readings[0].verified is None and readings[0].refusals[0].code not in _IMPOSSIBLE:
            break  # the most natural reading is unsupported, so no rival could be trusted over it
        choices = choices.following()
    chosen = _agreed(text, catalog, readings)
    return Outcome(chosen, tuple(r for r in readings if r.choices != chosen.choices), proposals)


def _propose(catalog: Catalog, word: Word) -> list[Proposal]:
    entries = (
        {f"_{word.kind.name.lower()}"}
        if word.is_number
        else {word.text, word.entry.verb, word.entry.noun} - {""}
    )
    return [
        Proposal(word.span, entry, near) for entry in sorted(entries) if (near := neighbours(catalog, entry))
    ]


def _attempt(
    text: str, parser: Parser, chunks: list[list[Word]], proposals: tuple[Proposal, ...], choices: Choices
) -> Reading:
    catalog, reading = parser.catalog, Reading()
    try:
        story = read_story(parser, chunks, choices)
        near = [neighbour for proposal in proposals for neighbour in proposal.neighbours]
        # A phrasal verb, such as "check out", is known only once its clause is read.
        near += [neighbour for measure in story.measures for neighbour in neighbours(catalog, measure.verb)]
        reading.frame = frame_of(*link(catalog, story))
        equations = _licensed(reading, reading.frame, catalog, {n.construction for n in near})
        if not reading.refusals:
            reading.typed = contracts.typed_input(reading.frame, equations)
            reading.derivation = derive(reading.typed)
            reading.verified = verify(text, reading.typed, reading.derivation, catalog.sizes)
    except Refusal as refusal:
        reading.refusals.append(refusal)
    reading.choices = tuple(choices.made)
    return reading


def _licensed(reading: Reading, frame: ProblemFrame, catalog: Catalog, proposed: set[str]) -> list[Equation]:
    """Bind each relation to the proposed constructions of its kind. One contract that closes licenses it."""
    candidates = [row for row in catalog.constructions.values() if row.id in proposed]
    forward = frame.stated_or_computed()
    equations = []
    for relation in frame.relations:
        assessed = [
            contracts.assess(frame, relation, row, forward)
            for row in candidates
            if row.relation == relation.kind
        ]
        reading.assessments += assessed
        if equation := next((assessment.equation for assessment in assessed if assessment.equation), None):
            equations.append(equation)
        elif not assessed:
            reading.refusals.append(Refusal("construction_not_proposed", relation.spans[0]))
        else:
            reading.refusals += [Refusal(code, span) for code, span in assessed[0].blockers]
    return equations


def _agreed(text: str, catalog: Catalog, readings: list[Reading]) -> Reading:
    """Every rival that is possible must give the same answer."""
    possible = [r for r in readings if r.verified or r.refusals[0].code not in _IMPOSSIBLE]
    if not possible or not possible[0].verified:
        return readings[0]
    first = possible[0]
    assert first.verified and first.typed and first.derivation and first.frame
    for rival in possible[1:]:
        choice = next(a for a, b in zip(first.choices, rival.choices, strict=False) if a != b)
        if rival.derivation and rival.derivation.answer != first.verified.answer:
            refusal = Refusal(choice.code, choice.span, " or ".join(choice.options))
            return replace(first, typed=None, derivation=None, verified=None, refusals=[refusal])
        if not rival.derivation and "nearest_antecedent" not in first.typed.assumptions:
            frame = replace(
                first.frame, assumptions=(*first.frame.assumptions, ("nearest_antecedent", choice.span))
            )
            first.frame, first.typed = frame, contracts.typed_input(frame, first.typed.equations)
            first.verified = verify(text, first.typed, first.derivation, catalog.sizes)
    return first
