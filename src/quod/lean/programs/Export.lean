/-
Writes compiled modules out as text, in the format that `Replay.lean` describes. A compiled file is raw memory
that the module's own code wrote, so this runs contained, in a process of its own, and nothing that it writes
is believed.
-/
import Lean
open Lean

structure Compiled where
  name : String
  olean : String
  deriving FromJson

namespace Exporting

structure State where
  out : IO.FS.Handle
  /-- The next free number in each of the reader's tables. -/
  next : Std.HashMap String Nat := {}
  names : Std.HashMap Name Nat := {}
  levels : Std.HashMap Level Nat := {}
  /-- These three are for one module, since a name can mean another constant in the next. -/
  terms : Std.HashMap ExprStructEq Nat := {}
  scope : Name → Option Nat := fun _ => none
  written : Std.HashSet Name := {}

abbrev M := StateRefT State IO

def write (kind : String) (fields : Array Json) : M Unit := do
  (← get).out.putStrLn (Json.arr (#[Json.str kind] ++ fields)).compress

def entry (table kind : String) (fields : Array Json) : M Nat := do
  write kind fields
  let number := (← get).next.getD table 0
  modify fun s => { s with next := s.next.insert table (number + 1) }
  return number

def name (n : Name) : M Nat := do
  if let some known := (← get).names[n]? then return known
  let number ← match n with
    | .anonymous => entry "name" "root" #[]
    | .str parent text => entry "name" "str" #[← name parent, text]
    | .num parent index => entry "name" "num" #[← name parent, index]
  modify fun s => { s with names := s.names.insert n number }
  return number

def constant (n : Name) : M Nat := do
  match (← get).scope n with
  | some own => return own
  | none => name n

def level (u : Level) : M Nat := do
  if let some known := (← get).levels[u]? then return known
  let number ← match u with
    | .zero => entry "level" "zero" #[]
    | .succ v => entry "level" "succ" #[← level v]
    | .max v w => entry "level" "max" #[← level v, ← level w]
    | .imax v w => entry "level" "imax" #[← level v, ← level w]
    | .param n => entry "level" "param" #[← name n]
    | .mvar _ => throw (.userError "a declaration holds a universe metavariable")
  modify fun s => { s with levels := s.levels.insert u number }
  return number

def binder : BinderInfo → Nat
  | .default => 0 | .implicit => 1 | .strictImplicit => 2 | .instImplicit => 3

partial def term (e : Expr) : M Nat := do
  if let some known := (← get).terms[ExprStructEq.mk e]? then return known
  let number ← match e with
    | .mdata _ inner => term inner
    | .bvar index => entry "term" "var" #[index]
    | .sort u => entry "term" "sort" #[← level u]
    | .const n us => entry "term" "const" #[← constant n, toJson (← us.mapM level)]
    | .app f x => entry "term" "app" #[← term f, ← term x]
    | .lam n type body info => entry "term" "fun" #[← name n, ← term type, ← term body, binder info]
    | .forallE n type body info => entry "term" "forall" #[← name n, ← term type, ← term body, binder info]
    | .letE n type value body _ => entry "term" "let" #[← name n, ← term type, ← term value, ← term body]
    | .lit (.natVal n) => entry "term" "nat" #[n]
    | .lit (.strVal text) => entry "term" "string" #[text]
    | .proj type index inner => entry "term" "proj" #[← constant type, index, ← term inner]
    | .fvar _ | .mvar _ => throw (.userError "a declaration holds a free variable or a metavariable")
  modify fun s => { s with terms := s.terms.insert ⟨e⟩ number }
  return number

def signature (c : ConstantVal) : M (Array Json) :=
  return #[← constant c.name, toJson (← c.levelParams.mapM name), ← term c.type]

/--
Older versions of Lean have the kernel run the compiled code behind `native_decide`. Each such step becomes an
axiom, as it is in newer versions, so that the rest of the proof is still checked.
-/
def valueOf (c : ConstantVal) (value : Expr) : M Json := do
  let isNative (e : Expr) := e.isAppOfArity `Lean.ofReduceBool 3 && !e.hasLooseBVars
  let mut value := value
  repeat
    let some step := value.find? isNative | break
    let name := c.name ++ .str `_native.native_decide s!"ax_{(← get).next.getD "term" 0}"
    let type := mkApp3 (mkConst ``Eq [.succ .zero]) (mkConst ``Bool) (step.getArg! 0) (step.getArg! 1)
    write "axiom" (← signature { c with name, type })
    let assumed := mkConst name (c.levelParams.map mkLevelParam)
    value := value.replace fun e => if e == step then some assumed else none
    discard (term assumed)
  return ← term value

/-- Writes a constant after those of its module that it uses. A block of inductive types goes as one. -/
partial def declare (own : Std.HashMap Name ConstantInfo) (n : Name) : M Unit := do
  let some c := own[n]? | return
  if (← get).written.contains n then return
  modify fun s => { s with written := s.written.insert n }
  let declareUsedBy (e : Expr) := e.getUsedConstants.forM (declare own)
  let value := c.value? (allowOpaque := true)
  if c.isUnsafe || c.isPartial then
    return ← write "unsafe" ((← signature c.toConstantVal).push (← term (value.getD c.type)))
  match c with
  | .ctorInfo v => declare own v.induct
  | .recInfo v => v.all.forM (declare own)
  | .quotInfo _ => write "axiom" (← signature c.toConstantVal)
  | .inductInfo v =>
    modify fun s => { s with written := s.written.insertMany v.all }
    let block := v.all.filterMap fun (member : Name) => match own[member]? with
      | some (.inductInfo type) => some (type, type.ctors.filterMap (own[·]?))
      | _ => none
    for (type, constructors) in block do
      (type.type :: constructors.map (·.type)).forM declareUsedBy
    let types ← block.mapM fun (type, constructors) => do
      let constructors ← constructors.mapM fun k => return Json.arr #[← constant k.name, ← term k.type]
      return Json.arr #[← constant type.name, ← term type.type, toJson constructors]
    write "inductive" #[toJson (← v.levelParams.mapM name), v.numParams, toJson types]
  | _ =>
    (c.type :: value.toList).forM declareUsedBy
    let fields := (← signature c.toConstantVal) ++ (← value.toArray.mapM (valueOf c.toConstantVal))
    match c with
    | .thmInfo _ => write "theorem" fields
    | .opaqueInfo _ => write "opaque" fields
    | .defnInfo { hints := .regular height, .. } => write "def" (fields.push height.toNat)
    | .defnInfo { hints, .. } => write "def" (fields.push (if hints matches .abbrev then "abbrev" else "opaque"))
    | _ => write "axiom" fields

/-- A `module` file has three parts, and only the last holds the proofs. -/
def readModule (olean : String) : IO ModuleData := do
  let parts : Array System.FilePath := #[olean, olean ++ ".server", olean ++ ".private"]
  let some (data, _) := (← readModuleDataParts (← parts.filterM (·.pathExists))).back?
    | throw (.userError s!"there is no compiled module at {olean}")
  return data

/-- The modules that one stands on, and those among them that it shows to its importers. Each includes itself. -/
structure Reach where
  below : NameSet
  shown : NameSet

def union (sets : Array NameSet) (start : Name) : NameSet :=
  sets.foldl (fun all set => set.toList.foldl (·.insert ·) all) (NameSet.empty.insert start)

def modules (compiled : Array Compiled) : M Unit := do
  let mut reaches : Std.HashMap Name Reach := {}
  -- Two modules may each have a constant of one name, if neither shows it to the other. The latest is first.
  let mut owners : Std.HashMap Name (List (Name × Nat)) := {}
  for one in compiled do
    let (module, data) := (one.name.toName, ← readModule one.olean)
    modify fun s => { s with terms := {}, written := {}, scope := fun _ => none }
    write "module" #[one.name]
    let imports := data.imports.filterMap fun i => reaches[i.module]?.map (i, ·)
    let below := union (imports.map (·.2.below)) module
    let visible := union (imports.map fun (i, reach) => if i.importAll then reach.below else reach.shown) module
    let shown := union (imports.filterMap fun (i, reach) => if i.isExported then reach.shown else none) module
    reaches := reaches.insert module { below, shown }
    let (recursors, others) := data.constants.partition (· matches .recInfo _)
    for c in others do
      owners := owners.insert c.name ((module, ← entry "name" "own" #[← name c.name]) :: owners.getD c.name [])
    for c in recursors do
      -- The kernel names a recursor after its type, whatever that ends up being called.
      let .str type last := c.name | continue
      let some ((_, number) :: _) := owners[type]? | continue
      owners := owners.insert c.name ((module, ← entry "name" "str" #[number, last]) :: owners.getD c.name [])
    let known := owners
    let among (set : NameSet) (n : Name) := ((known.getD n []).find? (set.contains ·.1)).map (·.2)
    modify fun s => { s with scope := fun n => among visible n <|> among below n }
    let own := data.constants.foldl (fun all c => all.insert c.name c) {}
    data.constants.forM (declare own ·.name)

end Exporting

def exportModules (compiled : Array Compiled) (path : String) : IO Unit := do
  let out ← IO.FS.Handle.mk path .write
  (Exporting.modules compiled).run' { out }
  out.flush
