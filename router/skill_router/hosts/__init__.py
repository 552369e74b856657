"""The prompt hook of Claude Code, Codex and Gemini CLI: what each host sees, and what it is told."""
