"""The handout's table of rotated loadings, as the texts of its cells."""

from pca_math.varimax import SALIENT, is_salient
from pca_stage.formats import count, fixed, percent
from pca_stage.script.record import LoadingsTable


def printed_loadings(table: LoadingsTable) -> dict[str, object]:
    rows = zip(table.items, table.values, table.communalities, strict=True)
    some = len(table.items) < table.features
    return {
        "components": table.components,
        "rows": [
            {
                "item": item,
                "cells": [(fixed(value), bool(is_salient(value))) for value in values],
                "home": max(range(len(values)), key=lambda k: abs(values[k])),
                "communality": fixed(communality),
            }
            for item, values, communality in rows
        ],
        "salient": fixed(SALIENT, 1),
        "shares": [percent(share) for share in table.shares],
        "listed": f"{count(len(table.items))} / {count(table.features)}" if some else None,
    }
