"""The steps of a conversation about articles."""
