"""Views. Each checks access, reads its input, makes one call and renders."""
