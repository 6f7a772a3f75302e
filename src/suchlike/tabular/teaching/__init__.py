"""Training a model for tables, and measuring one."""
