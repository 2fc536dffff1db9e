"""Who is in the story: notes, models and presence."""
