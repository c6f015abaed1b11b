"""A campaign's beginning and end, and its move to another server."""

from typing import ClassVar, Literal

from pydantic import AwareDatetime

from rules.battle.battle import open_battles
from rules.campaign.closing import close_battle
from rules.campaign.events import CampaignClosed, CampaignOpened
from rules.campaign.gazette import standings
from rules.campaign.proposals import Proposal
from rules.campaign.scenarios import scenario_named, set_up
from rules.campaign.starmap.atlas import Atlas
from rules.campaign.starmap.charts import Mapped, final_chart
from rules.campaign.starmap.honours import honours, verdict
from rules.campaign.starmap.records import Encounter, unsettled
from rules.campaign.starmap.secrecy import LABEL, SEASON
from rules.core.charter import Charter, Member
from rules.core.draft import Command, Draft
from rules.core.names import fold, new_name, quoted
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule


def renew_secrets(draft: Draft) -> None:
    """See that the week, each open battle and any season have a live secret, and that nothing else has."""
    wanted: dict[int | None, str] = {battle.id: battle.name for battle in open_battles(draft)}
    wanted |= {} if draft.charter.closed else {None: f"Week {draft.week}"}
    wanted |= {SEASON: LABEL} if draft.find(Atlas, 0) and not draft.charter.closed else {}
    for secret in draft.dice.live():
        if wanted.get(secret.battle) == secret.label:
            del wanted[secret.battle]
        else:
            draft.emit(draft.dice.reveal(secret.battle))
    draft.emit(*(draft.dice.commit(label, battle) for battle, label in wanted.items()))


def end_campaign(draft: Draft) -> None:
    """A season ends with its honours, and with the map laid open."""
    for battle in open_battles(draft):
        close_battle(draft, battle, None)
    for proposal in draft.all(Proposal):
        draft.drop(Proposal, proposal.id)
    for encounter in unsettled(draft):
        draft.drop(Encounter, encounter.id)
    draft.update(draft.charter, closed=True)
    closed = CampaignClosed(name=draft.charter.name, weeks=draft.week, standings=standings(draft))
    if (atlas := draft.find(Atlas, 0)) and atlas.sides:
        closed = closed.but(verdict=verdict(closed.standings), honours=tuple(honours(draft, atlas.sides)))
        draft.emit(closed, Mapped(text="The map as the season ended, with nothing hidden.", chart=final_chart(draft)))
    else:
        draft.emit(closed)
    renew_secrets(draft)


def require_manager(member: Member, deed: str) -> None:
    if not member.manages:
        raise Refusal(f"{deed} a campaign needs the Manage Server permission. Ask someone who has it.")


def _begin(draft: Draft, deed: str) -> None:
    require_manager(draft.author, deed)
    draft.final, draft.undoable = True, False


class Create(Command):
    kind: Literal["create"] = "create"
    name: str
    scenario: str | None = None
    day: str | None = None
    time: str | None = None
    timezone: str | None = None

    def carry_out(self, draft: Draft) -> None:
        _begin(draft, "Creating")
        schedule = Schedule().changed(self.day, self.time, self.timezone)
        due = schedule.next_after(draft.now)
        charter = draft.put(
            Charter(name=new_name(self.name, "campaign"), umpires=(draft.author,), schedule=schedule, week_due=due)
        )
        draft.emit(CampaignOpened(name=charter.name, umpire=draft.author.name, schedule=str(schedule), due=due))
        renew_secrets(draft)
        if self.scenario:
            set_up(draft, scenario_named(self.scenario))


class Resettle(Command):
    """The first command in a campaign that has been read from an export."""

    kind: Literal["resettle"] = "resettle"
    after_close: ClassVar[bool] = True
    as_of: AwareDatetime | None = None
    """The pause dates from the export, so that battles resume with the time that they had left."""

    def carry_out(self, draft: Draft) -> None:
        _begin(draft, "Importing")
        charter = draft.charter
        umpires = charter.umpires if draft.by_umpire else (*charter.umpires, draft.author)
        draft.update(charter, umpires=umpires, paused_at=charter.paused_at or min(self.as_of or draft.now, draft.now))
        draft.announce(
            f"{draft.author.name} has brought {charter.name} here, in week {charter.week}, with new dice secrets. "
            "It is paused until `/umpire turn resume`."
        )
        renew_secrets(draft)


class OpenTheBooks(Command):
    """Comes before a full export, which must hold no secret that is still in use."""

    kind: Literal["open-the-books"] = "open-the-books"
    after_close: ClassVar[bool] = True

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("take a full export; `/campaign export` gives your own view")
        draft.announce(
            f"Umpire {draft.author.name} has taken a full export, which shows all that is sealed. "
            "The dice secrets in use are revealed and replaced."
        )
        draft.emit(*(draft.dice.reveal(secret.battle) for secret in draft.dice.live()))
        renew_secrets(draft)


class Close(Command):
    kind: Literal["close"] = "close"
    after_close: ClassVar[bool] = True
    erase: str | None = None
    """The campaign's name, typed out, if it is also to be erased."""
    reason: str | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("close the campaign")
        name = draft.charter.name
        if self.erase is not None and fold(self.erase) != fold(name):
            raise Refusal(f"{quoted(self.erase)} is not this campaign's name. To erase it for good, type {name}.")
        if draft.charter.closed and self.erase is None:
            raise Refusal(f"{name} is already closed. To erase it for good, give its name as `erase`.")
        end_campaign(draft)
        if self.erase is not None:
            draft.announce("Its records have been erased for good.")
        draft.give_reason(self.reason)
