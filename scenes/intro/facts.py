"""The numbers of the chapter `intro`, and which of its wordings hold."""

import math

import numpy as np

from pca_data.tables import iris
from pca_math.neighbours import nearest
from pca_math.samples import some_rows
from pca_stage.formats import count, percent
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.names import written_names

MOST_DRAWN, MOST_LISTED = 600, 12
FIRST_PLOTTED, MOST_NAMED, MOST_DOTS = 4, 6, 6000
"""Every plot is drawn if the table is narrow and the dots are few; otherwise only the first."""
A_WIDE_TABLE = 1000
SHOWN_ROWS = [101, 7, 56, 14, 120, 79, 2]
"""Irises that differ, for the few rows of the table."""
EXAMPLE, VISITED = 2, (3, 4, 2)
"""Places in `SHOWN_ROWS`."""


class IntroFacts(MapFacts):
    shows_raw_columns = True

    def work_out(self) -> None:
        self.study(iris)
        flat, columns = self.map, len(self.data.features)
        # Shuffled, so that a place in a grid tells neither a row's group nor whose it is.
        drawn, loner = some_rows(len(flat.drawn), MOST_DRAWN), self.find_the_loner()
        if loner is not None and loner not in drawn:
            drawn[0] = loner
        drawn = np.random.default_rng(0).permutation(drawn)
        self.far_point = None if loner is None else drawn.tolist().index(loner)
        self.rows, self.scores = flat.drawn[drawn], flat.points[drawn]
        every_plot = columns <= MOST_LISTED and len(drawn) * math.comb(columns, 2) <= MOST_DOTS
        self.plotted = np.arange(columns) if every_plot else flat.varied(FIRST_PLOTTED)
        self.named = columns if every_plot and columns <= MOST_NAMED else FIRST_PLOTTED
        """How many columns the staircase has before it grows."""
        self.measured = self.data.values[np.ix_(self.rows, self.plotted)]
        self.plotted_names = [self.data.features[column] for column in self.plotted[: self.named]]
        self.widest = columns if self.own_data else A_WIDE_TABLE
        self.tell(
            x=self.quoted(self.plotted_names[0]),
            y=self.quoted(self.plotted_names[1]),
            plots=count(math.comb(columns, 2)),
            wide=count(self.widest),
            wide_plots=count(math.comb(self.widest, 2)),
        )
        if self.own_data:
            self._describe_the_table()
        else:
            self._describe_the_flowers()

    def _describe_the_table(self) -> None:
        as_read = self.setting.data
        assert as_read
        features = as_read.renamed(written_names(as_read, self.setting.names)).features
        room = MOST_LISTED - (len(features) > MOST_LISTED)  # a line says how many more there are
        self.columns_listed = [features[column] for column in sorted(self.map.varied(room))]
        self.unlisted = len(features) - len(self.columns_listed)
        sampled = self.label("sampled", drawn=count(len(self.rows)), fitted=self.values["rows"])
        steps = self.prepared(self.data)[:-1]  # the plots are of columns that are not yet centred
        self.source = [self.data.title, *steps, sampled * (len(self.rows) < self.data.rows)]
        self.tell_what_is_drawn(self.measured[:, :2], self.data.rows)
        of_counts = any(step.name == "counts" for step in self.data.preparation)
        self.affirm("samples" if of_counts else "table", "counted" if of_counts else "columns")
        if len(features) == 2:
            self.affirm("only_plot", "ask_number", "promise_number")
        else:
            self.affirm("two_columns", "table_pairs", "ask_table", "promise")

    def _describe_the_flowers(self) -> None:
        self.example = int(np.flatnonzero(self.rows == SHOWN_ROWS[EXAMPLE])[0])
        across = np.sort(self.scores[:, 0])
        island = self.scores[:, 0] <= across[np.diff(across).argmax()]
        self.typical = [
            nearest(self.scores, self.scores[side].mean(axis=0), 1)[0] for side in (island, ~island)
        ]
        """A flower from each side of the widest gap along PC1."""
        self.tell(island=count(island.sum()), held=percent(self.map.fit.held(2), 0))
        self.affirm("garden", "flower", "row", "rows", "wall", "scatter", "pairs", "wider")
        self.affirm("ask_picture", "glimpse", "family", "plan")
