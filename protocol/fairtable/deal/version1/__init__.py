"""Protocol 1's dealing, where it differs. Only the records and unfinished games of release 0.1.0 need it."""
