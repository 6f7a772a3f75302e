"""Words into lines, blocks and the layout graph."""
