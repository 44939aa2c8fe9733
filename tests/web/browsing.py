"""The system's Chromium, for the tests and the screenshots."""

import shutil
from contextlib import contextmanager

PHONE = {"width": 390, "height": 780}
TABLET = {"width": 1080, "height": 750}
TV = {"width": 1920, "height": 1080}
NO_BROWSER = "there is no Chromium on PATH (on Debian: apt install chromium)"


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()
