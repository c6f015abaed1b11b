"""The guided set-up's answers so far, which travel in its components' ids."""

from dataclasses import dataclass, field, replace
from datetime import time
from urllib.parse import quote, unquote

from bot.console.address import item_key
from rules.campaign.planning.built_in import ReadyScenario, settings
from rules.campaign.planning.create import CreateByMenus, Tempo
from rules.campaign.starmap.map import games_with_a_season
from rules.core.choices import Checkbox
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule

TEMPOS = {
    "A turn a day": Tempo(),
    "Two turns a day": Tempo(battle_hours=12, decision_hours=4),
    "A turn in two days": Tempo(battle_hours=48, decision_hours=24),
    "A turn an hour": Tempo(battle_hours=1, decision_hours=1),
    "Fire and move apart": Tempo(battle_hours=12, decision_hours=4, pace="two"),
}
MAP_SEEDS = 10_000


def _code(setting: ReadyScenario) -> str:
    """Short, whatever the scenario is called."""
    return item_key(Checkbox(setting.key, ""))


@dataclass(frozen=True)
class Answers:
    setting: ReadyScenario | None
    """None for a season of the umpire's own."""
    sides: int
    seed: int
    schedule: Schedule
    tempo: str = next(iter(TEMPOS))
    own_game: str = field(default_factory=lambda: games_with_a_season()[0])

    @property
    def game(self) -> str:
        return self.setting.game if self.setting else self.own_game

    @property
    def state(self) -> str:
        numbers = self.sides, self.seed, list(TEMPOS).index(self.tempo), self.schedule.day
        clock = f"{self.schedule.at:%H%M}", quote(self.schedule.zone)
        return ".".join((_code(self.setting) if self.setting else self.game, *map(str, numbers), *clock))

    @classmethod
    def read(cls, state: str) -> "Answers":
        try:
            code, sides, seed, tempo, day, at, zone = state.split(".", 6)
            setting = None if code in games_with_a_season() else {_code(each): each for each in settings()}[code]
            schedule = Schedule(day=int(day), at=time(int(at[:2]), int(at[2:])), zone=unquote(zone))
            answers = cls(setting, int(sides), int(seed), schedule, list(TEMPOS)[int(tempo)])
            return answers if setting else replace(answers, own_game=code)
        except (ValueError, LookupError):
            raise Refusal("That message is from an older Wardroom. Give `/campaign create` again.") from None

    def command(self, name: str) -> CreateByMenus:
        command = CreateByMenus(name=name, tempo=TEMPOS[self.tempo], schedule=self.schedule)
        if self.setting:
            return command.replace(scenario=self.setting.key)
        return command.replace(sides=self.sides, seed=self.seed, game=self.game)
