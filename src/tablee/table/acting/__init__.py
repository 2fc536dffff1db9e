"""From a request to a journal entry."""
