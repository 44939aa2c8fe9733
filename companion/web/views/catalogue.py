"""The present language, for the page: its scripts look their texts up in the same catalogue as the box does."""

import html
from string import Template

from companion.messages import CATALOGUES, _


def catalogue_script() -> bytes:
    """Return the module that static/messages.js imports, from what messages/locale/build.py has written.

    It holds only the box's own catalogue. The texts of a game from outside reach the page already translated.
    """
    path = CATALOGUES.folders[0] / CATALOGUES.language / "page.json"
    # English needs no catalogue.
    catalogue = path.read_bytes() if path.exists() else b'{"messages": {}, "form_by_count": []}'
    return b"export default %s;\n" % catalogue


def translated_page(page: bytes) -> bytes:
    """Return index.html with the texts that must be right before any script has run."""
    texts = {"language": CATALOGUES.language.replace("_", "-"), "needs_script": _("This page needs JavaScript.")}
    return Template(page.decode()).substitute({name: html.escape(str(text)) for name, text in texts.items()}).encode()
