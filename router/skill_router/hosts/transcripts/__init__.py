"""What the hosts record of their own sessions: the user's prompts, and the skills loaded for each."""
