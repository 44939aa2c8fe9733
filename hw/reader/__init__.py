"""The dice reader: `port` reads bytes, and `conversation` makes throws of them.

On the way, `stream` splits the bytes into lines and lets readings settle, `formats` finds the faces in a line, and
`pace` holds back a flood.
"""
