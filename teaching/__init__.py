"""The side-by-side site and the workshop. Both are cut from the agents' real source."""
