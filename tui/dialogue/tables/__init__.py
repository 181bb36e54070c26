"""The steps of a conversation about a table."""
