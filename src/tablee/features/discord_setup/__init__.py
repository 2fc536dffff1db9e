"""The host's page for the Discord bot."""
