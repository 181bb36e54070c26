"""Self-contained html pages."""
