"""The prompt hook: from an event of a host to the pointers that it is sent."""
