"""What any game may take: edits to a sheet, making one, and drawing from a random table."""
