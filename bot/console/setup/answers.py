"""The guided set-up's answers so far, which travel in its components' ids."""

from dataclasses import dataclass
from datetime import time
from urllib.parse import quote, unquote

from bot.console.address import item_key
from rules.campaign.planning.built_in import ReadyScenario, settings
from rules.campaign.planning.create import CreateByMenus, Tempo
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


def _code(setting: ReadyScenario | None) -> str:
    """Short, whatever the scenario is called."""
    return item_key(Checkbox(setting.key, "")) if setting else ""


@dataclass(frozen=True)
class Answers:
    setting: ReadyScenario | None
    """None for a season of the umpire's own."""
    sides: int
    seed: int
    schedule: Schedule
    tempo: str = next(iter(TEMPOS))

    @property
    def state(self) -> str:
        numbers = self.sides, self.seed, list(TEMPOS).index(self.tempo), self.schedule.day
        clock = f"{self.schedule.at:%H%M}", quote(self.schedule.zone)
        return ".".join((_code(self.setting), *map(str, numbers), *clock))

    @classmethod
    def read(cls, state: str) -> "Answers":
        try:
            code, sides, seed, tempo, day, at, zone = state.split(".", 6)
            setting = {_code(each): each for each in (None, *settings())}[code]
            schedule = Schedule(day=int(day), at=time(int(at[:2]), int(at[2:])), zone=unquote(zone))
            return cls(setting, int(sides), int(seed), schedule, list(TEMPOS)[int(tempo)])
        except (ValueError, LookupError):
            raise Refusal("That message is from an older Wardroom. Give `/campaign create` again.") from None

    def command(self, name: str) -> CreateByMenus:
        command = CreateByMenus(name=name, tempo=TEMPOS[self.tempo], schedule=self.schedule)
        if self.setting:
            return command.replace(scenario=self.setting.key)
        return command.replace(sides=self.sides, seed=self.seed)
