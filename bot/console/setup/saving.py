"""A season of the umpire's own, as a scenario file."""

from typing import Any, Literal

import tomli_w

from bot.interactions.context import Context
from bot.interactions.page_handlers import open_page
from bot.messages.post import Button, Page, Post
from bot.services.workers import off_loop
from rules.campaign.fleet.hidden_designs import unscanned
from rules.campaign.games import GAMES
from rules.campaign.planning.plan import document_of, plan_of
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import CampaignDesign, Design
from rules.core.state import View
from rules.officers.cultures import LoadedCulture


class SaveSeason(Page):
    kind: Literal["save-season"] = "save-season"


SAVE = Button(label="Save as a file", target=SaveSeason())


def _table(design: Design) -> dict[str, Any] | None:
    """None if it has no readable form, or one with a value that TOML lacks, such as null."""
    table = GAMES[design.game].write_design(design)
    try:
        return table if tomli_w.dumps(table or {}) else None
    except TypeError:
        return None


def season_file(view: View) -> str:
    """With the club's own designs for its game, and the umpire's own cultures that it uses."""
    plan, hidden = plan_of(view), unscanned(view)
    own = [each for each in view.all(CampaignDesign) if each.design.game == plan.game]
    if any(each in hidden for each in own):
        raise Refusal("Sensors hide some of the season's designs from you. Save it once the battle has ended.")
    loaded = {fold(each.culture.name): each.culture for each in view.all(LoadedCulture)}
    used = (culture for name, culture in loaded.items() if name in (fold(side.culture) for side in plan.sides))
    written = [(each.design, _table(each.design)) for each in own]
    document = document_of(view, plan) | {
        "culture": [culture.model_dump(mode="json", exclude_defaults=True) for culture in used],
        "design": [table for _, table in written if table],
        "saved_design": [design.model_dump_json() for design, table in written if not table],
    }
    return tomli_w.dumps({key: value for key, value in document.items() if value})


@open_page.register
async def _(page: SaveSeason, context: Context) -> None:
    view = await context.view()
    if not view.is_umpire:
        raise Refusal("Only an umpire may save the season.")
    text = await off_loop(season_file, view)
    post = Post("The season as it begins. To play it again, give this as `file` to `/campaign create`.")
    await context.send([post], [("season.toml", text.encode())])
