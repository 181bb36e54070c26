"""Text becomes a number: numerals, units and words for a missing value. Nothing here loads NumPy."""
