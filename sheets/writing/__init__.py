"""The one write path. Each function here runs in a transaction, on rows that are already locked."""
