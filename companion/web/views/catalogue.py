"""The present language, for the page: its scripts look their texts up in the same catalogues as the box does."""

import gettext
import html
import json
from string import Template
from typing import Any

from companion.messages import CATALOGUES, _, load_catalogue

# The content security policy lets no script evaluate a plural rule, so the page gets its results.
# From 100 on, the rules go by the last two digits.
_COUNTS = range(200)


def catalogue_script() -> bytes:
    """A module that static/messages.js imports. The first catalogue that holds a message counts."""
    loaded = (load_catalogue(folder, CATALOGUES.language) for folder in CATALOGUES.folders)
    catalogues = [_as_json(each) for each in loaded if isinstance(each, gettext.GNUTranslations)]
    return f"export default {json.dumps(catalogues, ensure_ascii=False)};\n".encode()


def _as_json(catalogue: Any) -> dict[str, object]:
    """Each message with its forms. gettext has no public way to list them."""
    messages: dict[str, dict[int, str]] = {}
    for key, text in catalogue._catalog.items():
        message, form = key if isinstance(key, tuple) else (key, 0)
        messages.setdefault(message, {})[form] = text
    # The empty message is the file's header, which names its translators.
    messages.pop("", None)
    return {"messages": messages, "form_by_count": [catalogue.plural(count) for count in _COUNTS]}


def translated_page(page: bytes) -> bytes:
    """index.html, with what must be right before any script has run."""
    texts = {"language": CATALOGUES.language.replace("_", "-"), "needs_script": _("This page needs JavaScript.")}
    return Template(page.decode()).substitute({name: html.escape(str(text)) for name, text in texts.items()}).encode()
