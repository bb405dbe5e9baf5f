/-
The checker's entry. `export JOB` writes modules out as text. `check JOB` replays two such texts and prints the
facts as JSON. `imported JOB` serves the local prover. These programs
keep to APIs that are stable across Lean versions.
-/
import Export
import Answers
import Imported
open Lean

structure Job where
  libraries : Array String
  imports : Array String
  /-- The two exports. The challenge itself is the last module of its own. -/
  challenge : String
  result : Option String
  target : String
  /-- For a second run that only prints: it loads the libraries' notation, which is slow, and checks no proof. -/
  readable : Bool
  deriving FromJson

structure Answer where
  value : String
  flaw : Option String
  deriving ToJson

structure Declared where
  name : String
  module : String
  proves : Bool
  disproves : Bool
  answers : List Answer
  standard : Bool
  axioms : List String
  deriving ToJson

structure Change where
  name : String
  isTarget : Bool
  asked : String
  found : String
  deriving ToJson

structure Facts where
  failure : Option String := none
  message : String := ""
  declared : Array Declared := #[]
  change : Option Change := none
  holes : List (String × Nat) := []
  statementHasHole : Bool := false
  deriving ToJson

def failed (kind message : String) : Json := toJson ({ failure := kind, message } : Facts)

/-- Lean labels each `sorry` apart, and a definition's helpers repeat its labels. -/
def countHoles (side : Side) : IO (List (String × Nat)) := do
  let labels ← IO.mkRef ({} : Std.HashSet (String × Expr))
  for (module, name) in side.declared do
    let some c := side.own[name]? | continue
    unless c.getUsedConstantsAsSet.contains ``sorryAx do continue
    let labelled ← IO.mkRef false
    for term in c.type :: (c.value? (allowOpaque := true)).toList do
      term.forEach fun e => do
        if e.isAppOfArity ``sorryAx 3 then
          labels.modify (·.insert (module, e.appArg!))
          labelled.set true
    unless ← labelled.get do labels.modify (·.insert (module, mkConst c.name))
  let count (counts : Std.HashMap String Nat) (label : String × Expr) := counts.insert label.1 (counts.getD label.1 0 + 1)
  return ((← labels.get).fold count {}).toList

/-- The definition under the statement that the result changed, or else the target's namesake. -/
def findChange (sides : Sides) (target : ConstantInfo) : Option (ConstantInfo × ConstantInfo) := do
  let byName : Constants := sides.found.own.fold (fun all name c => all.insert (userName name) c) {}
  let changed := (reach (sides.asked.own[·]?) target.type.getUsedConstants).keys.findSome? fun name => do
    guard (sides.asked.own.contains name && !(userName name).isInternalDetail)
    let namesake ← byName[userName name]?
    let .error (some (a, b)) := sides.run (sameConstant name namesake.name) | none
    return (← sides.asked.own[a]?, ← sides.found.env.find? b)
  changed <|> do
    let c ← byName[userName target.name]?
    guard (c.isUnsafe || (sides.claim target c).isNone)
    return (target, c)

/-- Prints in the libraries' notation only, because the result's own notation may be the disguise. -/
def printing (env : Environment) (own : Constants) (c : ConstantInfo) (print : MetaM String) (plainly : String)
    (explicit := false) : IO String := do
  let print : MetaM String := do
    for name in (reach (own[·]?) #[c.name]).keys do
      if let some used := own[name]? then
        unless env.contains name do addDecl (.axiomDecl { used.toConstantVal with isUnsafe := false })
    print
  let options := pp.explicit.set (debug.skipKernelTC.set {} true) explicit
  try
    return (← print.run'.toIO { fileName := "", fileMap := default, options } { env }).1
  catch _ =>
    return plainly

def display (env : Environment) (own : Constants) (c : ConstantInfo) (withValue explicit : Bool) : IO String :=
  let value := if withValue then c.value? else none
  let plainly := s!"{userName c.name} : {c.type}{(value.map (s!" := {·}")).getD ""}"
  printing env own c (plainly := plainly) (explicit := explicit) do
    let kind := if c.isUnsafe then "unsafe " else if c matches .opaqueInfo _ then "opaque " else ""
    let body ← value.mapM fun v => return s!" := {← Meta.ppExpr v}"
    return s!"{kind}{userName c.name} : {← Meta.ppExpr c.type}{body.getD ""}"

def describe (env : Environment) (sides : Sides) (isTarget : Bool) (a b : ConstantInfo) : IO Change := do
  let both explicit := do
    return (← display env sides.asked.own a (!isTarget) explicit, ← display env sides.found.own b (!isTarget) explicit)
  let plain ← both false
  let (asked, found) ← if plain.1 == plain.2 then both true else pure plain
  return { name := toString (userName a.name), isTarget, asked, found }

/-- An answer with the result's own abbreviations written out, so that a name cannot hide what it is. -/
def displayAnswer (env : Environment) (sides : Sides) (c : ConstantInfo) (claim : Claim) (value : Expr) :
    IO String := do
  if value.hasLooseBVars then return "as given"
  let own := sides.found.own
  let isAbbreviation (name : Name) := claim.pairs.all (·.2 != name) && !(userName name).isInternalDetail
    && !own.contains (.str name "_unsafe_rec")
  let value := unfolded (fun name => if isAbbreviation name then own[name]? else none) value
  if value.isSorry then return "sorry"
  if let some n := value.int? then return toString n
  if isTruthValue value then return toString value
  printing env own c (plainly := toString value) <| Meta.forallTelescope c.type fun parameters _ => do
    let named := value.replace fun | .fvar ⟨.num _ index⟩ => parameters[index]? | _ => none
    return toString (← Meta.ppExpr named)

def findTarget (asked : Side) (wanted : Name) : Option ConstantInfo := do
  let (top, _) ← asked.declared.back?
  let (_, name) ← asked.declared.find? fun (module, name) => module == top && userName name == wanted
  asked.env.find? name

/-- The kernel takes a theorem only if its type is a proposition. -/
def statesProposition (asked : Side) (c : ConstantInfo) : Bool :=
  let value := mkConst c.name (c.levelParams.map mkLevelParam)
  c matches .thmInfo _ || (asked.env.addDecl {} (.thmDecl { c.toConstantVal with name := `_quod.target, value })).toBool

def factsOf (libraries : Environment) (sides : Sides) (target : ConstantInfo) : IO Facts := do
  let found := sides.found
  let declared := found.declared.filterMap fun (module, name) =>
    if found.own.contains name then (found.env.find? name).map (module, ·) else none
  let axioms := axiomsUnder found.env (declared.map (·.2.name))
  -- A private axiom keeps its full name if its short one would pass for a library's.
  let axiomName name := toString (if libraries.contains (userName name) then name else userName name)
  let declared ← declared.filterMapM fun (module, c) => do
    let claim := sides.claim target c
    unless claim.isSome || c matches .thmInfo _ do return none
    let answers ← claim.toList.flatMapM fun claim => claim.answers.mapM fun (unknown, value) =>
      return { value := ← displayAnswer libraries sides c claim value, flaw := sides.flaw target claim unknown value }
    let under := axioms.getD c.name []
    return some {
      name := toString (userName c.name), module, answers
      proves := claim.any (·.proves), disproves := claim.any (!·.proves)
      standard := under.all isStandard, axioms := under.map axiomName }
  let change ← (findChange sides target).mapM fun (a, b) => describe libraries sides (a.name == target.name) a b
  let under := reach (sides.asked.own[·]?) target.type.getUsedConstants
  let terms := target.type :: under.keys.filterMap fun name => sides.asked.own[name]? >>= (·.value?)
  let statementHasHole := under.contains ``sorryAx && !terms.any hasUnknown
  return { declared, change, holes := ← countHoles found, statementHasHole }

unsafe def withChallenge (job : Job) (use : Environment → Side → ConstantInfo → IO Json) : IO Unit := do
  searchPathRef.set (job.libraries.toList.map (⟨·⟩))
  if job.readable then enableInitializersExecution
  let imports : Array Import := (#["Init"] ++ job.imports).map ({ module := ·.toName })
  let libraries ← importModules imports {} (loadExts := job.readable)
  let said ← match ← replay libraries.toKernelEnv job.challenge (checked := false) with
    | .error (.refused message) | .error (.stuck message) => pure (failed "stuck" message)
    | .ok asked =>
      match (findTarget asked job.target.toName).filter (statesProposition asked) with
      | none => pure (failed "no target" "")
      | some target => use libraries asked target
  IO.println said.compress

def examine (job : Job) (libraries : Environment) (asked : Side) (target : ConstantInfo) : IO Json := do
  match ← replay libraries.toKernelEnv (job.result.getD "") (checked := !job.readable) with
  | .error (.refused message) => return failed "refused" message
  | .error (.stuck message) => return failed "stuck" message
  | .ok found => toJson <$> factsOf libraries { asked, found } target

def readJob (α : Type) [FromJson α] (path : String) : IO α := do
  IO.ofExcept (Json.parse (← IO.FS.readFile path) >>= fromJson?)

unsafe def main : List String → IO Unit
  | ["export", job, path] => do exportModules (← readJob _ job) path
  | ["check", path] => do
    let job ← readJob Job path
    withChallenge job (examine job)
  | ["imported", path] => do
    withChallenge (← readJob Job path) fun libraries asked target =>
      return Json.mkObj [("imported", toJson (importedDefinitions libraries asked target))]
  | _ => throw (.userError "usage: export JOB FILE, check JOB or imported JOB")
