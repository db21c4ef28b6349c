"""One Manim Scene per chapter, each with its script beside it."""
