"""Where a typed example is on the page."""
