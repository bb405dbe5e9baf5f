/-
The trusted part of the audit. It reads compiled modules as data, so none of their code runs here, and it
finds facts. `verdict.py` turns them into a verdict. It keeps to APIs that are stable across Lean versions.
-/
import Lean
open Lean

abbrev Constants := Std.HashMap Name ConstantInfo

/-- A private name without the module that Lean hides in it. -/
def userName (name : Name) : Name := (privateToUserName? name).getD name

/-- A `module` file has three parts, and only the last holds the proofs. -/
def readModule (olean : String) : IO ModuleData := do
  let parts : Array System.FilePath := #[olean, olean ++ ".server", olean ++ ".private"]
  let parts ← readModuleDataParts (← parts.filterM (·.pathExists))
  let some (data, _) := parts.back? | throw (.userError "Lean wrote no compiled module")
  return data

def constantsOf (modules : Array ModuleData) : Constants :=
  modules.foldl (init := {}) fun all data => data.constants.foldl (fun all c => all.insertIfNew c.name c) all

/-! ## Replay -/

/-- In older versions of Lean, `native_decide` makes the kernel run the result's code, which is not loaded here. -/
def runsCompiledCode (c : ConstantInfo) : Bool :=
  c matches .thmInfo _ && [`Lean.ofReduceBool, `Lean.ofReduceNat].any c.getUsedConstantsAsSet.contains

/--
Sends every constant through the kernel, on top of the libraries. Unsafe and partial ones are left out, so
nothing can rest on them. A proof that runs compiled code becomes an axiom, which no verdict allows.
-/
def replayAll (libraries : Environment) (constants : Constants) : IO Kernel.Environment := do
  let constants := constants.fold (init := {}) fun (all : Constants) name c =>
    all.insert name (if runsCompiledCode c then .axiomInfo { c.toConstantVal with isUnsafe := false } else c)
  return (← libraries.replay constants).toKernelEnv

/-! ## Axioms -/

def isStandard (name : Name) : Bool := [``propext, ``Classical.choice, ``Quot.sound].contains name

/-- Every name that `roots` reach through types, values and constructors, with the names that use it. -/
def reach (find : Name → Option ConstantInfo) (roots : Array Name) : Std.HashMap Name (List Name) := Id.run do
  let mut users : Std.HashMap Name (List Name) := roots.foldl (·.insert · []) {}
  let mut todo := roots.toList
  repeat
    let name :: rest := todo | break
    todo := rest
    let some c := find name | continue
    for used in c.getUsedConstantsAsSet do
      unless users.contains used do todo := used :: todo
      users := users.insert used (name :: users.getD used [])
  return users

/-- The axioms under each root. It floods back from each axiom, so the cycles in inductive types hide none. -/
def axiomsUnder (env : Kernel.Environment) (roots : Array Name) : Std.HashMap Name (List Name) := Id.run do
  let users := reach env.find? roots
  let mut axioms : Std.HashMap Name (List Name) := {}
  for (source, _) in users do
    unless env.find? source matches some (.axiomInfo _) | none do continue
    let mut todo := [source]
    repeat
      let name :: rest := todo | break
      todo := rest
      let known := axioms.getD name []
      unless known.contains source do
        axioms := axioms.insert name (source :: known)
        todo := users.getD name [] ++ todo
  return axioms

/-! ## The same statement over the same definitions

Both sides stand on one copy of the libraries, so a library constant is compared by name. A constant of the
challenge's own is compared by content, because Lean names matchers and private constants after their
surroundings. One mismatch ends the whole comparison, so a pair may be assumed equal while it is compared.
-/

structure Sides where
  asked : Constants
  found : Kernel.Environment

structure Compared where
  terms : Std.HashSet (Expr × Expr) := {}
  constants : Std.HashSet (Name × Name) := {}
  /-- Types, opaques and axioms are more than their content, so these must pair one to one. -/
  generative : List (Name × Name) := []

/-- A failure carries the innermost pair of like-named constants that differ. -/
abbrev CompareM := ReaderT Sides <| StateT Compared <| Except (Option (Name × Name))

def need (holds : Bool) : CompareM Unit := unless holds do throw none

def pairOnce (a b : Name) : CompareM Unit := do
  need (userName a == userName b && (← get).generative.all fun (x, y) => (x == a) == (y == b))
  modify fun s => { s with generative := (a, b) :: s.generative }

mutual
partial def sameTerm (a b : Expr) : CompareM Unit := do
  if (← get).terms.contains (a, b) then return
  match a.consumeMData, b.consumeMData with
  | .const x us, .const y vs => need (us == vs); sameConstant x y
  | .app f x, .app g y => sameTerm f g; sameTerm x y
  | .lam _ s x _, .lam _ t y _ => sameTerm s t; sameTerm x y
  | .forallE _ s x _, .forallE _ t y _ => sameTerm s t; sameTerm x y
  | .letE _ s v x _, .letE _ t w y _ => sameTerm s t; sameTerm v w; sameTerm x y
  | .proj s i x, .proj t j y => need (i == j); sameConstant s t; sameTerm x y
  | .bvar i, .bvar j => need (i == j)
  | .sort u, .sort v => need (u == v)
  | .lit x, .lit y => need (x == y)
  | _, _ => throw none
  modify fun s => { s with terms := s.terms.insert (a, b) }

/-- Compares a part of `x` with a part of `y`, whatever the two call their universe parameters. -/
partial def samePart (x y : ConstantInfo) (a b : Expr) : CompareM Unit := do
  need (x.levelParams.length == y.levelParams.length)
  let levels := x.levelParams.map mkLevelParam
  sameTerm (a.instantiateLevelParams x.levelParams levels) (b.instantiateLevelParams y.levelParams levels)

partial def sameConstants (xs ys : List Name) : CompareM Unit := do
  need (xs.length == ys.length)
  for x in xs, y in ys do sameConstant x y

partial def sameConstant (a b : Name) : CompareM Unit := do
  let some x := (← read).asked[a]? | need (a == b)
  let some y := (← read).found.find? b | throw none
  if (← get).constants.contains (a, b) then return
  modify fun s => { s with constants := s.constants.insert (a, b) }
  try
    samePart x y x.type y.type
    match x, y with
    | .thmInfo _, .thmInfo _ => pure () -- any two proofs of one statement are equal
    | .defnInfo v, .defnInfo w => samePart x y v.value w.value
    | .opaqueInfo v, .opaqueInfo w => pairOnce a b; samePart x y v.value w.value
    | .axiomInfo _, .axiomInfo _ => pairOnce a b
    | .inductInfo v, .inductInfo w =>
      pairOnce a b; need (v.numParams == w.numParams)
      sameConstants v.all w.all; sameConstants v.ctors w.ctors
    | .ctorInfo v, .ctorInfo w => pairOnce a b; sameConstant v.induct w.induct
    | .recInfo v, .recInfo w => pairOnce a b; sameConstants v.all w.all
    | _, _ => throw none
  catch inner =>
    throw (inner <|> if userName a == userName b && !(userName a).isInternalDetail then some (a, b) else none)
end

def Sides.run (sides : Sides) (comparison : CompareM Unit) : Except (Option (Name × Name)) Unit :=
  (comparison.run sides).run' {}

def Sides.proves (sides : Sides) (target c : ConstantInfo) : Bool :=
  (sides.run (samePart target c target.type c.type)).toBool

def Sides.disproves (sides : Sides) (target c : ConstantInfo) : Bool :=
  [mkNot target.type, .forallE `h target.type (mkConst ``False) .default].any fun negation =>
    (sides.run (samePart target c negation c.type)).toBool
