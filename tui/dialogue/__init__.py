"""The conversation as a state machine, and the reading of sentences."""
