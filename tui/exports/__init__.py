"""Results as csv and html files."""
