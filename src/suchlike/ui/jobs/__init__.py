"""What a worker process does for a document. Only these modules meet its content."""
