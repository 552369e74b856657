"""The steps of `models/fit.py`."""
