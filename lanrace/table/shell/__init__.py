"""The one asyncio loop round a node, and the `Table` and `Guest` that screens hold."""
