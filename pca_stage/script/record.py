"""What a chapter showed and said, and when. Everything published derives from this."""

import math

from pydantic import BaseModel

Pair = tuple[float, float]


class Sentence(BaseModel):
    text: str
    start: float
    """Seconds from the start of the chapter."""
    end: float


class Beat(BaseModel):
    """Times are frames from the start of the chapter.

    The finished picture stands from `motion_end` to `end - 1`. `start` and `motion_end` are
    key frames in the video.
    """

    id: str
    headline: str
    start: int
    motion_end: int
    end: int
    sentences: list[Sentence]
    waits: list[tuple[int, int]] = []
    """Before `motion_end`: from where to where the picture stands still for a sentence to come."""
    lines: list[str] = []
    """The text on a teacher's own slide."""

    def later(self, frames: int, fps: int) -> "Beat":
        """The same beat, so many frames further into its chapter."""

        def moved(seconds: float) -> float:
            return round(seconds + frames / fps, 3)

        said = [
            Sentence(text=s.text, start=moved(s.start), end=moved(s.end)) for s in self.sentences
        ]
        return self.model_copy(
            update={
                "start": self.start + frames,
                "motion_end": self.motion_end + frames,
                "end": self.end + frames,
                "sentences": said,
                "waits": [(start + frames, end + frames) for start, end in self.waits],
            }
        )

    @property
    def words(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


class Choice(BaseModel):
    text: str
    why: str
    """One line on why it is right, or on the mistake behind it. A teacher's may be empty."""


class Question(BaseModel):
    id: str
    after: str
    """The id of the beat whose finished picture it is asked over."""
    ask: str
    choices: list[Choice]
    answer: int
    """The index of the right choice."""
    prediction: bool = False
    """It is asked before the lesson gives its answer, so it counts towards no score."""


class CloudFigure(BaseModel):
    """A two-column cloud as drawn: centred, and standardised if the lesson did so."""

    axes: tuple[str, str]
    points: list[Pair]
    covariance: tuple[Pair, Pair]
    """Of every row, even where only some are drawn."""
    components: tuple[Pair, Pair]
    component_names: tuple[str, str]
    variances: Pair
    rows: int

    def by_position(self) -> "CloudFigure":
        return self.model_copy(update={"points": sorted(self.points)})


class MapFigure(BaseModel):
    """Scores on the first two components, as drawn."""

    title: str
    axes: tuple[str, str]
    points: list[Pair]
    shares: Pair
    places: int = 2
    """The decimals with which the video gives them, in per cent."""
    rows: int
    groups: list[int] | None = None
    group_names: list[str] = []
    """Empty for a group that is coloured but not named on screen."""
    names: dict[int, str] = {}
    """The points that are named on screen, by their index in `points`."""
    meanings: tuple[str, str] = ("", "")
    """What a high score on each axis means, such as "large petals"."""
    prepared: str = ""
    """How the table was prepared, in the footnote's words."""
    levels: list[float | None] | None = None
    """Each point's place on the colour scale, from 0 to 1, or None where its value is missing."""
    scale: tuple[str, str, str] | None = None
    """The colour scale's name, and its low and high ends as shown."""
    shapes: list[int] | None = None
    """A second grouping, which chooses each point's marker."""
    shape_names: list[str] = []

    def by_position(self) -> "MapFigure":
        return self.only(sorted(range(len(self.points)), key=self.points.__getitem__))

    def only(self, order: list[int]) -> "MapFigure":
        """With these points alone, in this order."""
        lists = {name: getattr(self, name) for name in ("points", "groups", "levels", "shapes")}
        reordered = {name: old and [old[row] for row in order] for name, old in lists.items()}
        names = {new: self.names[old] for new, old in enumerate(order) if old in self.names}
        return self.model_copy(update=reordered | {"names": names})


class ViewFigure(BaseModel):
    """The space that a tour passes through: three columns, then what the map adds to them.

    Points and directions have a number for each of its three to five dimensions.
    """

    points: list[list[int]]
    """Centred, in steps of about a pixel of the video."""
    rows: int
    columns: int
    spread: list[list[float]]
    """The covariance of every row, over the total variance of every column."""
    spokes: list[tuple[str, list[float]]]
    """The name and direction of each column whose axis is drawn. The three come first."""
    best_of_three: tuple[list[float], list[float]]
    """Across and up the view of the three columns that shows the most."""
    best: tuple[list[float], list[float]]
    """PC1 and PC2."""
    axes: tuple[str, str]
    places: int
    prepared: str
    groups: list[int] | None = None
    group_names: list[str] = []
    """Empty for a group that is coloured but not named on screen."""

    @property
    def columns_given_away(self) -> list[str]:
        """Those that lie within the space, so that their values follow from the points."""
        return [name for name, way in self.spokes if math.hypot(*way) > 0.999]


class KeepFigure(BaseModel):
    """Square pictures, and the fit that rebuilds them. The last three lists are by k, from 0."""

    pictures: list[list[float]]
    full_ink: float
    rows: int
    mean: list[float]
    components: list[list[float]]
    held: list[float]
    stored: list[int]
    errors: list[float]


class LoadingsTable(BaseModel):
    """Rotated loadings, with a row for each item, sorted by the component that it loads on most."""

    components: list[str]
    items: list[str]
    values: list[list[float]]
    communalities: list[float]
    shares: list[float]
    features: int
    """How many items were fitted. Of very many, only the strongest have a row."""


class ChapterRecord(BaseModel):
    id: str
    title: str
    summary: str
    beats: list[Beat]
    questions: list[Question] = []
    """In the order of their beats."""
    descriptions: dict[str, str] = {}
    """Some beats' finished pictures in words, by the beat's id."""
    own_data: bool = False
    """The chapter drew the teacher's data, not a built-in set."""
    cloud: CloudFigure | None = None
    map: MapFigure | None = None
    view: ViewFigure | None = None
    keep: KeepFigure | None = None
    loadings: LoadingsTable | None = None
    start: int = 0
    """The chapter's first frame in lesson.mp4, where a short fade follows each chapter."""

    @property
    def frames(self) -> int:
        """The length of the chapter's own clip."""
        return self.beats[-1].end

    def described(self, beat: Beat) -> str:
        """Alt text. A picture with no description of its own has only its words to go by."""
        own_words = " ".join([*beat.lines, beat.words]).strip()
        return self.descriptions.get(beat.id) or own_words or beat.headline or self.title
