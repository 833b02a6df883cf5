"""Making a d100 character: guided, at random, or from a paper sheet."""
