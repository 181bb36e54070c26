"""Columns, metric, neighbours and vote; tuning; what-if."""
