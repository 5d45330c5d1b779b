"""Agreement on one log of entries: unanimous votes, and Paxos when someone is missing."""
