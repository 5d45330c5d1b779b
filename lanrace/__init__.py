"""Party games for a home network, with no server."""

import sys

__version__ = "0.3.0"

# The build reads the version by running this file, so pip says this too.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("lanrace needs Python 3.11 or later: install it with uv as the README shows, and uv brings one.")
