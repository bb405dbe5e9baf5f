/-
What the audit asks of two replayed sides: which axioms a constant rests on, and whether its type is the
statement that was asked. These are facts; `verdict.py` turns them into a verdict.
-/
import Replay
open Lean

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
  asked : Side
  found : Side

/-- `unknowns.py` puts `sorryAx (String → _) false "its label"` in the place of each `answer(sorry)`. -/
def unknown? : Expr → Option String
  | .app (.app (.app (.const ``sorryAx _) _) _) (.lit (.strVal label)) => some label
  | _ => none

def hasUnknown (e : Expr) : Bool := (e.find? (unknown? · |>.isSome)).isSome

structure Compared where
  terms : Std.HashSet (Expr × Expr) := {}
  constants : Std.HashSet (Name × Name) := {}
  /-- Types, opaques and axioms are more than their content, so these must pair one to one. -/
  generative : List (Name × Name) := []
  /-- Each unknown that was met, with what the result has in its place. -/
  answers : List (Expr × Expr) := []

/-- A failure carries the innermost pair of like-named constants that differ. -/
abbrev CompareM := ReaderT Sides <| StateT Compared <| Except (Option (Name × Name))

def need (holds : Bool) : CompareM Unit := unless holds do throw none

def pairOnce (a b : Name) : CompareM Unit := do
  need (userName a == userName b && (← get).generative.all fun (x, y) => (x == a) == (y == b))
  modify fun s => { s with generative := (a, b) :: s.generative }

def fillIn (unknown value : Expr) : CompareM Unit := do
  match (← get).answers.find? (unknown? ·.1 == unknown? unknown) with
  | some (_, earlier) => need (earlier == value)
  | none => modify fun s => { s with answers := s.answers ++ [(unknown, value)] }

/-- The type of an unknown, or of one applied to some arguments. -/
def unknownType? : Expr → Option Expr
  | e@(.app f x) => do
    let .forallE _ _ type _ ← if (unknown? e).isSome then some (e.getArg! 0) else unknownType? f | none
    return type.instantiate1 x
  | _ => none

/-- `fun x => body`, where `x` is a parameter or a bound variable. -/
def functionOf (x type body : Expr) : Expr :=
  let bound := (Array.range (max x.looseBVarRange body.looseBVarRange)).map fun i => Expr.fvar ⟨.num `bound i⟩
  let function := Expr.lam `x type ((body.instantiate bound).abstract #[x.instantiate bound]) .default
  function.eta.abstract bound.reverse

mutual
partial def sameTerm (a b : Expr) : CompareM Unit := do
  if (← get).terms.contains (a, b) then return
  if (unknown? a).isSome then return ← fillIn a b
  -- Where an answer is a function that meets its argument, Lean has already applied it.
  if let .app f x := a then
    if a.isAppOf ``sorryAx && (x.isBVar || x.isFVar) then
      if let some (.forallE _ type _ _) := unknownType? f then return ← sameTerm f (functionOf x type b.headBeta)
  match a, b with
  | .const x us, .const y vs => need (us == vs); sameConstant x y
  | .app f x, .app g y => sameTerm f g; sameTerm x y
  | .lam _ s x _, .lam _ t y _ => sameTerm s t; sameTerm x y
  | .forallE _ s x _, .forallE _ t y _ => sameTerm s t; sameTerm x y
  | .letE _ s v x _, .letE _ t w y _ => sameTerm s t; sameTerm v w; sameTerm x y
  | .proj s i x, .proj t j y => need (i == j); sameConstant s t; sameTerm x y
  | .bvar i, .bvar j => need (i == j)
  | .fvar x, .fvar y => need (x == y)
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
  let some x := (← read).asked.own[a]? | need (a == b && !(← read).found.own.contains b)
  let some y := (← read).found.env.find? b | throw none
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

def Sides.run (sides : Sides) (comparison : CompareM Unit) : Except (Option (Name × Name)) Compared :=
  ((comparison.run sides).run {}).map (·.2)

def parameter (index : Nat) : Expr := .fvar ⟨.num `parameter index⟩

/-- Puts a variable for each leading binder, so that an answer which uses one reads the same at any depth. -/
partial def sameStatement (x y : ConstantInfo) (a b : Expr) (index := 0) : CompareM Unit :=
  match a, b with
  | .forallE _ s p _, .forallE _ t q _ => do
    samePart x y s t
    sameStatement x y (p.instantiate1 (parameter index)) (q.instantiate1 (parameter index)) (index + 1)
  | _, _ => samePart x y a b

/-! ## What a theorem says of the statement -/

/-- With answers, it proves or refutes only the statement with those answers put in. -/
structure Claim where
  proves : Bool
  answers : List (Expr × Expr)
  /-- The challenge's own constants, each with the result's copy. -/
  pairs : List (Name × Name) := []

def negations (p : Expr) : List Expr := [mkNot p, .forallE `h p (mkConst ``False) .default]

/-- For `∀ xs, answer(sorry) ↔ P`: the unknown, and other statements that decide it, each with its answer. -/
def yesOrNo (statement : Expr) (closed := true) : Option (Expr × List (Expr × Name)) :=
  match statement with
  | .forallE name type body info => do
    let (unknown, forms) ← yesOrNo body false
    return (unknown, forms.map fun (form, answer) => (.forallE name type form info, answer))
  | .app (.app (.const ``Iff _) left) right => do
    let (unknown, p) := if (unknown? left).isSome then (left, right) else (right, left)
    discard (unknown? unknown)
    let refuted (guess answer : Name) :=
      let guessed := statement.replace fun e => if e == unknown then some (mkConst guess) else none
      if closed then (negations guessed).map (·, answer) else []
    let direct := [(p, ``True), (mkNot p, ``False), (.forallE `h p (mkConst ``False) .default, ``False)]
    return (unknown, direct ++ refuted ``True ``False ++ refuted ``False ``True)
  | _ => none

def Sides.claim (sides : Sides) (target c : ConstantInfo) : Option Claim :=
  let states (form : Expr) := (sides.run (sameStatement target c form c.type)).toOption
  let claims (proves : Bool) (form : Expr) : Option Claim :=
    (states form).map fun found => { proves, answers := found.answers, pairs := found.constants.toList }
  let decides : Option Claim := do
    let (unknown, forms) ← yesOrNo target.type
    let (_, answer) ← forms.find? fun (form, _) => (states form).any (·.answers.isEmpty)
    return { proves := true, answers := [(unknown, mkConst answer)] }
  decides <|> claims true target.type <|> (negations target.type).findSome? (claims false)
