import re
from pathlib import Path

import pytest

from companion.session import Session
from companion.store import Store
from companion.system.config import Settings

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "package",
    ["companion/box", "companion/session", "companion/web", "companion/referee", "hw"],
)
def test_the_package_names_no_game(package):
    place = ROOT / package
    files = (
        [place] if place.is_file() else [path for path in place.rglob("*") if path.suffix in (".py", ".js", ".html")]
    )
    assert files
    named = {
        path.name for path in files if re.search(r"turbo.team|koala|sonic", path.read_text("utf-8"), re.IGNORECASE)
    }
    assert named == set()


def test_the_phone_page_leaves_the_boxs_stack_of_pages_to_the_box():
    stack = re.compile(r"\.pages\b|desk\.(open|opener|show|close)\(")
    assert stack.search((ROOT / "companion/box/box.py").read_text("utf-8"))
    assert [path.name for path in ROOT.glob("companion/web/**/*.py") if stack.search(path.read_text("utf-8"))] == []


def test_every_link_in_the_docs_leads_to_a_file():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("package", ["box", "web", "cli"])
def test_a_front_end_leaves_the_store_to_the_session(package):
    store = re.compile(r"\.store\b")
    assert store.search((ROOT / "companion/session/session.py").read_text("utf-8"))
    files = list((ROOT / "companion" / package).rglob("*.py"))
    assert files
    assert [path.name for path in files if store.search(path.read_text("utf-8"))] == []


def test_what_the_manual_offers_from_python_is_there(tmp_path):
    offer = (ROOT / "docs/storage.md").read_text("utf-8").partition("## From Python")[2].partition("\n## ")[0]
    with Store(tmp_path) as store:
        session = Session(store, Settings())
        owners = {"session.people": session.people, "session": session, "store.history": store.history}
        lists = re.findall(r"`([\w.]+)`: ((?:`\w+`[,;]? ?)+)", offer)
        assert [owner for owner, _ in lists] == list(owners)
        for owner, names in lists:
            assert [name for name in re.findall(r"\w+", names) if not hasattr(owners[owner], name)] == []
