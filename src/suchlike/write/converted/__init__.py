"""A logical document as HTML, Markdown and JSON."""
