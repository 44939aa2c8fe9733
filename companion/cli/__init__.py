"""The `companion` command."""

import sys
import warnings
from importlib import import_module

_OPTIONAL_PARTS_OF_BS4 = ("soupsieve", "lxml", "html5lib", "chardet", "charset_normalizer")


def _import_bs4_alone() -> None:
    """Import bs4 without its CSS selectors, parsers and guesser, which it does without if they are missing.

    The product uses only its decoder. The selectors alone would add a tenth to the box's start.
    """
    hidden = [name for name in _OPTIONAL_PARTS_OF_BS4 if name not in sys.modules]
    # Python refuses to import a module whose entry is None.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    with warnings.catch_warnings(action="ignore"):
        import_module("bs4")
    for name in hidden:
        del sys.modules[name]


_import_bs4_alone()

from companion.cli.main import main  # noqa: E402 - it imports the decoder.

__all__ = ["main"]
