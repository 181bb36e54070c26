"""A sheet becomes a table, or cases for one."""
