"""The studio: a lesson.toml edited in the browser. The file is its only state."""
