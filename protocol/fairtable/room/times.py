"""Every time-out of a table. All are multiples of the shortest grace time, so that none races another."""

MIN_GRACE_MS = 3000
"""Longer than any note or frame takes on a working network, relays and a busy laptop included."""
MAX_TIMER_S = 3600
"""The longest that a timer may give anyone for one choice."""

DOUBT_MS = MIN_GRACE_MS
"""How long a sign that something is lost must last, since notes arrive one by one."""
LEAVE_MS = 2 * MIN_GRACE_MS // 3
"""How long a peer that leaves a game stays, so that the others can agree that it has left."""
WEIGH_MS = MIN_GRACE_MS // 3
"""How long two sides of a split wait to hear from all of each other, before they weigh their lobbies."""
AWAY_MS = 2 * MIN_GRACE_MS
"""How long a person whose page has dropped off still counts as here."""
SPLIT_MS = 2 * DOUBT_MS
"""Those left behind by a branch have found out by then, so that they are not taken to be playing."""
DEADLOCK_MS = SPLIT_MS + DOUBT_MS
"""Peers whose lobbies still differ by then have found no reason to prefer one, and must just choose."""
START_MS = 5 * MIN_GRACE_MS
"""How long a game waits for its first entry. Nobody is blamed before that entry."""
ANSWER_MS = 10 * MIN_GRACE_MS
"""How long people get to be ready, or to choose a branch."""
READING_MS = 4 * ANSWER_MS
"""The longest that a briefing lasts while someone who is not ready reads the rules."""
CLAIM_MS = 4 * ANSWER_MS
"""How long "I am Ann" waits for someone to confirm it."""
BREAK_MS = 20 * ANSWER_MS
"""How long a peer with no screen waits between a cup's legs for phones that are locked."""

MIN_TIMER_S = 5
"""The shortest timer in a game of several peers."""
SHOW_MS = 20_000
"""The most that a screen may spend showing earlier moves before a seat's timer starts."""
TICK_MS = MIN_GRACE_MS // 10
NOTICE_MS = TICK_MS
"""How long the screens show a new organiser before that person's changes take effect."""
