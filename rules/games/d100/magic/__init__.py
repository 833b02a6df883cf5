"""Spells and superpowers."""
