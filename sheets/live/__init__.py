"""Live updates. A stream says what has changed, or carries it, drawn for its viewer."""
