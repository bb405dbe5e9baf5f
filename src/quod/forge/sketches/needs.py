"""What a sketch asks for, and whether core Lean is enough to state it. Both are judged from its text."""

import re

from quod import lean
from quod.forge.sketches.sketch import Sketch
from quod.lean.unknowns import asks_for_value, count_unknowns

KINDS = ("proof", "yes_no", "value", "english")
_CORE_MODULES = {"Init", "Std", "Lean"}
# The capitalised names of core Lean that statements use. Any other, unless bound, is Mathlib's.
_CORE_NAMES = frozenset(
    """Nat Int Rat Fin Bool Prop Type Sort List Array Option String Char Unit Empty Prod Sum Subtype BitVec
    True False And Or Not Iff Eq Ne Exists Nonempty Inhabited Decidable DecidableEq DecidablePred Classical
    Nodup Pairwise Perm Sublist Coprime Vector""".split()  # noqa: SIM905
)
_MATHLIB_MARK = re.compile(
    r"[ℕℤℚℝℂ∑∏⌊⌈√∫∞‖⨆⨅ᶠ𝓝]|\[MOD|∃!|Type\*|\w\s*!(?![=\w(\[])|\{[^{}|]*\|[^{}]*\}"
    r"|\.(?:card|ncard|factorial|choose|divisors|primeFactors|totient|digits|fib)\b"
)
_CAPITALISED = re.compile(r"(?<![\w'])[A-Z][\w']+")
_BOUND = re.compile(
    r"\b(?:def|abbrev|theorem|lemma|structure|class|inductive|namespace|section|end)\s+([\w.']+)"
    r"|(?<![\w'])([\w']+)\s*:(?!=)"
)


def kind_of_answer(sketch: Sketch) -> str:
    if sketch.theorem is None:
        return "english"
    return "value" if asks_for_value(sketch.lean) else "yes_no" if count_unknowns(sketch.lean) else "proof"


def needs_only_core(sketch: Sketch) -> bool:
    imports = {module.partition(".")[0] for module in lean.scan(sketch.lean).imports}
    code = "\n".join(line for line in sketch.code if not line.lstrip().startswith("import "))
    bound = {part for names in _BOUND.findall(code) for name in names for part in name.split(".")}
    foreign = set(_CAPITALISED.findall(code)) - bound - _CORE_NAMES
    return (
        bool(sketch.theorem) and imports <= _CORE_MODULES and not foreign and not _MATHLIB_MARK.search(code)
    )
