"""Carries a counterexample, such as `∃ n, ¬ P n`, to the exact negation of the statement.

It only adds attempts at a proof to the result's text. The audit judges that text as it would any other.
"""

import re
from collections.abc import Collection, Mapping

from quod.lean.scanner import scan
from quod.lean.statement import Statement, cut
from quod.lean.unknowns import asks_for_value, with_answer

BRIDGE = re.compile(r"\.quod_bridge_\d\b")

_MOST_CANDIDATES = 4
_DENIAL = re.compile(r"¬|≠|\bFalse\b")
# Not `repeat`, which heeds no limit: taking an equation apart can uncover the `found` that it came from.
_UNPACK = "(iterate 24 try obtain ⟨_, found⟩ := found)"
_TACTICS = (
    "{unpack}; ({as_denial}); "
    "first | (apply found; apply asked <;> first | assumption | omega | decide) | solve_by_elim",
    "exact absurd asked (by simpa [{definitions}] using found)",
    "{unpack}; grind [{definitions}]",
)
# `b ≤ a` is how a counterexample to `a < b` is usually put. Without a prefix, the lemmas are Mathlib's.
_ORDER_LEMMAS = [f"{prefix}not_{order}" for prefix in ("Nat.", "Int.", "") for order in ("lt", "le")]


def bridged(files: Mapping[str, str], proved: Collection[str], source: str, target: str) -> dict[str, str]:
    """The files, with attempts after each of the `proved` theorems that looks like a counterexample."""
    asked = cut(with_answer(source, "True"), target)
    if not asked or asks_for_value(source):
        return dict(files)
    candidates = [
        (label, theorem.name)
        for label, text in files.items()
        for theorem in scan(text).theorems
        if theorem.name in proved and _may_refute(theorem.statement, asked)
    ]
    changed = dict(files)
    for label, name in candidates[-_MOST_CANDIDATES:]:
        if found := cut(text := changed[label], name):
            end = len(text) - len(found.after)
            changed[label] = f"{text[:end]}\n\n{_attempts(asked, target, found.name)}{text[end:]}"
    return changed


def _may_refute(written: str, asked: Statement) -> bool:
    """`written` is what stands between a theorem's name and its proof."""
    if re.match(r":[\s(]*(?:∃|Exists\b)", written):
        return True
    is_instance = written.startswith(":") and not re.match(r":[\s(]*∀", written)
    return bool(_DENIAL.search(written)) and (is_instance or "∃" in asked.unfolded)


def _attempts(asked: Statement, target: str, found: str) -> str:
    namespace = target.removesuffix(asked.name).rstrip(".")
    has_names = namespace and any(name.startswith(f"{namespace}.") for name in asked.definitions)
    scope = (f"open {namespace} in " if has_names else "") + asked.scope
    as_denial = "".join(f" | (have found := {lemma}.mpr found)" for lemma in _ORDER_LEMMAS)
    blanks = {
        "definitions": ", ".join(asked.definitions),
        "unpack": _UNPACK,
        "as_denial": f"first{as_denial} | skip",
    }
    # An attempt that fails must not fail the file. It is left with a hole, and so settles nothing.
    return "".join(
        f"#guard_msgs (drop all) in\n{scope}set_option maxHeartbeats 20000 in\n"
        f"theorem {found}.quod_bridge_{number} : ¬ ({asked.closed}) := by\n"
        f"  intro asked\n  have found := @{found}\n  {tactic.format(**blanks).replace(' []', '')}\n\n"
        for number, tactic in enumerate(_TACTICS)
    )
