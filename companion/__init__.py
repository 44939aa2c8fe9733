"""Tabletop Companion: a referee for physical board games."""
