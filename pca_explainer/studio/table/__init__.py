"""The Table screen. This brings in pandas, so it is imported only once a lesson has a table."""
