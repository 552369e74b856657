"""Routing over HTTP, and a playground for it. Needs the server extra."""
