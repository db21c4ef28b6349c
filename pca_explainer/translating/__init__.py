"""For translators: keeps the catalogues in `languages/` in step with the English."""
