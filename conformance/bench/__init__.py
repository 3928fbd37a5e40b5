"""A benchmark, not a timed test: it measures, and never fails on a figure."""
