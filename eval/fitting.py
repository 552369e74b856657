"""What the benchmarks share with the fit. Importing it puts `models/` on the path."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "models"))

from folds import HELD_OUT, LENDERS, fold_of
from kept_vectors import FOLDER, Keeping, shelf

__all__ = ["FOLDER", "HELD_OUT", "LENDERS", "Keeping", "fold_of", "shelf"]
