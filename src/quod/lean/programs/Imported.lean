/- Lists the imported definitions that the local prover should look inside. No verdict rests on this. -/
import Check
open Lean

structure Imported where
  name : String
  /-- It makes a proposition, and nobody has said how to decide it. -/
  isPredicate : Bool
  isLibrary : Bool
  deriving ToJson

/-- The predicate that a constant decides, if it is such an instance. -/
def decided? (c : ConstantInfo) : Option Name := do
  let conclusion := c.type.getForallBody
  guard ([``Decidable, ``DecidablePred, ``DecidableRel].any conclusion.isAppOf && conclusion.isApp)
  let rec inside : Expr → Expr
    | .lam _ _ body _ => inside body
    | e => e
  (inside conclusion.appArg!).getAppFn.constName?

def importedDefinitions (libraries : Environment) (asked : Side) (target : ConstantInfo) : List Imported :=
  let decidable : NameSet := asked.env.constants.fold (init := {}) fun all _ c => (decided? c).elim all all.insert
  let isPredicate (c : ConstantInfo) := c.type.getForallBody.isProp && !decidable.contains c.name
  let isCore (name : Name) := (libraries.getModuleIdxFor? name).any fun index =>
    [`Init, `Std, `Lean].contains libraries.header.moduleNames[index.toNat]!.getRoot
  let find (name : Name) := (asked.env.find? name).filter fun c =>
    c matches .defnInfo _ && (asked.own.contains name || (isPredicate c && !isCore name))
  let top := asked.declared.back?.map (·.1)
  (reach find target.type.getUsedConstants).keys.filterMap fun name => do
    let c ← find name
    guard (!name.isInternalDetail && !asked.declared.any fun (module, n) => n == name && some module == top)
    guard (decided? c).isNone
    return { name := toString name, isPredicate := isPredicate c, isLibrary := !asked.own.contains name }
