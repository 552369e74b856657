"""From skills to what a model reads: prompt text, messages and tools."""
