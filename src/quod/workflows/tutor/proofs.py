"""A lesson from an audited proof: what was proved, and what it rests on."""

import textwrap
from dataclasses import dataclass

from quod.workflows.tutor.lesson import Exercise, Lesson, Point, Topic

_MOST_LINES = 40
_LONGEST_LINE = 200
_CLAIMS = (
    "the statement as it was asked",
    "the negation of the statement",
    "a weaker statement, or only some cases",
)
_GROUNDS = (
    "no axioms at all",
    "only standard axioms (propext, Classical.choice, Quot.sound)",
    "a hole, compiled code or an axiom of its own",
)
_MEANING = (
    "yes: the kernel compared the Lean with the English",
    "no: a person must judge that",
)


@dataclass(frozen=True, slots=True)
class Proof:
    """A result that the audit found to prove or disprove its challenge."""

    title: str
    asked: str
    source: str
    disproves: bool
    reason: str
    has_axioms: bool
    axioms: tuple[str, ...] = ()  # where they are known by name


def lesson_of(proof: Proof) -> Lesson:
    shown = f"What was asked:\n{_excerpt(proof.asked)}\nThe result:\n{_excerpt(proof.source)}"
    listed = f" They are {', '.join(proof.axioms)}." if proof.axioms else ""
    finding = proof.reason + listed
    scope = "The audit compares the result with the Lean statement, and with nothing else."
    proved = (_what_was_proved(proof), _what_it_means(scope))
    return Lesson(
        title=proof.title,
        target=f"{shown}\nThe audit:\n{finding}\n{scope}",
        introduction=shown,
        topics=(
            Topic(label="say what was proved", intent="orientation", anchor=proof.reason, points=proved),
            Topic(
                label="say what it rests on",
                intent="approval",
                anchor=finding,
                points=(_grounds(proof, finding),),
            ),
        ),
    )


def _excerpt(source: str) -> str:
    """The end of a long file, where its main theorem stands."""
    lines = [line[:_LONGEST_LINE] for line in source.strip().splitlines()]
    left_out = [f"... {len(lines) - _MOST_LINES} earlier lines"] if len(lines) > _MOST_LINES else []
    return textwrap.indent("\n".join([*left_out, *lines[-_MOST_LINES:]]), "  ")


def _yes_or_no(question: str, yes: bool, why: str) -> Exercise:
    return Exercise(question=question, choices=("yes", "no"), right=0 if yes else 1, solution=why)


def _what_was_proved(proof: Proof) -> Point:
    claim = _CLAIMS[proof.disproves]
    said = f"the audit found a proof of {claim}"
    return Point(
        description=said,
        consequence="a disproof is taken for a proof, or the other way round.",
        quote=proof.reason,
        exercise=Exercise(
            question="What does this result prove?",
            choices=_CLAIMS,
            right=int(proof.disproves),
            solution=said,
        ),
        cues=(
            "Set the result's theorem beside what was asked. Has it gained a ¬, or changed in any other way?",
        ),
        application=_yes_or_no(
            "Is the Lean statement, as it was asked, true?",
            not proof.disproves,
            "it is false, so it has no proof" if proof.disproves else "it is proved, so it is true",
        ),
    )


def _what_it_means(scope: str) -> Point:
    said = "whether the Lean says what was meant is beyond the audit"
    question = "Does the audit also show that the Lean statement says what its author meant?"
    return Point(
        description=said,
        consequence="a slip in the statement passes for a result about the real question.",
        quote=scope,
        exercise=Exercise(question=question, choices=_MEANING, right=1, solution=said),
        cues=("Think of what the kernel is given to read, and what it never sees.",),
        application=_yes_or_no(
            "A statement omits a condition by mistake, and is disproved. Is the intended question settled?",
            False,
            "only the statement as it was written is settled",
        ),
    )


def _grounds(proof: Proof, finding: str) -> Point:
    said = f"the kernel's trace of the proof ends in {_GROUNDS[proof.has_axioms]}"
    question = "Beyond Lean's kernel and the statement's own definitions, what does the proof rest on?"
    return Point(
        description=said,
        consequence="a file that merely compiles is trusted, though it may assume what it claims.",
        quote=finding,
        exercise=Exercise(question=question, choices=_GROUNDS, right=int(proof.has_axioms), solution=said),
        cues=(
            "The audit accepted it, which rules one of these out. Computing by `decide` or `rfl` often "
            "needs no axiom; `simp`, `omega` and reasoning by contradiction usually need some.",
        ),
        application=_yes_or_no(
            "Another result compiles, but uses a lemma that ends in `sorry`. Would the audit accept it?",
            False,
            "`sorry` is an axiom, and not a standard one",
        ),
    )
