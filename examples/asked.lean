theorem target (n : Nat) : n * n ≠ n + 6 := by sorry
