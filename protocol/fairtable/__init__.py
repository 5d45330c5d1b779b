"""A fair table without a server. It knows no game: SPEC.md is its specification."""
