"""The browser app: a local server that turns requests into library calls, and the page that makes them."""
