"""How the answer changes with the case."""
