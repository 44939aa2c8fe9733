"""Merging the games, people and values of another store, such as a backup, into this one."""
