"""Finding, opening, joining and resuming a table."""
