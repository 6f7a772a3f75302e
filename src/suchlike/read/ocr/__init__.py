"""Scanned pages and image files into words and rules. Only `need` and `images` work without the `ocr` extra."""
