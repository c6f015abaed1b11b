"""The screens of the guided set-up."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from functools import partial

from bot.console.screen import Item, Jump, Link, Row, Screen, Switch, buttons
from bot.console.setup.answers import TEMPOS, Answers
from bot.messages.markdown import bold, bullets, lines, paragraphs, plain, prose, when
from bot.pictures.star_map.quick import QuickStarMap
from rules.campaign.games import GAMES
from rules.campaign.planning.built_in import ReadyScenario, seasons_of, settings
from rules.campaign.planning.create import Tempo
from rules.campaign.planning.invitation import first_week_ends
from rules.campaign.planning.plan import map_table, new_plan
from rules.campaign.planning.preview import chart_of, lineup_of
from rules.campaign.starmap.map import games_with_a_season
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, MOST_HOMES, read_map
from rules.campaign.umpire.clock import Reschedule
from rules.core.choices import Prompt, dotted
from rules.core.english import count, listed
from rules.core.model import Tagged
from rules.core.names import LONGEST_NAME
from rules.core.schedule import DAYS
from rules.core.state import Campaign

OWN = "Your own season"
OWN_LINE = "Next you choose the map, names, cultures and fleets."
ZONES = (
    "UTC",
    *(f"Europe/{city}" for city in ("London", "Berlin", "Helsinki", "Moscow")),
    *(f"America/{city}" for city in ("New_York", "Chicago", "Denver", "Los_Angeles", "Halifax", "Sao_Paulo")),
    "Africa/Johannesburg",
    *(f"Asia/{city}" for city in ("Dubai", "Kolkata", "Singapore", "Tokyo")),
    *(f"Australia/{city}" for city in ("Perth", "Adelaide", "Brisbane", "Sydney")),
    "Pacific/Auckland",
)
EVENING_FIRST = (*range(17, 24), *range(17))


def _line(setting: ReadyScenario) -> str:
    star_map = setting.scenario.map
    sort = f"Season of {count(star_map.weeks or season_rules().weeks, 'week')}" if star_map else "One battle"
    return dotted(sort, f"{len(setting.fleets)} sides", GAMES[setting.game].title)


def _tempo_line(tempo: Tempo) -> str:
    asked = "for fire, and again for moves" if tempo.pace == "two" else "for a battle turn's orders"
    return f"{count(tempo.battle_hours, 'hour')} {asked}"


def _week_line(answers: Answers, now: datetime) -> str:
    ends = when(first_week_ends(answers.schedule, now))
    return f"The week turns every {plain(str(answers.schedule))}. The first ends {ends}."


def _text(answers: Answers, now: datetime) -> str:
    terms = [f"{answers.tempo}: {_tempo_line(TEMPOS[answers.tempo])}.", _week_line(answers, now)]
    if (setting := answers.setting) is None:
        return paragraphs(
            lines(f"{bold(OWN)} · {answers.sides} sides · {GAMES[answers.game].title}", OWN_LINE), bullets(terms)
        )
    sides = f"Seats: {listed(plain(side.name) for side in setting.scenario.side)}."
    head = lines(f"{bold(setting.scenario.name)} · {_line(setting)}", prose(setting.scenario.briefing))
    return paragraphs(head, bullets([sides, *terms]))


def _picture(answers: Answers) -> Tagged:
    if (setting := answers.setting) is None:
        plan = new_plan(Campaign({}), answers.sides, answers.seed, answers.game)
        return QuickStarMap(chart=chart_of(read_map(map_table(plan)), [side.name for side in plan.sides]))
    if star_map := setting.scenario.map:
        return QuickStarMap(chart=chart_of(star_map, [side.name for side in setting.scenario.side]))
    return lineup_of(setting)


def _settings(answers: Answers) -> Iterator[Switch]:
    def switch(setting: ReadyScenario) -> Switch:
        state = replace(answers, setting=setting, sides=min(MOST_HOMES, len(setting.fleets))).state
        return Switch(setting.scenario.name, state, _line(setting), setting is answers.setting)

    yield from (switch(setting) for setting in settings() if setting.is_season)
    # The game of a setting that was only looked at does not come along.
    game = games_with_a_season()[0] if answers.setting else answers.game
    own = replace(answers, setting=None, own_game=game)
    yield Switch(OWN, own.state, "A new map, your names and fleets", not answers.setting)
    yield from (switch(setting) for setting in settings() if not setting.is_season)


def _sides(answers: Answers) -> Iterator[Switch]:
    """Another number leads to the game's season for that many, or else to one of the umpire's own."""
    setting = answers.setting
    if setting and not setting.is_season:
        return
    seasons = [setting, *seasons_of(setting.game)] if setting else []
    for n in range(FEWEST_HOMES, MOST_HOMES + 1):
        fitting = next((season for season in seasons if len(season.fleets) == n), None)
        yield Switch(
            f"{n} sides",
            replace(answers, setting=fitting, sides=n, own_game=answers.game).state,
            chosen=n == answers.sides,
        )


def _tempos(answers: Answers) -> Iterator[Switch]:
    for label, tempo in TEMPOS.items():
        yield Switch(label, replace(answers, tempo=label).state, _tempo_line(tempo), label == answers.tempo)


def first_screen(answers: Answers, now: datetime) -> Screen:
    title = answers.setting.scenario.name if answers.setting else ""
    label = "Name it and start" if answers.setting else "Name it and go on"
    start = Prompt(label, "The campaign's name", answers.command, default=title, longest=LONGEST_NAME, main=True)
    rows = [
        Row("Setting", partial(_settings, answers), title or OWN),
        Row("Sides", partial(_sides, answers), as_buttons=True),
        Row("Pace", partial(_tempos, answers), answers.tempo),
        buttons(start, Link("Day, time and zone", partial(_clock_screen, answers, now))),
    ]
    return Screen(partial(_text, answers, now), rows, partial(_picture, answers))


def _clock_screen(answers: Answers, now: datetime) -> Screen:
    schedule = answers.schedule
    typed = Reschedule(day=DAYS[schedule.day], time=f"{schedule.at:%H:%M}", timezone=schedule.zone)

    def switch(label: str, **change: object) -> Switch:
        changed = schedule.replace(**change)
        return Switch(label, replace(answers, schedule=changed).state, chosen=changed == schedule)

    def times() -> Iterator[Item]:
        yield from (switch(f"{hour:02}:00", at=time(hour)) for hour in EVENING_FIRST)
        yield Prompt("Another time", "Such as 19:30 or 8pm", lambda text: typed.replace(time=text))

    def zones() -> Iterator[Item]:
        yield from (switch(zone.rpartition("/")[2].replace("_", " "), zone=zone) for zone in ZONES)
        yield Prompt("Another zone", "A large city, a country or UTC+2", lambda text: typed.replace(timezone=text))

    rows = [
        Row("Day", lambda: (switch(day, day=n) for n, day in enumerate(DAYS)), typed.day),
        Row("Time", times, typed.time),
        Row("Zone", zones, typed.timezone),
        buttons(Jump("‹ Done")),
    ]
    return Screen(partial(_week_line, answers, now), rows)
