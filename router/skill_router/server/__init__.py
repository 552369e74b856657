"""Routing over HTTP, with a playground, and over MCP. Each needs its extra."""
