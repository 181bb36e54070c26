"""What Jinlin keeps between runs."""
