/- Runs the checks of `Check.lean` on one job, given as JSON in a file, and prints the facts as JSON. -/
import Check
open Lean

structure Compiled where
  name : String
  olean : String
  deriving FromJson

structure Job where
  libraries : Array String
  /-- The challenge's own modules, the challenge itself last. -/
  challenge : Array Compiled
  target : String
  result : Array Compiled
  /-- Whether to load the libraries' notation. That is slow, and only makes a change easier to read. -/
  readable : Bool
  deriving FromJson

structure Declared where
  name : String
  module : String
  proves : Bool
  disproves : Bool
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
  holes : Array (String × Nat) := #[]
  statementHasHole : Bool := false
  deriving ToJson

/-- Lean labels each `sorry` apart, and a definition's helpers repeat its labels. -/
def countHoles (data : ModuleData) : IO Nat := do
  let labels ← IO.mkRef ({} : Std.HashSet Expr)
  for c in data.constants do
    unless c.getUsedConstantsAsSet.contains ``sorryAx do continue
    let labelled ← IO.mkRef false
    for term in c.type :: (c.value? (allowOpaque := true)).toList do
      term.forEach fun e => do
        if e.isAppOfArity ``sorryAx 3 then
          labels.modify (·.insert e.appArg!)
          labelled.set true
    unless ← labelled.get do labels.modify (·.insert (mkConst c.name))
  return (← labels.get).size

/-- The definition under the statement that the result changed, or else the target's namesake. -/
def findChange (sides : Sides) (target : ConstantInfo) (result : Constants) :
    Option (ConstantInfo × ConstantInfo) := do
  let byName : Constants := result.fold (fun all name c => all.insert (userName name) c) {}
  let changed := (reach (sides.asked[·]?) target.type.getUsedConstants).keys.findSome? fun name => do
    guard (sides.asked.contains name && !(userName name).isInternalDetail)
    let namesake ← byName[userName name]?
    let .error (some (a, b)) := sides.run (sameConstant name namesake.name) | none
    return (← sides.asked[a]?, ← sides.found.find? b)
  changed <|> do
    let c ← byName[userName target.name]?
    guard (c.isUnsafe || c.isPartial || !(sides.proves target c || sides.disproves target c))
    return (target, c)

/-- Prints in the libraries' notation only, because the result's own notation may be the disguise. -/
def display (env : Environment) (own : Constants) (c : ConstantInfo) (withValue explicit : Bool) : IO String := do
  let value := if withValue then c.value? else none
  let print : MetaM String := do
    for name in (reach (own[·]?) #[c.name]).keys do
      if let some used := own[name]? then
        unless env.contains name do addDecl (.axiomDecl { used.toConstantVal with isUnsafe := false })
    let kind := if c.isUnsafe then "unsafe " else if c matches .opaqueInfo _ then "opaque " else ""
    let body ← value.mapM fun v => return s!" := {← Meta.ppExpr v}"
    return s!"{kind}{userName c.name} : {← Meta.ppExpr c.type}{body.getD ""}"
  let options := Options.empty.setBool `debug.skipKernelTC true |>.setBool `pp.explicit explicit
  try
    return (← print.run'.toIO { fileName := "", fileMap := default, options } { env }).1
  catch _ =>
    return s!"{userName c.name} : {c.type}{(value.map (s!" := {·}")).getD ""}"

def describe (env : Environment) (asked result : Constants) (isTarget : Bool) (a b : ConstantInfo) :
    IO Change := do
  let both explicit := do
    return (← display env asked a (!isTarget) explicit, ← display env result b (!isTarget) explicit)
  let plain ← both false
  let (asked, found) ← if plain.1 == plain.2 then both true else pure plain
  return { name := toString (userName a.name), isTarget, asked, found }

unsafe def examine (job : Job) : IO Facts := do
  searchPathRef.set (job.libraries.toList.map (⟨·⟩))
  let challenge ← job.challenge.mapM (readModule ·.olean)
  let isTarget (c : ConstantInfo) := c matches .thmInfo _ && userName c.name == job.target.toName
  let some target := challenge.back?.bind (·.constants.find? isTarget)
    | return { failure := "target" }
  let modules ← try job.result.mapM (readModule ·.olean)
    catch error => return { failure := "replay", message := toString error }
  let librariesOf (own : Array Compiled) (data : Array ModuleData) :=
    (data.flatMap (·.imports)).map (·.module) |>.filter fun name => own.all (·.name.toName != name)
  let imports := #[`Init] ++ librariesOf job.challenge challenge ++ librariesOf job.result modules
  let imports : Array Import := imports.map ({ module := · })
  if job.readable then enableInitializersExecution
  let libraries ← importModules imports {} (loadExts := job.readable)
  let result := constantsOf modules
  let env ← try replayAll libraries result
    catch error => return { failure := "replay", message := toString error }
  let sides : Sides := { asked := constantsOf challenge, found := env }
  let axioms := axiomsUnder env (result.keysArray.filter (env.find? · |>.isSome))
  -- A private axiom keeps its full name if its short one would pass for a library's.
  let axiomName name := toString <|
    if result[name]?.any runsCompiledCode then `Lean.ofReduceBool
    else if libraries.contains (userName name) then name else userName name
  let mut facts : Facts := {}
  for compiled in job.result, data in modules do
    facts := { facts with holes := facts.holes.push (compiled.name, ← countHoles data) }
    for unchecked in data.constants do
      let some c := env.find? unchecked.name | continue
      if c.isUnsafe || c.isPartial then continue
      let (proves, disproves) := (sides.proves target c, sides.disproves target c)
      if proves || disproves || unchecked matches .thmInfo _ then
        let under := axioms.getD c.name []
        let declared := {
          name := toString (userName c.name), module := compiled.name, proves, disproves
          standard := under.all isStandard, axioms := under.map axiomName }
        facts := { facts with declared := facts.declared.push declared }
  let change ← (findChange sides target result).mapM fun (a, b) =>
    describe libraries sides.asked result (a.name == target.name) a b
  let statementHasHole := (reach (sides.asked[·]?) target.type.getUsedConstants).contains ``sorryAx
  return { facts with change, statementHasHole }

unsafe def main (arguments : List String) : IO Unit := do
  let job ← IO.ofExcept (Json.parse (← IO.FS.readFile arguments.head!) >>= fromJson?)
  IO.println (toJson (← examine job)).compress
