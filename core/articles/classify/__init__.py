"""The article classifier and its confidence."""
