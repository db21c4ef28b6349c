"""The values that only the questions and descriptions of `byhand` need."""

import math

from pca_math.pencil import NAMES
from pca_scenes.byhand.facts import ByhandFacts
from pca_stage.exact import written
from pca_stage.formats import in_brackets, percent


def values_for(facts: ByhandFacts) -> dict[str, str]:
    pencil = facts.pencil
    (xx, xy), (_, yy) = pencil.covariance
    first, second = pencil.eigenvalues
    low = pencil.scores.index(min(pencil.scores))
    (x, y), (raw_x, raw_y), (across, up) = pencil.centred[low], pencil.points[low], pencil.unit
    numbers = {
        "xx": xx,
        "yy": yy,
        "determinant": pencil.determinant,
        "xx_plus": xx + xy,
        "yy_minus": yy - xy,
        "low_x": x,
        "low_y": y,
        "low_score": pencil.scores[low],
        "swapped": up * x + across * y,
        "unweighted": x + y,
        "uncentred": across * raw_x + up * raw_y,
    }
    shares = {
        "kept": float(pencil.share),
        "by_spreads": 1 / (1 + math.sqrt(second / first)),
        "by_ratio": float(1 - second / first),
        "by_column": float(max(xx, yy) / pencil.trace),
    }
    centred = (in_brackets(map(written, point)) for point in pencil.centred)
    return {
        "low_point": NAMES[low],
        "centred": ", ".join(map(" ".join, zip(NAMES, centred, strict=True))),
        "scores": "; ".join(map(written, pencil.scores)),
        **{name: written(number) for name, number in numbers.items()},
        **{name: percent(share) for name, share in shares.items()},
    }
