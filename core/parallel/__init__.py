"""Work on all cores."""
