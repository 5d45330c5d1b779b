"""Party games for a home network, with no server."""

__version__ = "0.2.0.dev0"
