"""Question sets, which measure a real model and not the loop."""
