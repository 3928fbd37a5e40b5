"""Files: conversations, facts, traces and their locks."""
