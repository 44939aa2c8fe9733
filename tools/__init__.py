"""Programs that draw or count for the docs and the translators. The Makefile runs them."""
