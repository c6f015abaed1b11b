"""A member of a club, who finds each tap by its label and does what the console says is due."""

import simcord

from bot.sandbox.script import FIELD
from tests.tapping.phone import ALL_DONE, Phone, controls_of, text_of

MOST_THINGS_DUE = 20
ANSWERS = ("Carry on", "Send", "Share evenly", "Accept", "Done")


class ClubMember(Phone):
    def __init__(self, server, name):
        super().__init__(server, name)
        self.screens = []
        """The text of each, as it was shown."""
        self.keeps_routes = False

    async def press(self, *labels):
        for label in labels:
            await self.tap(self.find(label) or self.fail(f"no {label!r} under {self.text!r}"))

    async def open(self, *labels):
        await self.play()
        await self.go_home()
        await self.press(*labels)

    async def type_in(self, label, text):
        control = self.find(label) or self.fail(f"no {label!r} under {self.text!r}")
        message, id = simcord.ResponseMessage(self.server.env, control.message), control.component["custom_id"]
        if control.option:
            form = await self.member.select(message, [control.option["value"]], custom_id=id)
        else:
            form = await self.member.click(message, custom_id=id)
        await self.member.submit_modal(form, {FIELD: text})
        if text_of(self._messages()[-1]).startswith("⚠") or self.text.startswith("⚠"):
            self.fail(f"{label} was refused")

    async def send_own_fleet(self, system):
        await self.open("Week")
        if fleet := self.find("", menu="Fleet"):
            await self.tap(fleet)
        await self.tap(self.find(system, menu="Go to") or self.fail(f"no way to {system} under {self.text!r}"))

    def pinged_since(self, first):
        """By a message from that place in the channel on."""
        return any(self.member.id in message.ping_user_ids for message in self._messages()[first:])

    async def do_what_is_due(self, delegating):
        await self.play()
        self.screens.append(self.text)
        if not self.find("Carry on", "Send"):
            await self.go_home()
        for _ in range(MOST_THINGS_DUE):
            if self.at_home and (ALL_DONE in self.text or not self.console.components):
                return
            if self.at_home:
                await self.tap(controls_of(self.console)[0])
                continue
            self.screens += [self.text] * (self.text != self.screens[-1])
            await self._answer(delegating)
            await self.go_home()
        self.fail(f"something is always due: {self.text!r}")

    async def _answer(self, delegating):
        if self.find("Plan for me"):
            if ship := self.find("", menu="New ship"):
                await self.tap(ship)
            if self.find("Carry on"):
                await self.press("Carry on" if self.keeps_routes else "Plan for me")
        elif self.find("Send") and delegating:
            await self.press("More")
            if self.find("Leave it to the captains"):
                await self.press("Leave it to the captains", "Fight it out")
            else:
                await self.press("‹ Back", "Send")
                await self.agree()
        elif manoeuvre := self.find("", menu="Fleet manoeuvre: hold course") or self.find(
            "", menu="Manoeuvre: hold course"
        ):
            await self.tap(manoeuvre)
            await self.press("Send")
            await self.agree()
        elif answer := self.find(*ANSWERS):
            await self.tap(answer)
            await self.agree()
        elif not self.find("Status", "Report", "Next turn"):
            await self.tap(controls_of(self.console)[0])
