"""What the mock is to reply and what must be seen, read from data files."""
