"""The what-if screen and its widgets."""
