"""From the checker's facts to a verdict. Nothing else in quod says that a Lean result is proved."""

from quod.lean.checker import Declared, Facts
from quod.lean.records import Audit, Verdict

_UNREMARKABLE = ("propext", "Classical.choice", "Quot.sound", "sorryAx")
_UNFINISHED_STATEMENT = "The challenge's own statement holds a `sorry`, so no result can settle it as it is."
_COMPILER_MARKS = ("._native.", "Lean.ofReduce", "Lean.trustCompiler")


def decide(facts: Facts, target: str) -> Audit:
    if facts.failure:
        cause = " ".join(facts.message.split())[:400]
        return Audit("rejected", (f"Lean's kernel does not accept the result: {cause}",), built=False)

    claims = [one for one in facts.declared if one.proves or one.disproves]
    claims.sort(key=lambda one: (one.name != target, "._" in one.name, one.name))

    for claim in claims:
        if claim.standard:
            reason = (
                f"{claim.name} proves {_subject(claim)}, over the same definitions, "
                f"with {'standard axioms only' if claim.axioms else 'no axioms'}."
            )
            verdict: Verdict = "proved" if claim.proves else "disproved"
            return Audit(verdict, (reason,), claim.axioms, settled_by=claim.name)

    for claim in claims:
        if foreign := [axiom for axiom in claim.axioms if axiom not in _UNREMARKABLE]:
            return Audit("rejected", tuple(_explain_axiom(claim, axiom) for axiom in foreign), claim.axioms)

    notes = [_UNFINISHED_STATEMENT] if facts.statement_has_hole else []

    if change := facts.change:
        if change.is_target:
            reason = f"{change.name} is not the theorem that was asked, nor its exact negation."
        else:
            reason = f"The definition of {change.name}, on which the statement depends, was changed."
        return Audit("rejected", (reason, *notes), asked=change.asked, found=change.found)

    if claims:
        reason = f"The proof of {claims[0].name}, which is {_subject(claims[0])}, has a hole (sorryAx)."
        return Audit("incomplete", (reason, *notes), claims[0].axioms)

    reason = f"The result compiles, but no theorem in it states {target} or its exact negation."
    return Audit("incomplete", (reason, *notes))


def _subject(claim: Declared) -> str:
    return "the statement that was asked" if claim.proves else "the negation of the statement that was asked"


def _explain_axiom(claim: Declared, axiom: str) -> str:
    if any(mark in axiom for mark in _COMPILER_MARKS):
        tactic = "bv_decide" if "bv_decide" in axiom else "native_decide"
        return f"{claim.name} trusts compiled code, not the kernel: {tactic} adds the axiom {axiom}."
    if axiom == claim.name:
        return f"{claim.name} is assumed as an axiom, not proved."
    return f"{claim.name} rests on the axiom {axiom}, which is not one of Lean's three standard axioms."
