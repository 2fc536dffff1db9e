"""The host's page of backups: see them, make one, go back to one."""
