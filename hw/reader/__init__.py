"""The dice reader: `port` reads bytes, and `conversation` makes throws of them.

For that, `stream` makes lines and lets them settle, `formats` finds the faces, and `pace` holds back a flood.
"""
