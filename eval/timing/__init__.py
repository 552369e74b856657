"""The parts of `eval/speed.py`."""
