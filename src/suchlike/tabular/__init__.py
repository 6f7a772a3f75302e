"""An HTML table or a page's layout into one `Table`."""

METHODS = ("model", "influence", "simple")
