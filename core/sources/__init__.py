"""A path or an address becomes text, a sheet or an article."""
