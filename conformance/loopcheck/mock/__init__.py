"""The model server that an agent talks to. It writes all that it sees into a transcript."""
