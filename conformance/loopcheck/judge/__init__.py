"""From a transcript to findings. Nothing here knows a protocol or starts a process."""
