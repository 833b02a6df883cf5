"""What can be done to characters and parties. Nothing here knows of HTTP."""
