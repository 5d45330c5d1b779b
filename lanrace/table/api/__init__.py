"""What screens and commands may ask of a table, and the `Screen` that they get."""
