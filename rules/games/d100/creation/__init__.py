"""Making a d100 character: guided, at random, or typed in."""
