"""`make screenshot`: the README's picture, which is the console in the demo's battle."""

import io
import sys

from PIL import Image

from tests.browser.phone import demo_on_a_phone

if __name__ == "__main__":
    with demo_on_a_phone(scale=2) as phone:
        phone.tap("Battle")
        phone.choose("Fleet manoeuvre", "All close on Kethra")
        phone.reads("close on Kethra ·")
        phone.choose("Fleet fire", "All fire at Kethra")
        phone.reads("fires on Kethra")
        phone.page.mouse.move(0, 0)
        phone.settle()
        phone.page.wait_for_timeout(1000)  # for the picture to fade in
        shot = phone.messages.locator("> [data-message-id]").last.screenshot()
    Image.open(io.BytesIO(shot)).convert("RGB").quantize(256, dither=Image.Dither.NONE).save(sys.argv[1], optimize=True)
