"""The reading of sentences, apart from the state of the conversation."""
