"""What the hosts record of their own sessions: the user's prompts, and what the agent said and did."""
