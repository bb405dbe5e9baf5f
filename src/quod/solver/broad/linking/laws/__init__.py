"""Laws that tie several measures together, and put what follows from them among the others."""
