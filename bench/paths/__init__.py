"""Path mode against its peers: the time that each takes to reach the same error."""
