"""The side-by-side screen and its widgets."""
