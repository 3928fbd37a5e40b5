"""What starts an agent, points it at the mock, and hands the transcript to the judge."""
