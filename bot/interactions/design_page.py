"""A design's page, its export as another program's file, and opening the workshop."""

import json
from hashlib import blake2s
from typing import Literal

from bot.interactions.context import Context
from bot.interactions.page_handlers import open_page
from bot.messages.markdown import bold, prose
from bot.messages.play import WORKSHOP_TOPIC, Play
from bot.messages.post import Button, Page, Post
from bot.messages.presenter import presenter_of
from bot.services.workers import off_loop
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.hidden_designs import design_to_read
from rules.campaign.fleet.workshop import CopyDesign, require_designer
from rules.campaign.games import GAMES
from rules.core.draft import NeedsConfirmation
from rules.core.names import slug
from rules.core.refusal import Refusal
from rules.core.ships import Design
from rules.core.state import View


class ExportDesign(Page):
    kind: Literal["export-design"] = "export-design"
    design: str
    """A hash of its name, which fits in a button's id where there is no campaign to store one."""


class OpenWorkshop(Page):
    kind: Literal["open-workshop"] = "open-workshop"
    design: str = ""
    """One to copy."""
    replacing: bool = False


def _hashed(design: Design) -> str:
    return blake2s(design.name.encode(), digest_size=10).hexdigest()


def design_page(design: Design) -> list[Post]:
    game, page = GAMES[design.game], presenter_of(design).design_page(design)
    if (format := game.export_format(design)) is None:
        return [page]
    try:
        game.export_design(design)
    except Refusal as cause:
        return [page, Post(f"-# {prose(str(cause))}")]
    return [page, Post(buttons=(Button(label=format, target=ExportDesign(design=_hashed(design))),))]


def _file(view: View, page: ExportDesign) -> tuple[Post, tuple[str, bytes]]:
    name = next((design.name for design in designs(view) if _hashed(design) == page.design), None)
    design = design_to_read(view, name) if name else None
    if design is None or (format := GAMES[design.game].export_format(design)) is None:
        raise Refusal("That design has gone. `/ship design` lists the others.")
    text = json.dumps(GAMES[design.game].export_design(design), indent=2)
    return Post(f"{bold(design.name)}, as {format}."), (f"{slug(design.name) or 'design'}.json", text.encode())


@open_page.register
async def _(page: ExportDesign, context: Context) -> None:
    post, file = await off_loop(_file, await context.any_view(), page)
    await context.send([post], [file])


@open_page.register
async def _(page: OpenWorkshop, context: Context) -> None:
    view, workshop = await context.view(), Play(topic=WORKSHOP_TOPIC)
    if view.info.closed:
        raise Refusal(f"{view.info.name} has ended. `/campaign next` begins the next.")
    require_designer(view, view.user)
    try:
        if page.design:
            await context.submit(CopyDesign(design=page.design, replacing=page.replacing))
    except NeedsConfirmation as question:
        replace = Button(label=question.label, target=page.replace(replacing=True), main=True)
        await context.send([Post(prose(str(question)), buttons=(replace, Button(label="Keep it", target=workshop)))])
    else:
        await open_page(workshop, context)
