"""The prompt hook of the coding agents: what each host sees, and what it is told."""
