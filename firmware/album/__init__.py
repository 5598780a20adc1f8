"""The album of 25 monsters, which people earn by their achievements."""
