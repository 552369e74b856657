"""The user's settings, and where a router looks for skills."""
