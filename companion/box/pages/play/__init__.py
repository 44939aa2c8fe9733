"""The game on the table: its question, its end, and putting it right."""
