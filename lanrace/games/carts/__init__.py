"""The cart race."""
