"""Compiling each .po file here, whenever the package is built or installed. The box itself needs only gettext."""

import gettext
import json
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

HERE = Path(__file__).parent
# The page's content security policy lets no script evaluate a plural rule, so it gets the rule's results.
# From 100 on, the rules go by the last two digits.
_COUNTS = range(200)
_CONTEXT_MARK = "\x04"


def read_catalogue(path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return read_po(file, abort_invalid=True)


def compile_catalogue(catalogue: Catalog, language: str, folder: Path = HERE) -> None:
    """Write a language's .mo for the box, and the same messages as JSON for the phone page."""
    path = folder / language / "LC_MESSAGES" / "companion.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)
    (folder / language / "page.json").write_text(json.dumps(_for_the_page(catalogue), ensure_ascii=False), "utf-8")


def _for_the_page(catalogue: Catalog) -> dict[str, object]:
    """Return the forms of each message that is translated, and which form each count takes."""
    messages = {}
    for message in catalogue:
        english = message.id if isinstance(message.id, str) else message.id[0]
        forms = [message.string] if isinstance(message.string, str) else list(message.string or [""])
        if english and all(forms) and not message.fuzzy:
            messages[message.context + _CONTEXT_MARK + english if message.context else english] = forms
    form_for = gettext.c2py(catalogue.plural_expr)
    return {"messages": messages, "form_by_count": [form_for(count) for count in _COUNTS]}


def compile_all() -> None:
    """Compile every .po file here, and remove what was compiled from one that is gone."""
    for stale in [*HERE.glob("*/LC_MESSAGES/companion.mo"), *HERE.glob("*/page.json")]:
        stale.unlink()
    # Without an empty one for English, gettext would pass it over in LANGUAGE=en:de.
    compile_catalogue(Catalog("en"), "en")
    for path in HERE.glob("*.po"):
        compile_catalogue(read_catalogue(path), path.stem)


class Catalogues(BuildHookInterface[Any]):
    """The build hook that compiles the catalogues."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_all()
