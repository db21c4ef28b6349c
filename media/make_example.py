"""Remakes the tutorial's spreadsheet. Its marks are drawn at random: no student is real.

.venv/bin/python media/make_example.py
"""

from pathlib import Path

import numpy as np
from openpyxl import Workbook

FILE = Path(__file__).parents[1] / "docs" / "simulated-marks.xlsx"
STUDENTS = 60
ABSENT = -99
# How far each subject's mark follows a student's leaning towards the sciences.
SUBJECTS = {
    "Maths": 1,
    "Physics": 1,
    "Chemistry": 0.8,
    "English": -0.9,
    "History": -1,
    "French": -0.7,
}

random = np.random.default_rng(7)
takes_sciences = random.permutation(STUDENTS) % 2 == 0
level = random.normal(62, 9, STUDENTS)
leaning = np.where(takes_sciences, 5, -5) + random.normal(0, 3.5, STUDENTS)
luck = random.normal(0, 4, (STUDENTS, len(SUBJECTS)))
marks = (level[:, None] + np.outer(leaning, [*SUBJECTS.values()]) + luck).round().clip(0, 100)
marks[4, 2] = ABSENT

book = Workbook()
sheet = book.active
sheet.title = "Simulated marks"
sheet.append(["Student", "Group", *SUBJECTS, "Total"])
for rank, row in enumerate(marks.astype(int).tolist()):
    group = "Sciences" if takes_sciences[rank] else "Arts"
    total = sum(mark for mark in row if mark != ABSENT)
    sheet.append([f"Student {rank + 1}", group, *row, total])
book.save(FILE)
