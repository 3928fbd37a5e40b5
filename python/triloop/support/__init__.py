"""Plumbing that any folder may use: JSON, text, HTTP, threads and the shared data."""
