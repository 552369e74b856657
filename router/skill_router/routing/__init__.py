"""From a message to a decision, one step a module."""
