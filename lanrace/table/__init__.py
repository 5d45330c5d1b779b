"""The glue between a game and a table. It names no game and draws nothing."""
