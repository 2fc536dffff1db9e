"""The manual inside the app: short pages by task, in both languages."""
