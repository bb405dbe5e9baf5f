"""From the checker's facts to a verdict. Nothing else in quod says that a Lean result is proved."""

import re

from quod.lean.checker import Declared, Facts
from quod.lean.records import Audit, Verdict
from quod.lean.unknowns import as_written

_UNREMARKABLE = ("propext", "Classical.choice", "Quot.sound", "sorryAx")
_UNFINISHED_STATEMENT = "The challenge's own statement holds a `sorry`, so no result can settle it as it is."
_COMPILER_MARKS = ("._native.", "Lean.ofReduce", "Lean.trustCompiler")
_NATIVE_DECIDE = re.compile(r".*\._native\.(?:native_)?decide\.ax[\w.]*|Lean\.(?:ofReduceBool|trustCompiler)")
_VERDICTS: dict[tuple[bool, bool], Verdict] = {  # by whether it proves, and whether the kernel checked it all
    (True, True): "proved",
    (False, True): "disproved",
    (True, False): "native_proved",
    (False, False): "native_disproved",
}


def decide(facts: Facts, target: str, *, native: bool = False) -> Audit:
    """`native` allows the axioms that `native_decide` adds."""
    if facts.refusal:
        return Audit("rejected", (f"Lean's kernel does not accept the result: {facts.refusal}",), built=False)

    stated = [one for one in facts.declared if one.proves or one.disproves]
    stated.sort(
        key=lambda one: (
            not one.standard,
            "sorryAx" in one.axioms,
            one.name != target,
            "._" in one.name,
            one.name,
        )
    )
    # To refute one answer is not to settle the question.
    claims = [one for one in stated if one.proves or not one.answers]
    whole = [one for one in claims if "sorryAx" not in one.axioms]

    for claim in whole:
        is_native = native and all(map(_NATIVE_DECIDE.fullmatch, _foreign(claim)))
        if (claim.standard or is_native) and not any(answer.flaw for answer in claim.answers):
            return _settled(claim)

    for claim in claims:
        if foreign := [one for one in _foreign(claim) if not (native and _NATIVE_DECIDE.fullmatch(one))]:
            return Audit("rejected", tuple(_explain_axiom(claim, axiom) for axiom in foreign), claim.axioms)

    for claim in whole:
        if flaws := [f"its answer {one.value} {one.flaw}" for one in claim.answers if one.flaw]:
            reason = f"{claim.name} does not answer the question: {'; '.join(flaws)}."
            return Audit("rejected", (reason,), claim.axioms)

    notes = [_UNFINISHED_STATEMENT] if facts.statement_has_hole else []

    if change := facts.change:
        if change.is_target:
            reason = f"{change.name} is not the theorem that was asked, nor its exact negation."
        else:
            reason = f"The definition of {change.name}, on which the statement depends, was changed."
        return Audit("rejected", (reason, *notes), asked=as_written(change.asked), found=change.found)

    notes += [
        f"{one.name} rules out the answer {_answer(one)}, and leaves the question open."
        for one in stated
        if one.standard and one.disproves
    ]

    if claims:
        reason = f"The proof of {claims[0].name}, which is {_subject(claims[0])}, has a hole (sorryAx)."
        return Audit("incomplete", (reason, *notes), claims[0].axioms)

    reason = f"The result compiles, but no theorem in it states {target} or its exact negation."
    return Audit("incomplete", (reason, *notes))


def _settled(claim: Declared) -> Audit:
    answer = _answer(claim)
    if claim.standard:
        basis = f"with {'standard axioms only' if claim.axioms else 'no axioms'}"
    else:
        basis = (
            "but only if the compiled code that native_decide ran is right, which the kernel did not check"
        )
    subject = _subject(claim) + (f", with the answer {answer}" if answer else "")
    reason = f"{claim.name} proves {subject}, over the same definitions, {basis}."
    verdict = _VERDICTS[claim.proves, claim.standard]
    return Audit(verdict, (reason,), claim.axioms, settled_by=claim.name, answer=answer)


def _answer(claim: Declared) -> str | None:
    return "; ".join(one.value for one in claim.answers) or None


def _foreign(claim: Declared) -> list[str]:
    return [axiom for axiom in claim.axioms if axiom not in _UNREMARKABLE]


def _subject(claim: Declared) -> str:
    return "the statement that was asked" if claim.proves else "the negation of the statement that was asked"


def _explain_axiom(claim: Declared, axiom: str) -> str:
    if any(mark in axiom for mark in _COMPILER_MARKS):
        tactic = "bv_decide" if "bv_decide" in axiom else "native_decide"
        remedy = " To accept that, give --allow native_decide." if _NATIVE_DECIDE.fullmatch(axiom) else ""
        return f"{claim.name} trusts compiled code, not the kernel: {tactic} adds the axiom {axiom}.{remedy}"
    if axiom == claim.name:
        return f"{claim.name} is assumed as an axiom, not proved."
    return f"{claim.name} rests on the axiom {axiom}, which is not one of Lean's three standard axioms."
