"""What is true of a chapter's data: its numbers, and which wordings hold. Needs no Manim."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pca_math.dataset import UNTITLED, Array, Dataset
from pca_math.errors import InputError, nearest_hint
from pca_math.groups import POOLED, UNLABELLED
from pca_stage.formats import count
from pca_stage.script.language import sentences, use_language
from pca_stage.script.names import shown_names, without_units
from pca_stage.script.piles import piles_of
from pca_stage.script.record import ChapterRecord, CloudFigure, MapFigure
from pca_stage.script.setting import Setting
from pca_stage.script.words import fill, without_cues

WORDS_TO_QUOTE = 4
"""A name this long would be taken for part of the sentence round it."""


class Facts:
    """A chapter's subclass fills these in `work_out`. They are pickled, so hold no lambdas."""

    shows_raw_columns = False
    """The chapter draws a table's columns before they are standardised, so in their units."""

    def __init__(self, setting: Setting) -> None:
        self.setting, self.script = setting, setting.script
        self.values: dict[str, str] = {}
        """For the script's placeholders."""
        self.own_data = False
        self.built_in_names: list[str] = []
        """Of the built-in data that is shown, those that the lesson does not replace."""
        self.cloud_figure: CloudFigure | None = None
        self.map_figure: MapFigure | None = None
        self._true_wordings: dict[str, str] = {}
        use_language(setting.language)
        self.work_out()

    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        """Why the chapter cannot show a teacher's table, or None if it can."""
        return "it is about its own examples"

    @classmethod
    def why_left_out(cls, table: Dataset) -> str | None:
        """Why the lesson on this table does without the chapter, unless it is asked for."""
        return cls.why_not(table)

    def work_out(self) -> None:
        """Compute the numbers, `tell` the script of them, and `affirm` what they bear out."""

    def tell(self, **values: str) -> None:
        self.values.update(values)

    def affirm(self, *beats: str) -> None:
        """These wordings of their claims are the true ones."""
        self._true_wordings |= {self.script.beats[beat].claim: beat for beat in beats}

    def holds(self, claim: str) -> bool:
        return claim in self._true_wordings

    def wording(self, name: str) -> str:
        """The id of a claim's true wording, or of a beat that makes no claim."""
        known = self._true_wordings | {beat: beat for beat in self.outline}
        if name not in known:
            raise InputError(f"{self.script.id} has no beat '{name}'. {nearest_hint(name, known)}")
        return known[name]

    @property
    def outline(self) -> list[str]:
        """The beats that are true of this data, in the script's order, which is the scene's."""
        beats = self.script.beats.items()
        return [n for n, b in beats if not b.claim or self._true_wordings.get(b.claim) == n]

    @property
    def played(self) -> list[str]:
        return [beat for beat in self.outline if not self.script.beats[beat].skip]

    def shows(self, beat: str) -> bool:
        """For a scene to ask. The cache must know that it does, so the beat must say `reshapes`."""
        assert self.script.beats[beat].reshapes, beat
        return beat in self.played

    def record(self) -> ChapterRecord:
        """The chapter's record, but for its beats."""
        return ChapterRecord(
            id=self.script.id,
            title=fill(self.script.title, {}),
            summary=fill(self.script.summary, {}),
            beats=[],
            own_data=self.own_data,
            # By position: in a class list, a row's place says whose it is.
            cloud=self.cloud_figure and self.cloud_figure.by_position(),
            map=self.map_figure and self.map_figure.by_position(),
        )

    def values_for(self, beat: str) -> dict[str, str]:
        return self.values

    def fill(self, template: str, values: Mapping[str, str]) -> str:
        return fill(template, values, self.setting.idiom.joins)

    def headline(self, beat: str) -> str:
        return self.fill(self.script.beats[beat].headline, self.values_for(beat))

    def sentences(self, beat: str) -> list[str]:
        said = sentences(without_cues(self.script.beats[beat].say), self.setting.language)
        return [text for each in said if (text := self.fill(each, self.values_for(beat)))]

    def label(self, name: str, **values: str) -> str:
        labels = {**self.setting.common.labels, **self.script.labels}
        if name not in labels:
            raise InputError(
                f"{self.script.id} has no label '{name}'. {nearest_hint(name, labels)}"
            )
        return self.fill(labels[name], self.values | values)

    def listed(self, parts: Sequence[str]) -> str:
        *some, last = parts
        between = "; " if any("," in part for part in parts) else ", "
        return self.label("list_and", some=between.join(some), last=last) if some else last

    def quoted(self, name: str) -> str:
        """A column's name, for use in a sentence."""
        return self.label("quoted", words=name) if len(name.split()) >= WORDS_TO_QUOTE else name

    def table(self, built_in: Callable[[], Dataset]) -> Dataset:
        """The teacher's table if there is one, else the built-in, under the lesson's names."""
        self.own_data = self.setting.data is not None
        data = self.setting.data or built_in()
        if not self.own_data:
            self.built_in_names += sorted(set(data.all_names) - set(self.setting.names))
        return self.renamed(data)

    def names_for(self, data: Dataset) -> dict[str, str]:
        """The teacher's replacements, and translations of the names that are not the teacher's."""
        ours = {POOLED, UNLABELLED, UNTITLED} & {data.title, *data.group_names, *data.shape_names}
        names = self.setting.idiom.names.items()
        translated = {name: text for name, text in names if name in ours or not self.own_data}
        return translated | {**self.setting.names}

    def renamed(self, data: Dataset) -> Dataset:
        """A column that is logged or standardised is no longer in the unit that its name gives."""
        data = data.renamed(shown_names(data, self.names_for(data)))
        logged = any(step.name in ("log", "counts") for step in data.preparation)
        if logged or (data.standardise and not self.shows_raw_columns):
            return replace(data, features=tuple(without_units(data.features, self.setting.names)))
        return data

    def prepared(self, data: Dataset, raw: bool = False) -> list[str]:
        """What was done to the table before the fit; with `raw`, short of standardising."""
        steps = (replace(data, standardise=False) if raw else data).steps
        return [self.label(s.name, **{k: count(v) for k, v in s.values.items()}) for s in steps]

    def footnote(
        self, data: Dataset, points: Array | None, *more: str, raw: bool = False
    ) -> list[str]:
        """Which data this is, how it was prepared, and whether all `points` show."""
        drawn = data.rows if points is None else len(points)
        parts = [data.title, *self.prepared(data, raw), *more]
        if points is not None and (piled := self.piled(points, data.rows)):
            parts.append(piled)
        if drawn < data.rows:
            parts.append(self.label("sampled", drawn=count(drawn), fitted=count(data.rows)))
        return parts

    def piled(self, points: Array, rows: int) -> str:
        """For the footnote of a plot on which many points coincide; or nothing."""
        if not (tallest := piles_of(points).tallest):
            return ""
        return self.label("piled" if len(points) == rows else "piled_sample", most=count(tallest))

    def tell_what_is_drawn(self, points: Array, rows: int) -> None:
        """As `drawn`, how many of the rows; as `piles`, a sentence if many of them coincide."""
        drawn = "all_drawn" if len(points) == rows else "some_drawn"
        self.tell(
            drawn=self.label(drawn, drawn=count(len(points)), fitted=count(rows)),
            piles=self.label("piles") if piles_of(points).tallest else "",
        )
