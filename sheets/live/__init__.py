"""Live updates. A stream says only what has changed; the page then fetches it like any other."""
