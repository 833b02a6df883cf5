"""Characters on their way in and out: files, stat blocks and PDFs."""
