"""The API, the home page and the table's dialogs."""
