/-
The local prover's search for small witnesses and counterexamples. `prover.py` puts this text above the
challenge. Instance resolution follows the shape of a statement, so no metaprogram is needed. What it finds is
proof text, which is only a proposal: it is compiled and audited like any result.
-/
namespace QuodSearch

/-- The values to try for a variable, smallest first, each with its Lean text. -/
class Sample (α : Type) where
  upTo : Nat → List (α × String)

instance : Sample Nat := ⟨fun size => (List.range (size + 1)).map fun n => (n, toString n)⟩
instance : Sample Bool := ⟨fun _ => [(false, "false"), (true, "true")]⟩
instance : Sample Int :=
  ⟨fun size => (0, "0") :: (List.range size).flatMap fun (n : Nat) =>
    [((n : Int) + 1, s!"{n + 1}"), (-(n : Int) - 1, s!"-{n + 1}")]⟩
instance : Sample Rat :=
  ⟨fun size => (Sample.upTo (α := Int) size).flatMap fun (n, text) =>
    ((n : Rat), text) :: [2, 3].filterMap fun (d : Nat) => if n % d == 0 then none else some (mkRat n d, s!"{n}/{d}")⟩
instance {n : Nat} : Sample (Fin n) :=
  ⟨fun size => (List.range (min n (size + 1))).filterMap fun i =>
    if h : i < n then some (⟨i, h⟩, toString i) else none⟩
instance {α β : Type} [Sample α] [Sample β] : Sample (α × β) :=
  ⟨fun size => (Sample.upTo (min size 30)).flatMap fun (a, s) =>
    (Sample.upTo (min size 30)).map fun (b, t) => ((a, b), s!"({s}, {t})")⟩
instance {α : Type} [Sample α] : Sample (Option α) :=
  ⟨fun size => (none, "none") :: (Sample.upTo size).map fun (a, s) => (some a, s!"some ({s})")⟩

def listsOf {α : Type} (items : List (α × String)) : Nat → List (List (α × String))
  | 0 => [[]]
  | length + 1 => items.flatMap fun item => (listsOf items length).map (item :: ·)

instance {α : Type} [Sample α] : Sample (List α) :=
  ⟨fun size => (List.range (if size ≤ 3 then 3 else 4)).flatMap fun length =>
    (listsOf ((Sample.upTo size).take (if size ≤ 12 then 4 else 8)) length).map fun items =>
      (items.map (·.1), "[" ++ ", ".intercalate (items.map (·.2)) ++ "]")⟩

structure Evidence where
  proof : String := "(by decide +kernel)"
  /-- One for each binder passed on the way down, and empty for a hypothesis. -/
  values : List String := []

/-- The leading quantifiers range up to `size`, and those within the statement up to `inner`. -/
structure Box where
  size : Nat
  inner : Nat
  fuel : IO.Ref Nat

abbrev Hunt := ReaderT Box (OptionT IO) Evidence

def within (hunt : Hunt) : Hunt := fun box => hunt { box with size := box.inner }

/-- Counts steps, not seconds, so that a busy machine finds the same things. -/
def step (hunt : Unit → Hunt) : Hunt := fun box => do
  if (← box.fuel.modifyGet fun left => (left, left - 1)) == 0 then
    OptionT.lift (throw (IO.userError "out of fuel"))
  hunt () box

def firstOf {α : Type} (items : Nat → List (α × String)) (hunt : α → String → Hunt) : Hunt := fun box => OptionT.mk do
  for (item, text) in items box.size do
    if let some evidence ← (step (fun _ => hunt item text) box).run then return some evidence
  return none

class Decide (p : Prop) where
  possible : Bool
  holds : Unit → Bool

instance (priority := low) {p : Prop} : Decide p := ⟨false, fun _ => false⟩
-- Behind `Unit`, because Lean would otherwise run every decision, needed or not.
set_option checkBinderAnnotations false in
instance {p : Prop} [d : Unit → Decidable p] : Decide p := ⟨true, fun _ => @decide p (d ())⟩

def decided (p : Prop) [d : Decide p] (wanted : Bool) : Hunt :=
  step fun _ => if d.possible && d.holds () == wanted then pure {} else failure

/-- Checks a bounded quantifier case by case, where the kernel can be expected to do the same. -/
def everyBelow (possible : Bool) (bound : Nat) (hunt : Nat → Hunt) : Hunt := do
  guard (possible && bound ≤ 3000)
  for n in [0:bound] do discard (step fun _ => within (hunt n))
  return {}

def below (bound size : Nat) : List (Nat × String) := if bound == 0 then [] else Sample.upTo (min size (bound - 1))

class Search (p : Prop) where
  prove : Unit → Hunt
  refute : Unit → Hunt

def prove (p : Prop) [s : Search p] : Hunt := fun box => s.prove () box
def refute (p : Prop) [s : Search p] : Hunt := fun box => s.refute () box

def Evidence.wrap (e : Evidence) (before after : String) (values : List String := []) : Evidence :=
  { proof := s!"({before}{e.proof}{after})", values := values ++ e.values }

def instantiated (text : String) (e : Evidence) := e.wrap s!"fun h => absurd (@h ({text})) " "" [text]
def witnessed (text : String) (e : Evidence) := e.wrap s!"Exists.intro ({text}) " "" [text]

instance (priority := 10) {p : Prop} [Decide p] : Search p := ⟨fun _ => decided p true, fun _ => decided p false⟩

section
variable {p q : Prop} [Search p] [Search q]

instance (priority := 400) : Search (p → q) where
  prove _ := (return (← within (refute p)).wrap "fun h => absurd h " "")
    <|> (return (← prove q).wrap "fun _ => " "")
  refute _ := do
    let given ← within (prove p)
    return (← refute q).wrap s!"fun h => absurd (@h {given.proof}) " "" [""]

instance (priority := 600) : Search (¬p) where
  prove _ := refute p
  refute _ := return (← prove p).wrap "fun h => h " ""

instance (priority := 600) : Search (p ∧ q) where
  prove _ := within do return { proof := s!"(And.intro {(← prove p).proof} {(← prove q).proof})" }
  refute _ := within <| (return (← refute p).wrap "fun h => absurd (And.left h) " "")
    <|> (return (← refute q).wrap "fun h => absurd (And.right h) " "")

instance (priority := 600) : Search (p ∨ q) where
  prove _ := within <| (return (← prove p).wrap "Or.inl " "") <|> (return (← prove q).wrap "Or.inr " "")
  refute _ := within do return { proof := s!"(not_or_intro {(← refute p).proof} {(← refute q).proof})" }

instance (priority := 600) : Search (p ↔ q) where
  prove _ := within <| (do return { proof := s!"(iff_of_true {(← prove p).proof} {(← prove q).proof})" })
    <|> (do return { proof := s!"(iff_of_false {(← refute p).proof} {(← refute q).proof})" })
  refute _ := within <|
    (do return { proof := s!"(fun h => absurd (Iff.mp h {(← prove p).proof}) {(← refute q).proof})" })
    <|> (do return { proof := s!"(fun h => absurd (Iff.mpr h {(← prove q).proof}) {(← refute p).proof})" })
end

section
variable {α : Type} [Sample α] {p : α → Prop} [∀ x, Search (p x)]

instance (priority := 300) [Decide (∀ x, p x)] : Search (∀ x, p x) where
  prove _ := decided (∀ x, p x) true
  refute _ := firstOf Sample.upTo (fun x text => instantiated text <$> refute (p x))
    <|> decided (∀ x, p x) false

instance (priority := 300) [Decide (∃ x, p x)] : Search (∃ x, p x) where
  prove _ := firstOf Sample.upTo (fun x text => witnessed text <$> prove (p x)) <|> decided (∃ x, p x) true
  refute _ := decided (∃ x, p x) false
end

instance (priority := 300) {p : Prop → Prop} [Search (p False)] [Search (p True)] : Search (∀ x, p x) where
  prove _ := failure
  refute _ := instantiated "False" <$> refute (p False) <|> instantiated "True" <$> refute (p True)

-- A bound may be huge, so these never run Lean's own decision procedure.
section
variable {k : Nat} {p : Nat → Prop} [∀ n, Search (p n)]

@[reducible] def forAllBelow (bound : Nat) (possible : Bool) (claim : Prop) : Search claim where
  prove _ := everyBelow possible bound fun n => prove (p n)
  refute _ := firstOf (below bound) fun n text =>
    return (← refute (p n)).wrap s!"fun h => absurd (@h {text} (by decide +kernel)) " "" [text, ""]

@[reducible] def existsBelow (bound : Nat) (possible : Bool) (claim : Prop) : Search claim where
  prove _ := firstOf (below bound) fun n text =>
    return witnessed text ((← prove (p n)).wrap "And.intro (by decide +kernel) " "")
  refute _ := everyBelow possible bound fun n => refute (p n)

instance (priority := 500) [d : Decide (∀ n, n < k → p n)] : Search (∀ n, n < k → p n) :=
  forAllBelow (p := p) k d.possible _
instance (priority := 500) [d : Decide (∀ n, n ≤ k → p n)] : Search (∀ n, n ≤ k → p n) :=
  forAllBelow (p := p) (k + 1) d.possible _
instance (priority := 500) [d : Decide (∃ n, n < k ∧ p n)] : Search (∃ n, n < k ∧ p n) :=
  existsBelow (p := p) k d.possible _
instance (priority := 500) [d : Decide (∃ n, n ≤ k ∧ p n)] : Search (∃ n, n ≤ k ∧ p n) :=
  existsBelow (p := p) (k + 1) d.possible _
end

/-- Prints "proved" or "disproved", the proof, and the values, on a line each. -/
def run (p : Prop) [Search p] : IO Unit := do
  for (size, inner) in [(3, 3), (12, 12), (6, 1000), (60, 60), (1000, 60)] do
    for (verdict, hunt) in [("disproved", refute p), ("proved", prove p)] do
      let found ← try (hunt { size, inner, fuel := ← IO.mkRef 100000 }).run catch _ => pure none
      if let some evidence := found then
        IO.println ("\n".intercalate (verdict :: evidence.proof :: evidence.values))
        return

end QuodSearch
