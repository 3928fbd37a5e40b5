"""Findings for a reader: in the terminal, as JSON and JUnit XML, and as a page."""
