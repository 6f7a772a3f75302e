"""Examples that nobody typed: the record in a marked box, and the records that a document repeats."""
