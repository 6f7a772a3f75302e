"""An example into a wrapper, and a layout graph into records."""
