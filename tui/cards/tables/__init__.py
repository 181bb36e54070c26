"""The cards about tables."""
