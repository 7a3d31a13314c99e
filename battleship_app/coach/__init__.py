"""Getting better: the review, retrying mistakes, hints and the record."""
