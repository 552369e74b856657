"""Skills and tools in agent frameworks. Each file needs the extra of its name."""
