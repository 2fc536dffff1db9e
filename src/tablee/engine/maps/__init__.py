"""Maps as rules read them: walls, sight, paths and cover. Lengths are in squares, from the top left corner."""
