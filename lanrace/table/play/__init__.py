"""A game as the screens here play it: playback, seats and timers."""
