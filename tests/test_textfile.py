import subprocess
import sys
from itertools import permutations

import pytest

from companion.errors import CompanionError
from companion.textfile import MEGABYTE, decode

WESTERN = ["Mia", "Zoë", "Jürgen", "Émile", "Þór", "Weiß", "ÄÖÜ", "É", "d’Arc", "€"]
OTHERS = ["Яна", "Nguyễn", "Şule", "علی", "דני", "美美", "🦄"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", ["{} {}", "game: any-game\nplayers: {}, {}\n", "# coding: cp1252\n{}, {}"])
def test_no_name_is_misread_however_short_the_file(encoding, form):
    for names in permutations(WESTERN if encoding == "cp1252" else WESTERN + OTHERS, 2):
        text = form.format(*names)
        assert decode(text.encode(encoding), MEGABYTE, "test") == text


@pytest.mark.parametrize("raw", [b"\0\1\2", b"\x81\x8d\xe9", "Mia".encode("utf-16")[:-1], "Mia".encode("utf-16-le")])
def test_what_is_not_text_is_refused(raw):
    with pytest.raises(CompanionError, match="not a text file"):
        decode(raw, MEGABYTE, "test")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["", "Zoë\nMartí\n"])
def test_any_line_ends_and_an_empty_file_are_read_without_a_warning(encoding, line_end, text, caplog):
    assert decode(text.replace("\n", line_end).encode(encoding), MEGABYTE, "test") == text
    assert not caplog.records


def test_the_command_decodes_without_loading_the_css_selectors():
    program = """
import sys, companion.cli, companion.textfile
assert companion.textfile.decode(b"Zo\\xeb \\x80", 100, "") == "Zo\\u00eb \\u20ac"
assert "soupsieve" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-W", "error", "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
