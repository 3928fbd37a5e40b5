"""The track in which a learner grows one agent of their own, in any language."""
