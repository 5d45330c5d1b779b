"""The words, the JSON events and the `Screen`."""
