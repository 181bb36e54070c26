"""Opens a table or a library with its description, cache and corrections."""
