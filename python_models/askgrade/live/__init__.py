"""Today's questions: the API, the journal that keeps what it said, and the morning queue."""
