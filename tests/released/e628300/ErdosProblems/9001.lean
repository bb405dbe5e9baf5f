/-! # Erdős Problem 9001 -/

/-- No square is 49. -/
@[category research open, AMS 11]
theorem erdos_9001 (n : Nat) : n * n ≠ 49 := by sorry

/-- The square of 3 is not 49. -/
@[category research open, AMS 11]
theorem erdos_9001.variants.three : 3 * 3 ≠ 49 := by sorry

/-- No cube is 49. -/
@[category research open, AMS 11]
theorem erdos_9001.variants.cubes (n : Nat) : n * n * n ≠ 49 := by sorry
