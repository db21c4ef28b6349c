"""Built-in data sets. README.md beside this file gives each one's source and licence."""
