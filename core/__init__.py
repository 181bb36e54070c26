"""Jinlin's logic: typed results and typed errors, with no user interface and no sentences."""
