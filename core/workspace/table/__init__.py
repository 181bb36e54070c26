"""A table with its options and corrections."""
