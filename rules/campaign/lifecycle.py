"""A campaign's beginning and end, and its move to another server."""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar, Literal

from pydantic import AwareDatetime

from rules.battle.battle import open_battles
from rules.campaign.battles.end import close_battle
from rules.campaign.dice_secrets import renew_secrets, replace_secrets
from rules.campaign.diplomacy.joint_win import joint_win
from rules.campaign.events import CampaignClosed, CampaignOpened
from rules.campaign.files.events import CampaignErased, CampaignImported, FullExportTaken
from rules.campaign.files.scenarios import scenario_named, set_up
from rules.campaign.gazette import standings
from rules.campaign.proposals import Proposal
from rules.campaign.starmap.contest.season_end import honours, verdict
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.map_view import Mapped, final_map
from rules.campaign.starmap.records import Encounter, unsettled
from rules.campaign.starmap.week_news import MapRevealed
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.english import listed
from rules.core.names import fold, new_name, quoted
from rules.core.participants import CampaignInfo, Member
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule
from rules.core.state import Campaign


def final_result(campaign: Campaign) -> CampaignClosed:
    """Only a season on a star map has a verdict and honours."""
    closed = CampaignClosed(name=campaign.info.name, weeks=campaign.week, standings=standings(campaign))
    if (star_map := campaign.find(StarMap, 0)) and star_map.sides:
        won = joint_win(campaign, closed.standings) or verdict(closed.standings)
        return closed.replace(verdict=won, honours=tuple(honours(campaign, star_map.sides)))
    return closed


def end_campaign(draft: Draft) -> None:
    """A season ends with its honours, and with the map laid open."""
    for battle in open_battles(draft):
        close_battle(draft, battle, None)
    for proposal in draft.all(Proposal):
        draft.drop(Proposal, proposal.id)
    for encounter in unsettled(draft):
        draft.drop(Encounter, encounter.id)
    draft.update(draft.info, closed=True)
    closed = final_result(draft)
    if closed.verdict:
        draft.emit(closed, Mapped(news=(MapRevealed(),), chart=final_map(draft)))
    else:
        draft.emit(closed)
    renew_secrets(draft)


def require_manager(member: Member, deed: str) -> None:
    if not member.manages:
        raise Refusal(f"{deed} a campaign needs the Manage Server permission. Ask someone who has it.")


def _begin(draft: Draft, deed: str) -> None:
    require_manager(draft.author, deed)
    draft.final, draft.undoable = True, False


def found_campaign(draft: Draft, name: str, schedule: Schedule, due: datetime) -> CampaignInfo:
    _begin(draft, "Creating")
    name = new_name(name, "campaign")
    return draft.put(CampaignInfo(name=name, umpires=(draft.author,), schedule=schedule, week_due=due))


def announce_campaign(draft: Draft) -> None:
    info = draft.info
    draft.emit(CampaignOpened(name=info.name, umpire=draft.author.name, schedule=str(info.schedule), due=info.week_due))
    renew_secrets(draft)


class Create(Command):
    kind: Literal["create"] = "create"
    name: str
    scenario: str | None = None
    day: str | None = None
    time: str | None = None
    timezone: str | None = None

    def apply(self, draft: Draft) -> None:
        schedule = Schedule().changed(self.day, self.time, self.timezone)
        found_campaign(draft, self.name, schedule, schedule.next_after(draft.now))
        announce_campaign(draft)
        if self.scenario:
            set_up(draft, scenario_named(self.scenario))


class ImportCampaign(Command):
    """The first command in a campaign that has been read from an export."""

    kind: Literal["resettle"] = "resettle"
    after_close: ClassVar[bool] = True
    as_of: AwareDatetime | None = None
    """The pause dates from the export, so that battles resume with the time that they had left."""

    def apply(self, draft: Draft) -> None:
        _begin(draft, "Importing")
        info = draft.info
        umpires = info.umpires if draft.by_umpire else (*info.umpires, draft.author)
        draft.update(info, umpires=umpires, paused_at=info.paused_at or min(self.as_of or draft.now, draft.now))
        draft.emit(CampaignImported(by=draft.author.name, name=info.name, week=info.week))
        renew_secrets(draft)


class ExportAll(Command):
    """Comes before a full export, which must hold no secret that is still in use."""

    kind: Literal["open-the-books"] = "open-the-books"
    after_close: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("take a full export; `/campaign export` gives your own view")
        draft.emit(FullExportTaken(umpire=draft.author.name))
        replace_secrets(draft)


def _what_closing_does(draft: Draft) -> Iterator[str]:
    if battles := open_battles(draft):
        yield f"It ends {listed((battle.name for battle in battles), most=6)} in a draw, and shows every ship's state."
    if (star_map := draft.find(StarMap, 0)) and star_map.sides:
        yield "It lays the map open: everyone sees where every ship is, and no undo can hide that again."
    yield "It reveals the dice secrets, and with them every hidden roll."


class Close(Command):
    kind: Literal["close"] = "close"
    after_close: ClassVar[bool] = True
    erase: str | None = None
    """The campaign's name, typed out, if it is also to be erased. That is confirmation enough."""
    reason: str | None = None
    confirmed: bool = False

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("close the campaign")
        name = draft.info.name
        if self.erase is not None and fold(self.erase) != fold(name):
            raise Refusal(f"{quoted(self.erase)} is not this campaign's name. To erase it for good, type {name}.")
        if draft.info.closed and self.erase is None:
            raise Refusal(f"{name} is already closed. To erase it for good, give its name as `erase`.")
        if self.erase is None and not self.confirmed:
            raise NeedsConfirmation(
                f"Close {name}? Nobody can play on, and its records can still be read.",
                "Close the campaign",
                self.replace(confirmed=True),
                list(_what_closing_does(draft)),
            )
        end_campaign(draft)
        if self.erase is not None:
            draft.emit(CampaignErased())
        draft.give_reason(self.reason)
