theorem erdos_9001.variants.three : 3 * 3 ≠ 49 :=
  by intros; omega
