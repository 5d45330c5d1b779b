"""What screens and the command line may ask of a table."""
