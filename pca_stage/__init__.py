"""What chapters are made of.

Nothing is imported here: `script`, `record`, `theme` and `setting` must load without Manim.
"""
