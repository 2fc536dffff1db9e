"""The app's small window, for those who never open a terminal."""
