"""What only the three triloop agents are held to: their results, their files, and each other."""
