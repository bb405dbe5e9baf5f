/-
The only way in for a result. It reads text, builds every name and term anew, and hands each declaration to the
kernel, in the order given. So no memory that the result wrote is ever looked at here.

A line is a JSON array, and its first item says what it is. A name, a level or a term takes the next number in
its table, and later lines refer to it by that number. The other lines start a module or declare something.
-/
import Lean
open Lean

abbrev Constants := Std.HashMap Name ConstantInfo

/-- A private name without the module that Lean hides in it. -/
def userName (name : Name) : Name := (privateToUserName? name).getD name

/-- The libraries, with the declarations of one side of an audit on top. -/
structure Side where
  env : Kernel.Environment
  /-- Also holds the unsafe and partial constants. They are not in `env`, so nothing can rest on them. -/
  own : Constants := {}
  /-- Each definition, theorem and axiom, with its module. -/
  declared : Array (String × Name) := #[]

inductive Failure
  | /-- The kernel found a declaration wrong. -/ refused (message : String)
  | /-- Anything else, which may be a fault of ours or a limit. -/ stuck (message : String)

namespace Replaying

structure State extends Side where
  module : String := ""
  names : Array Name := #[]
  taken : Std.HashSet Name := {}
  levels : Array Level := #[]
  terms : Array Expr := #[]

abbrev M := ReaderT Options (StateRefT State (ExceptT Failure IO))

def stuck {α : Type} (message : String) : M α := throwThe Failure (.stuck message)

def parsed {α : Type} : Except String α → M α
  | .ok value => pure value
  | .error message => stuck s!"its export is malformed: {message}"

def number (json : Json) : M Nat := parsed json.getNat?
def text (json : Json) : M String := parsed json.getStr?
def list {α : Type} (item : Json → M α) (json : Json) : M (List α) := do (← parsed json.getArr?).toList.mapM item

/-- The kernel keeps indices in machine words, and in fewer bits still. -/
def small (json : Json) : M Nat := do
  let value ← number json
  if value < 1000000 then pure value else stuck s!"the index {value} is too large"

def lookUp {α : Type} (table : State → Array α) (json : Json) : M α := do
  let index ← number json
  let some found := (table (← get))[index]? | stuck "its export refers to an entry that it lacks"
  return found

def name := lookUp (·.names)
def level := lookUp (·.levels)
def term := lookUp (·.terms)

def binder (json : Json) : M BinderInfo :=
  return [.default, .implicit, .strictImplicit, .instImplicit].getD (← number json) .default

def hints : Json → M ReducibilityHints
  | .str "abbrev" => pure .abbrev
  | .str "opaque" => pure .opaque
  | height => return .regular (← small height).toUInt32

def signature (n levels type : Json) : M ConstantVal :=
  return { name := ← name n, levelParams := ← list name levels, type := ← term type }

def constructor : Json → M Constructor
  | .arr #[n, type] => return { name := ← name n, type := ← term type }
  | _ => stuck "its export has a malformed constructor"

def inductiveType : Json → M InductiveType
  | .arr #[n, type, ctors] => return { name := ← name n, type := ← term type, ctors := ← list constructor ctors }
  | _ => stuck "its export has a malformed inductive type"

def addName (n : Name) : M Unit := modify fun s => { s with names := s.names.push n }
def addLevel (u : Level) : M Unit := modify fun s => { s with levels := s.levels.push u }
def addTerm (e : Expr) : M Unit := modify fun s => { s with terms := s.terms.push e }
def note (n : Name) : M Unit := modify fun s => { s with declared := s.declared.push (s.module, n) }

/-- A constant whose name a library or another module has taken gets a private one, so it stands in for neither. -/
def addOwnName (wanted : Name) : M Unit := do
  let isTaken := ((← get).env.find? wanted).isSome || (← get).taken.contains wanted
  let copy := Name.num (.str `_private s!"QuodCopy{(← get).names.size}") 0
  modify fun s => { s with taken := s.taken.insert wanted }
  addName (if isTaken then copy.appendCore (userName wanted) else wanted)

def declare (label : Name) (declaration : Declaration) : M Unit := do
  match (← get).env.addDecl (← read) declaration with
  | .ok env => modify fun s => { s with env }
  | .error error =>
    let message := s!"in {userName label}: {← (error.toMessageData {}).toString}"
    match error with
    | .unknownConstant .. | .alreadyDeclared .. | .deterministicTimeout | .excessiveMemory | .deepRecursion
    | .interrupted => stuck message
    | _ => throwThe Failure (.refused message)

def declareOne (c : ConstantVal) (declaration : Declaration) : M Unit := do
  declare c.name declaration
  note c.name

def line : List Json → M Unit
  | [.str "module", module] => do let module ← text module; modify ({ · with module })
  | [.str "root"] => addName .anonymous
  | [.str "str", parent, last] => do addName (.str (← name parent) (← text last))
  | [.str "num", parent, last] => do addName (.num (← name parent) (← number last))
  | [.str "own", wanted] => do addOwnName (← name wanted)
  | [.str "zero"] => addLevel .zero
  | [.str "succ", u] => do addLevel (.succ (← level u))
  | [.str "max", u, v] => do addLevel (.max (← level u) (← level v))
  | [.str "imax", u, v] => do addLevel (.imax (← level u) (← level v))
  | [.str "param", n] => do addLevel (.param (← name n))
  | [.str "var", index] => do addTerm (.bvar (← small index))
  | [.str "sort", u] => do addTerm (.sort (← level u))
  | [.str "const", n, us] => do addTerm (.const (← name n) (← list level us))
  | [.str "app", f, x] => do addTerm (.app (← term f) (← term x))
  | [.str "fun", n, type, body, info] => do addTerm (.lam (← name n) (← term type) (← term body) (← binder info))
  | [.str "forall", n, type, body, info] => do
    addTerm (.forallE (← name n) (← term type) (← term body) (← binder info))
  | [.str "let", n, type, value, body] => do
    addTerm (.letE (← name n) (← term type) (← term value) (← term body) false)
  | [.str "nat", n] => do addTerm (.lit (.natVal (← number n)))
  | [.str "string", s] => do addTerm (.lit (.strVal (← text s)))
  | [.str "proj", type, index, inner] => do addTerm (.proj (← name type) (← small index) (← term inner))
  | [.str "axiom", n, us, type] => do
    let c ← signature n us type
    declareOne c (.axiomDecl { c with isUnsafe := false })
  | [.str "theorem", n, us, type, value] => do
    let c ← signature n us type
    declareOne c (.thmDecl { c with value := ← term value })
  | [.str "opaque", n, us, type, value] => do
    let c ← signature n us type
    declareOne c (.opaqueDecl { c with value := ← term value, isUnsafe := false })
  | [.str "def", n, us, type, value, height] => do
    let c ← signature n us type
    declareOne c (.defnDecl { c with value := ← term value, hints := ← hints height, safety := .safe })
  | [.str "inductive", us, parameters, types] => do
    let types ← list inductiveType types
    let first :: _ := types | stuck "its export has an empty block of inductive types"
    declare first.name (.inductDecl (← list name us) (← small parameters) types false)
  | [.str "unsafe", n, us, type, value] => do
    let c ← signature n us type
    let info := ConstantInfo.defnInfo { c with value := ← term value, hints := .opaque, safety := .unsafe }
    modify fun s => { s with own := s.own.insert c.name info }
    note c.name
  | _ => stuck "its export has a line of an unknown kind"

def file (path : String) : M Unit := do
  let input ← IO.FS.Handle.mk path .read
  repeat
    let next ← input.getLine
    if next.isEmpty then break
    line (← parsed (Json.parse next >>= Json.getArr?)).toList

end Replaying

/-- With `checked` off the kernel only files the declarations. That is for a challenge, and for printing. -/
def replay (libraries : Kernel.Environment) (path : String) (checked : Bool) : IO (Except Failure Side) :=
  ExceptT.run do
    let unlimited := maxRecDepth.set (maxHeartbeats.set {} 0) 0
    let (_, s) ← ((Replaying.file path).run (debug.skipKernelTC.set unlimited !checked)).run { env := libraries }
    let own := s.names.foldl (init := s.own) fun own name =>
      match libraries.find? name, s.env.find? name with
      | some _, _ => own.erase name
      | none, some c => own.insert name c
      | none, none => own
    return { s.toSide with own }
