"""Party games for a home network, with no server."""
