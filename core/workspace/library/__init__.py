"""A corpus with its options, cache and corrections."""
