"""The part of JSON Schema that the agents enforce."""

from triloop.support.schema.schema import fits, mistakes, problems, summary

__all__ = ["fits", "mistakes", "problems", "summary"]
