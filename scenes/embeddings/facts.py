"""The numbers of the chapter `embeddings`, and which of its wordings hold."""

from typing import NamedTuple

from pca_data.words import embeddings, feature_table
from pca_math.cautions import map_hides_most
from pca_math.dataset import Array, Dataset
from pca_math.neighbours import analogy, false_friends, nearest
from pca_stage.formats import count
from pca_stage.script.map_facts import MapFacts

MOST_LABELS = 30
BETWEEN = "chicken"
"""Both an animal and a food."""
ANALOGY = ("king", "man", "woman")
ON_THE_TABLE = ("ask_meaning", "table", "ask_draw", "turn", "map", "dropped")
"""The beats about the table of nameable features, which a teacher's own vectors do without."""


class Analogy(NamedTuple):
    inputs: tuple[int, int, int]
    target: Array
    answer: int
    """The nearest word that is not an input."""
    nearest: list[int]


class EmbeddingsFacts(MapFacts):
    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        return None if table.word_vectors else "it needs word vectors"

    def work_out(self) -> None:
        self.study(embeddings)
        self.words, self.vectors = words_of(self), self.map.centred
        self.named = list(range(min(MOST_LABELS, len(self.words))))
        self.affirm(
            "own_vectors" if self.own_data else "vectors",
            "vector_map_poor" if map_hides_most(self.map.fit) else "vector_map",
        )
        self.features = None if self.own_data else self._study_the_features()
        self._find_neighbours()
        self.analogy = self._try_the_analogy()
        self._find_false_friends()
        self.publish_map({}, {row: self.words[row] for row in self.named})

    def values_for(self, beat: str) -> dict[str, str]:
        return self.values | (
            self.features.values if self.features and beat in ON_THE_TABLE else {}
        )

    def _study_the_features(self) -> MapFacts:
        table = MapFacts(self.setting)
        table.study(feature_table)
        names, between = table.data.features, self.setting.names.get(BETWEEN, BETWEEN)
        as_given = not self.setting.names.keys() & {*(feature_table().names or ())}
        self.tell(
            in_english=self.label("in_english") * (as_given and bool(self.setting.idiom.names))
        )
        self.between = words_of(table).index(between)
        self.tell(
            between=between,
            features=count(len(names)),
            words=count(table.data.rows),
            first=names[table.map.spokes[0]],
            second=names[table.map.spokes[1]],
            dropped=count(len(names) - 2),
            table_hidden=table.share(1 - table.map.fit.held(2)),  # as its gauge reads
        )
        self.affirm(*ON_THE_TABLE)
        return table

    def _find_neighbours(self) -> None:
        self.word = self.named[len(self.named) // 5]
        self.neighbours = nearest(self.vectors, self.vectors[self.word], 4, [self.word])
        first, second = (self.words[row] for row in self.neighbours[:2])
        self.tell(word=self.words[self.word], near1=first, near2=second)

    def _try_the_analogy(self) -> Analogy | None:
        spelled = [self.setting.names.get(word, word) for word in ANALOGY]
        if len(self.words) < 5 or not set(spelled) <= set(self.words):
            return None
        base, minus, plus = map(self.words.index, spelled)
        target = analogy(self.vectors, base, minus, plus)
        answer = nearest(self.vectors, target, 1, (base, minus, plus))[0]
        near = nearest(self.vectors, target, 4)
        self.tell(
            base=spelled[0],
            minus=spelled[1],
            plus=spelled[2],
            answer=self.words[answer],
            closest=self.words[near[0]],
        )
        self.affirm("ask_analogy", "analogy" if near[0] == answer else "analogy_with_help")
        return Analogy((base, minus, plus), target, answer, near)

    def _find_false_friends(self) -> None:
        self.friends = found = false_friends(self.vectors, self.map.points, self.named)
        self.tell(
            one=self.words[found.word],
            other=self.words[found.friend],
            others=count(len(self.vectors) - 1),
            rank=count(found.rank),
        )
        self.affirm("false_friends" if found.rank > 1 else "true_friends")


def words_of(facts: MapFacts) -> list[str]:
    assert facts.data.names
    return [facts.data.names[row] for row in facts.map.drawn]
