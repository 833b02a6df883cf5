"""The web app. It knows games only through `rules.registry` and the Game contract."""
