"""Maps: their files, actions, fog and tiles."""
