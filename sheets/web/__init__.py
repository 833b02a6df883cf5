"""What the views share: reading a request, building a screen, and answering an intent."""
