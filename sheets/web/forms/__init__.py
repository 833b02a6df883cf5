"""Django forms: built from what a game declares, and for accounts and parties."""
