"""The `skill-router` command."""
