import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import CHROMIUM, PATIENCE, demo_on_a_phone

CHOICES = {
    "Fire": ("Fire", "Fire at Kethra"),
    "An officer's action": ("Officers and systems", "Boost shot"),
    "Hail": ("Officers and systems", "Hail: Kethra"),
}


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
def test_newcomer_plays_the_academy_and_then_gives_commands():
    with demo_on_a_phone() as phone:
        phone.tap("Academy")
        phone.tap("Starboard ⟳")
        phone.reads("starboard 1")
        phone.tap("Faster")
        phone.reads("with 4 of 4 guns bearing")
        phone.tap("Send")
        met = ["Steer"]
        for number in range(2, 6):
            phone.reads(f"{number} of 5")
            met.append(re.search(r"of 5 · (.+)", phone.messages.inner_text())[1])
            expect(phone.messages.locator("img[src^='blob:']").last).to_be_visible(timeout=PATIENCE)
            if met[-1] == "A threshold":
                phone.tap("Pass")
            else:
                phone.choose(*CHOICES[met[-1]])
                phone.tap("Send")
        phone.reads("You have passed")
        assert sorted(met) == ["A threshold", "An officer's action", "Fire", "Hail", "Steer"]

        phone.type('/campaign create name:"Pasted whole"')
        phone.reads("Pasted whole")
        expect(phone.messages).not_to_contain_text("/campaign create name:")

        phone.page.locator("#channel-composer-input").fill("/campaign export")
        phone.page.get_by_role("option", name="campaign export").click()
        expect(phone.page.locator(".command-row")).to_be_visible(timeout=PATIENCE)
        expect(phone.page.locator("#send-message")).to_be_in_viewport(ratio=1)
