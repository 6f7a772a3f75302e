"""Text into how much it reads like a label."""
