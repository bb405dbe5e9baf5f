theorem target (n : Nat) (h : n < 3) : n * n ≠ n + 6 := by
  revert n
  decide
