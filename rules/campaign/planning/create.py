"""Creating a campaign from the guided set-up's answers, or from a scenario file."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.campaign.dice_secrets import renew_secrets
from rules.campaign.files.scenarios import read_scenario, scenario_named, set_up
from rules.campaign.lifecycle import announce_campaign, found_campaign
from rules.campaign.planning.events import SeasonBeingPlanned
from rules.campaign.planning.invitation import first_week_ends, invite
from rules.campaign.planning.plan import new_plan
from rules.campaign.starmap.map import games_with_a_season
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, MOST_HOMES
from rules.core.draft import Command, Draft
from rules.core.files import decoding
from rules.core.names import keyword
from rules.core.schedule import Schedule


class Tempo(NamedTuple):
    """How fast battles go: the options of these names."""

    battle_hours: int = 24
    decision_hours: int = 8
    pace: Literal["one", "two"] = "one"


class CreateByMenus(Command):
    kind: Literal["create-by-menus"] = "create-by-menus"
    name: str
    scenario: str | None = None
    """None for a season of the umpire's own, which is planned next, from `sides` and `seed`."""
    sides: Annotated[int, Field(ge=FEWEST_HOMES, le=MOST_HOMES)] = FEWEST_HOMES
    seed: int = 0
    game: str | None = None
    tempo: Tempo = Tempo()
    schedule: Schedule = Schedule()

    def apply(self, draft: Draft) -> None:
        info = found_campaign(draft, self.name, self.schedule, first_week_ends(self.schedule, draft.now))
        draft.update(info, options=info.options.replace(**self.tempo._asdict()))
        if self.scenario is None:
            game = self.game and keyword(self.game, games_with_a_season(), "game")
            draft.put(new_plan(draft, self.sides, self.seed, game))
            draft.emit(SeasonBeingPlanned(name=info.name, umpire=draft.author.name, schedule=str(self.schedule)))
            renew_secrets(draft)
            return
        announce_campaign(draft)
        scenario = scenario_named(self.scenario)
        options = {name: value for name, value in scenario.options.items() if name not in Tempo._fields}
        set_up(draft, scenario.model_copy(update={"options": options}))
        invite(draft, battle=scenario.map is None)


class CreateFromFile(Command):
    kind: Literal["create-from-file"] = "create-from-file"
    text: str
    name: str | None = None
    """Without one, it takes the scenario's."""
    schedule: Schedule = Schedule()

    def apply(self, draft: Draft) -> None:
        scenario = read_scenario(decoding.parse(self.text))
        found_campaign(draft, self.name or scenario.name, self.schedule, first_week_ends(self.schedule, draft.now))
        announce_campaign(draft)
        set_up(draft, scenario)
        invite(draft)

    def summary(self) -> str:
        return "create from a file"
