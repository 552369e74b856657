"""Labelled messages, as `eval` measures them and as lessons teach them."""
