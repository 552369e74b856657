"""What is precomputed about skills, so that a message can be compared with all of them at once."""
