"""Lean 4: the audit, the local prover, and what can be said of Lean text without Lean.

    challenge = Challenge("theorem t (n : Nat) : n + 0 = n := by sorry")  # imports_implied=True for a sketch
    audit(Path("result.lean"), challenge).verdict     # a file, an archive or a project folder
    prove(challenge).source                           # the audited proof, or None
    scan(text).holes                                  # needs no Lean
    read_sources(Path("result.tar.gz"))               # {"Proof/Main.lean": text, ...}
    unpack(archive, folder) if is_archive(archive)    # every plain file, within limits

`Audit.built` and `Audit.holes` say whether a result compiled and how many holes it has; `Audit.verdict` says
whether it settles what was asked. Without Lean, `audit` and `prove` answer `unchecked` and do not raise.
"""

from quod.lean.archives import is_archive, unpack
from quod.lean.auditor import audit
from quod.lean.prover import prove
from quod.lean.records import (
    ALLOWABLE,
    SETTLED,
    Attempt,
    Audit,
    Challenge,
    Limits,
    Scan,
    ScannedTheorem,
    Theorem,
    Verdict,
)
from quod.lean.scanner import blank_comments, scan
from quod.lean.sources import read_sources

__all__ = [
    "ALLOWABLE",
    "SETTLED",
    "Attempt",
    "Audit",
    "Challenge",
    "Limits",
    "Scan",
    "ScannedTheorem",
    "Theorem",
    "Verdict",
    "audit",
    "blank_comments",
    "is_archive",
    "prove",
    "read_sources",
    "scan",
    "unpack",
]
