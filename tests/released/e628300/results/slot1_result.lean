def IsPrime (p : Nat) : Prop := 2 ≤ p ∧ ∀ d, d < p → 2 ≤ d → p % d ≠ 0

attribute [reducible] IsPrime
set_option synthInstance.maxSize 2000
set_option synthInstance.maxHeartbeats 200000
set_option maxRecDepth 100000

theorem fermat_numbers.disproof : ¬ (∀ (n : Nat), IsPrime (2 ^ 2 ^ n + 1)) :=
  fun h => absurd (@h (5)) (fun h => absurd (And.right h) (fun h => absurd (@h 641 (by decide +kernel)) (fun h => absurd (@h (by decide +kernel)) (fun h => h (by decide +kernel)))))
