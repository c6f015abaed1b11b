"""Runs `wardroom demo`, and opens it in Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
WIDTH, HEIGHT = 390, 844
PATIENCE = 60_000
"""Milliseconds, for a busy machine."""
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    def button(self, label):
        return self.messages.get_by_role("button", name=label, exact=True).last

    def reads(self, words):
        expect(self.messages).to_contain_text(words, timeout=PATIENCE)

    def settle(self):
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)

    def tap(self, label):
        """The button must be on the screen, with no scrolling."""
        self.settle()
        expect(self.button(label)).to_be_in_viewport(ratio=0.9, timeout=PATIENCE)
        self.button(label).click()

    def choose(self, menu, option):
        self.settle()
        self.messages.get_by_text(re.compile(f"^{menu}[:…]")).last.click()
        self.page.get_by_role("option", name=option).last.click()

    def type(self, text):
        self.page.locator("#channel-composer-input").fill(text)
        self.page.keyboard.press("Enter")


@contextmanager
def demo_on_a_phone(scale=1):
    command = (sys.executable, "-c", "from bot.cli import app; app()", "demo", "--no-browser")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=scale)
            page.set_default_timeout(PATIENCE)
            page.goto(re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0])
            yield Phone(page)
        finally:
            demo.terminate()
