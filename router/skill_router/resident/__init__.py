"""The process that keeps routers loaded between prompts, and the hook's way to it."""
