"""Results as Rich renderables, shared by the chat, plain mode and the commands."""
