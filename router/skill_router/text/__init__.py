"""Text on its way in and out: what the user typed, and how a skill is filled in, wrapped and counted."""
