"""How much the server takes from browsers. Every limit is far above real play."""

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_S = 60
"""A race clock takes 20."""
MESSAGE_BURST = 400
"""Room for all that a phone sent while the Wi-Fi stalled."""
MAX_CONNECTIONS = 200
"""A browser holds up to seven while it loads, and 24 phones and a TV may load at once."""
MAX_CONNECTIONS_PER_ADDRESS = 48
TV_GUESSES_PER_S = 1
TV_GUESS_BURST = 20
CODE_GUESS_BURST = 5
CODE_GUESS_GAP_S = 6
KNOCK_BURST = 24
KNOCK_GAP_S = 5
READ_GAP_S = 0.25
"""The rest after each look at the disk for one page."""
PAGE_BURST = 10
"""How many sheets a browser may open or close at once. After that it rests for `READ_GAP_S` between them."""
HELLO_S = 10
HEARTBEAT_S = 6
SILENCE_S = 1.5 * HEARTBEAT_S
"""As long as aiohttp gives a socket to answer its heartbeat."""
POLL_S = 2
"""How long a request for replies is held open."""
STALL_S = 12
"""A connection that makes no headway for this long is cut. A heartbeat comes twice as often."""
