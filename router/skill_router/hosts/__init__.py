"""The coding agents: where each keeps its skills and settings, and how it calls a hook."""
