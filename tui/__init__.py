"""Everything that people see and type."""
