"""The parts of `eval/accuracy.py`. They share the fit's folds and caches, so `models/` is put on the path."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "models"))
