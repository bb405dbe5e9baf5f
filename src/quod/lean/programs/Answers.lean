/-
Whether a value that fills `answer(sorry)` answers the question or only restates it. Any unknown can be "found"
by copying the other side of its equation, and the kernel sees nothing wrong in that. These rules only refuse.
-/
import Check
open Lean

/-- These name a value by the property that it has. Most are Mathlib's. -/
def describers : List Name := [
  `Classical.choice, `Classical.choose, `Classical.epsilon, `Classical.indefiniteDescription, `Exists.choose,
  `Classical.strongIndefiniteDescription, `Classical.propDecidable, `Classical.dec, `Classical.decPred,
  `Classical.decEq, `Classical.decRel, `Nonempty.some, `Set.Nonempty.some, `Nat.find, `Nat.findGreatest,
  `WellFounded.min, `Function.invFun, `InfSet.sInf, `SupSet.sSup, `iInf, `iSup, `Filter.limsup, `Filter.liminf,
  `Filter.limsSup, `Filter.limsInf, `lim, `limUnder, `Filter.lim, `Filter.limUnder]

def connectives : List Name := [``And, ``Or, ``Not, ``Exists]
def comparisons : List Name := [``Eq, ``Iff, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt]
def symmetric : List Name := [``And, ``Or, ``Iff, ``Eq, ``Ne, ``HAdd.hAdd, ``HMul.hMul]
def wrappers : List Name := [``Nat.cast, ``Int.cast, `setOf, `Set.ofPred]

def isVariable (e : Expr) : Bool := e.isBVar || e.isFVar
def isTruthValue (e : Expr) : Bool := e.isConstOf ``True || e.isConstOf ``False
def isLiteral (e : Expr) : Bool := e.isLit || e.int?.isSome || isTruthValue e

partial def unfolded (definitions : Name → Option ConstantInfo) (e : Expr) : Expr :=
  e.replace fun part => do
    if let .letE _ _ value body _ := part then return unfolded definitions (body.instantiate1 value)
    if part.isHeadBetaTarget then return unfolded definitions part.headBeta
    let .const name levels := part.getAppFn | none
    let .defnInfo { value, levelParams, safety := .safe, .. } ← definitions name | none
    return unfolded definitions ((value.instantiateLevelParams levelParams levels).beta part.getAppArgs)

def explicitArguments (env : Kernel.Environment) (e : Expr) : List Expr :=
  let rec keep : Expr → List Expr → List Expr
    | .forallE _ _ rest info, x :: xs => if info.isExplicit then x :: keep rest xs else keep rest xs
    | _, xs => xs
  keep (((e.getAppFn.constName? >>= env.find?).map (·.type)).getD e.getAppFn) e.getAppArgs.toList

/-- What the statement asks about: the terms that stand beside an unknown in one relation. -/
partial def subjects (env : Kernel.Environment) (e : Expr) : List Expr :=
  if !hasUnknown e || (unknown? e).isSome then [] else
  match e with
  | .letE _ _ value body _ => subjects env (body.instantiate1 value)
  | .forallE _ type body _ | .lam _ type body _ => subjects env type ++ subjects env body
  | _ =>
    let head := e.getAppFn.constName?.getD .anonymous
    let (around, beside) := (explicitArguments env e).partition hasUnknown
    let beside := if connectives.contains head || head == ``sorryAx then [] else beside
    around.flatMap (subjects env) ++ beside.filter fun x => !isVariable x || comparisons.contains head

partial def heart (e : Expr) : Expr :=
  match e with
  | .lam _ _ body _ => if isVariable body then e else heart body
  | .app _ last => if wrappers.any e.isAppOf then heart last else e
  | _ => e

/-- The same term but for which variables it uses, and the order of the two sides of `∧`, `=`, `+` and the like. -/
partial def alike (a b : Expr) : Bool :=
  a == b || match a, b with
  | .const x _, .const y _ => userName x == userName y
  | .app (.app f x) y, .app (.app g u) v =>
    alike f g && (alike x u && alike y v || symmetric.any f.isAppOf && alike x v && alike y u)
  | .app f x, .app g y => alike f g && alike x y
  | .lam _ _ x _, .lam _ _ y _ => alike x y
  | .forallE _ s x _, .forallE _ t y _ => alike s t && alike x y
  | .proj _ i x, .proj _ j y => i == j && alike x y
  | _, _ => isVariable a && isVariable b

partial def withParameters (statement : Expr) (index := 0) : List Expr :=
  match statement with
  | .forallE _ type body _ => type :: withParameters (body.instantiate1 (parameter index)) (index + 1)
  | conclusion => [conclusion]

/-- A definition that a question can be about, unlike a type, an instance or a helper of Lean's. -/
def isNotion (c : ConstantInfo) : Bool :=
  let result := c.type.getForallBody
  let name := userName c.name
  (c matches .defnInfo _ | .opaqueInfo _) && (!result.isSort || result.isProp) && !name.isInternalDetail
    && !(name matches .str _ _ && name.getString!.startsWith "inst")

/-- Why `value` is no answer, as the end of a sentence that starts with the value. -/
def Sides.flaw (sides : Sides) (target : ConstantInfo) (claim : Claim) (unknown value : Expr) : Option String := do
  if value.hasLooseBVars then return "uses a variable that the statement itself quantifies or defines"
  let whole := unfolded (sides.found.own[·]?) value
  if isLiteral whole then none
  if (unknownType? unknown).any (·.isProp) && !value.hasFVar then return "is neither True nor False"
  let definitions name := (sides.found.own[name]?).filter (!· matches .thmInfo _)
  let used := reach definitions value.getUsedConstants
  -- What the result declares for itself: the constructors of a type or a predicate can hold a copy too.
  let added := used.keys.filterMap fun name => (definitions name).filter fun _ => claim.pairs.all (·.2 != name)
  let terms := whole :: (added.filter (· matches .ctorInfo _)).map (unfolded (sides.found.own[·]?) ·.type)
  let copies (subject : Expr) : Bool :=
    let part := heart (unfolded (sides.asked.own[·]?) subject)
    !isLiteral part && terms.any fun term => (term.find? (if part.isFVar then (part == ·) else alike part)).isSome
  if ((withParameters target.type).flatMap (subjects sides.asked.env)).any copies then
    return "repeats the expression that is asked about"
  if let some hidden := added.find? (· matches .opaqueInfo _) then
    return s!"rests on the opaque {userName hidden.name}, which has no value to show"
  if let some describer := describers.find? used.contains then
    return s!"picks a value out by a property (with {describer}) and does not give it"
  let notions := target.type.getUsedConstants.toList.filter (sides.asked.own[·]?.any isNotion)
  guard (!notions.isEmpty && notions.all fun a => claim.pairs.any fun (x, y) => x == a && used.contains y)
  return s!"is given in terms of {", ".intercalate (notions.map (toString ∘ userName))}, which the question is about"
