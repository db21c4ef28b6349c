"""What only the whole lesson can settle: which questions are fair, and their right letters."""

from collections import defaultdict
from collections.abc import Sequence

from pca_explainer.lesson.chapters import PlannedChapter
from pca_stage.script.questions import lot
from pca_stage.script.record import ChapterRecord, Question


def settle_questions(chapters: Sequence[PlannedChapter], records: Sequence[ChapterRecord]) -> None:
    """Changes the records, which come in the order of play and have their beats.

    A question is scored if its answer has been taught, is a prediction if its own chapter goes on
    to teach it, and is otherwise not asked.
    """
    planned = {chapter.id: chapter for chapter in chapters}
    earlier: set[str] = set()
    built_in: list[Question] = []
    for record in records:
        written, wordings = planned[record.id].questions, planned[record.id].script.beats
        ids = [beat.id for beat in record.beats]
        played = [{name, wordings[name].claim} if name in wordings else {name} for name in ids]
        fair = []
        for question in record.questions:
            asking = written[question.id]
            teaching = set(asking.taught_by or [question.after])
            so_far = earlier.union(*played[: ids.index(question.after) + 1])
            if teaching & so_far.union(*played):
                question.prediction = not teaching & so_far
                fair.append(question)
        record.questions = fair
        built_in += [question for question in fair if not written[question.id].teachers]
        earlier |= {f"{record.id}.{name}" for names in played for name in names}
    _balance_letters(built_in)


def _balance_letters(questions: Sequence[Question]) -> None:
    """Deals the letters round among questions with as many choices, in an order of no meaning."""
    alike = defaultdict(list)
    for question in sorted(questions, key=lambda question: lot(question.ask)):
        alike[len(question.choices)].append(question)
    for count, group in alike.items():
        # The scored ones in one run, so that they are balanced by themselves too.
        group.sort(key=lambda question: question.prediction)
        first = lot(*(question.ask for question in group))[0]
        for turn, question in enumerate(group, start=first):
            question.choices.insert(turn % count, question.choices.pop(question.answer))
            question.answer = turn % count
