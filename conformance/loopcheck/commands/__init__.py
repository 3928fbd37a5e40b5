"""The subcommands of loopcheck."""
