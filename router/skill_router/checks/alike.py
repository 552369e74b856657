"""Skills whose meanings lie too close together."""

from collections.abc import Iterator

import numpy as np

from skill_router.checks.finding import Finding
from skill_router.routing.meaning import Meaning

# On the `CosineScale`; a cosine of 0.79 under the default model. A renamed or reworded copy scores about 2.4.
# Among the 520 skills of six suites this flags 26 pairs. Lower cuts flag whole product families: 150 at 1.87.
ALIKE = 2.15
ROWS_AT_ONCE = 256  # so that memory grows with the library, not with its square


def alike_skills(meaning: Meaning) -> Iterator[Finding]:
    """Closest first. Pairs that share a skill are one finding: twenty near copies make 190 pairs."""
    rows = [row for row, skill in enumerate(meaning.skills) if not skill.manual_only]
    centroids = meaning.index.centroids[rows].astype(np.float32)
    groups = np.arange(len(rows))
    closest = np.zeros(len(rows))  # each skill's best cosine, if it is alike to any
    for start in range(0, len(rows), ROWS_AT_ONCE):
        cosines = centroids[start : start + ROWS_AT_ONCE] @ centroids.T
        np.fill_diagonal(cosines[:, start:], -1)
        alike = meaning.index.cosine_scale.scaled(cosines) >= ALIKE
        for row in np.flatnonzero(alike.any(axis=1)):
            closest[start + row] = cosines[row].max()
            groups[np.isin(groups, groups[alike[row]])] = groups[start + row]

    closest_first = np.argsort(-closest, kind="stable")[: np.count_nonzero(closest)]
    for group in dict.fromkeys(groups[closest_first]):
        members = np.flatnonzero(groups == group)
        yield Finding.about(
            *(meaning.skills[rows[member]] for member in members),
            kind="alike",
            cause=f"similarity {'up to ' if len(members) > 2 else ''}{closest[members].max():.2f}",
            fix="merge them, or say in each description what sets it apart",
        )
