"""Protocol 2's dealing, where it differs. Only what releases 0.1.0 and 0.2.0 stored needs it."""
