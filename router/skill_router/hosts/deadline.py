"""How long a prompt may wait for the hook."""

DEFAULT_SECONDS = 5.0
MIN_SECONDS, MAX_SECONDS = 0.1, 600.0


def seconds(text: str) -> float:
    if not MIN_SECONDS <= (value := float(text)) <= MAX_SECONDS:
        raise ValueError(text)
    return value
