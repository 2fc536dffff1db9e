"""Each game's own forms, when the same thing is changed elsewhere while they are open."""
