"""Compiles each .po file here whenever the package is built or installed. The box itself needs only gettext."""

from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

HERE = Path(__file__).parent


def read_catalogue(path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return read_po(file, abort_invalid=True)


def compile_catalogue(catalogue: Catalog, language: str, folder: Path = HERE) -> None:
    path = folder / language / "LC_MESSAGES" / "companion.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)


def compile_all() -> None:
    for stale in HERE.glob("*/LC_MESSAGES/companion.mo"):
        stale.unlink()
    # Without an empty one for English, gettext would pass it over in LANGUAGE=en:de.
    compile_catalogue(Catalog("en"), "en")
    for path in HERE.glob("*.po"):
        compile_catalogue(read_catalogue(path), path.stem)


class Catalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_all()
