"""The contract between a game and the web app, and what every game shares."""
