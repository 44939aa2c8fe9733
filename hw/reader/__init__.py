"""The dice reader: `port` reads bytes, `stream` makes lines and lets them settle, and `formats` finds the faces."""
