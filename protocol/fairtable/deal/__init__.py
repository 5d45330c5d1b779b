"""Dealing without a dealer: what each peer owes at a step, how it is checked, and what follows from it."""
