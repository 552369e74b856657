"""What programs call: `Router` and `Conversation`, and what keeps their skills current."""
