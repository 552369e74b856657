"""What every other part passes around: skills, decisions and errors."""
