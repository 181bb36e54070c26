"""Texts become word counts, and counts become weighted vectors."""
