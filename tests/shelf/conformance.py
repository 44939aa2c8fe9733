"""The whole conformance suite on every shipped sheet. It takes minutes, so only `make shelf` runs it."""

from companion.games.shelf.games import sheet_game
from companion.games.shelf.shipped import file_name, shipped_sheets
from companion.testing import Conformance

for file in shipped_sheets():
    name = f"Test_{file_name(file.title).replace('-', '_')}"
    globals()[name] = type(name, (Conformance,), {"game": sheet_game(file)})
