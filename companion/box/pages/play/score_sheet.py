"""The score sheet, a few columns at a time. Choosing a row corrects it."""

from dataclasses import replace
from functools import partial

from companion.box.desk import Desk
from companion.box.pages.play.fixing import correct
from companion.box.scene import Item, Scene
from companion.box.widgets import menu
from companion.messages import _
from companion.messages.words import captioned
from companion.vocabulary.dialog import Cell, ScoreSheet, SheetRow

SCORE_SHEET = _("Score sheet")
_COLUMNS = 3


def sheet_of(desk: Desk) -> ScoreSheet | None:
    table = desk.session.at_table()
    return table.game.score_sheet(table.match.state)


def sheet_page(desk: Desk, first: int = 0) -> Scene:
    """Return the score sheet from column `first` on. It opens on the totals, which come last."""
    if not (sheet := sheet_of(desk)):
        return menu(desk, SCORE_SHEET, ())
    rows, shown = list(sheet.rows), slice(first, first + _COLUMNS)

    def turn() -> None:
        desk.pages.close()
        desk.open(sheet_page, shown.stop if shown.stop < len(sheet.columns) else 0)

    items = []
    for number, row in enumerate(rows, 1):
        cells = tuple(cell.text for cell in row.cells[shown])
        items.append(Item(f"row-{number}", row.label, desk.opener(_row_page, sheet.columns, row), cells=cells))
    if len(sheet.columns) > _COLUMNS:
        items.append(Item("others", _("others"), turn))
    page = menu(desk, SCORE_SHEET, items)
    return page._replace(screen=replace(page.screen, columns=sheet.columns[shown], cursor=len(rows) - 1))


def _row_page(desk: Desk, columns: tuple[str, ...], row: SheetRow) -> Scene:
    items = (
        Item(f"column-{number}", column, partial(_correct, desk, cell), note=cell.text)
        for number, (column, cell) in enumerate(zip(columns, row.cells, strict=True), 1)
    )
    return menu(desk, captioned(SCORE_SHEET, row.label), items)


def _correct(desk: Desk, cell: Cell) -> None:
    """Correct a cell if it can be corrected, and go back to the sheet."""
    if not (fix := cell.fix):
        desk.pages.close()
        return
    correct(desk, fix, partial(desk.pages.close_from, desk.pages.top))
