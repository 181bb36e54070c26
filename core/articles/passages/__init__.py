"""Copied passages, in two texts or in many."""
