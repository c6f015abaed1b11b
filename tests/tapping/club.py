"""A club of six on three sides plays two seasons by tap, with a dropout, a latecomer, an alliance and a betrayal."""

from collections import Counter
from datetime import timedelta

from bot.sandbox import simcord_patches
from bot.sandbox.script import perform
from bot.store import journal
from rules.battle.battle import Battle
from rules.campaign.diplomacy.treaties import treaty_between
from rules.campaign.news import Gazette
from rules.core.participants import Player
from rules.core.ships import Ship, answering_for, fleet
from rules.fullthrust.referee_events import Fired
from rules.officers.officer import Health, Officer, standing_record
from tests.tapping.club_member import ClubMember
from tests.tapping.phone import text_of

SEATS = {"Romulan": ("alice", "dave"), "Cardassian": ("bob", "erin"), "Free Worlds": ("carol", "frank")}
DROPOUT, TEAMMATE, LATECOMER = "erin", "bob", "grace"
CENTRE, LANES_TO_THE_CENTRE = "Thuban", 2
SPEECHES = (
    "We have come to keep order, and we have brought enough guns to keep it.",
    "The Electors can count. So can my gunners.",
    "No more Autarchs. Not theirs, and not ours.",
    "I have read the treaty twice, and I am looking for the door.",
    "Tell them that we are coming, and that we are cross.",
)


class Club:
    """The players see only their screens. The campaign is read to judge them."""

    def __init__(self, server, weeks, delegating):
        """With `delegating`, they leave every battle to their captains. Without, they give orders turn by turn."""
        self.server, self.weeks, self.delegating = server, weeks, delegating
        self.members = {name: ClubMember(server, name) for names in SEATS.values() for name in names}
        self.everyone = dict(self.members)
        self.seasons, self.asked, self.with_ships = [], set(), set()
        self.allied_battles = set()

    def messages(self):
        return simcord_patches.stored_messages(self.server.env)

    def channel(self):
        return [message for message in self.messages() if not message.is_ephemeral]

    async def loaded(self):
        return await self.server.bot.service.at(self.server.channel.id)

    async def umpire(self, line):
        sent = await perform(self.server, f"umpire: {line}", self.server.path.parent)
        assert not any(message.text.startswith("⚠") for message in sent), sent

    async def play(self, create):
        """`create` is what the umpire does on the first day."""
        for line in create:
            await self.umpire(line)
        for side, (first, second) in SEATS.items():
            for name, label in ((first, f"Join {side}"), (second, f"Join {side}"), (first, "Accept")):
                await self.members[name].tap(self.members[name].on_posts(label)[-1])
        await self._season(self._first_seasons_story)
        await self.umpire("/campaign next")
        self._check_what_carried_over(self.seasons[0].campaign, (await self.loaded()).campaign)
        await self._season(self._second_seasons_story)
        await self._check_the_story()
        assert self.server.errors() == []

    async def _season(self, story):
        for week in range(1, self.weeks + 1):
            await story(week)
            await self._week()
            if (await self.loaded()).campaign.info.closed:
                break
        self.seasons.append(await self.loaded())
        assert self.seasons[-1].campaign.info.closed
        assert self.channel()[-1].attachments[0]["filename"].endswith("chronicle.html")
        for name in self.members:
            assert (len(self.seasons), name) in self.asked & self.with_ships, f"{name} had no ships, or was not asked"

    async def _first_seasons_story(self, week):
        alice = self.members["alice"]
        if week == 1:
            for member in self.members.values():
                await member.open("Week 1", "Officers", "Be an officer")
                await member.press("")
            await alice.open("Diplomacy", "Free Worlds", "Offer alliance")
        elif week == 2:
            del self.members[DROPOUT]
        elif week == 3:
            await self._check_who_commands(DROPOUT, TEAMMATE)
        elif week == 4:
            late = self.members[LATECOMER] = self.everyone[LATECOMER] = ClubMember(self.server, LATECOMER)
            await late.tap(late.on_posts("Take a seat: Cardassian")[-1])
        if week == max(3, self.weeks - 4):
            await alice.open("Diplomacy", "Free Worlds", "End the alliance", "Give notice")
        if week <= len(SPEECHES):
            speaker = list(self.members.values())[(2 * week - 2) % len(self.members)]
            await speaker.open("Story")
            if speaker.find("Speak"):
                await speaker.type_in("Speak", SPEECHES[week - 1])

    async def _second_seasons_story(self, week):
        """Each side sends a fleet to the centre, so that two allies fight the third there."""
        if week == 1:
            await self.members["carol"].open("Diplomacy", "Cardassian", "Offer alliance")
            for first, _ in SEATS.values():
                await self.members[first].send_own_fleet(CENTRE)
        for member in self.members.values():
            member.keeps_routes = week <= LANES_TO_THE_CENTRE

    async def _check_who_commands(self, absent, present):
        campaign = (await self.loaded()).campaign
        absent, present = (self.everyone[name].member.id for name in (absent, present))
        ships = [ship for ship in fleet(campaign, campaign.side_of(absent)) if ship.owner == absent]
        assert ships
        assert {answering_for(campaign, ship, self.server.env.now()) for ship in ships} == {present}

    async def _week(self):
        """Each plays as the week begins, and again whenever they are pinged."""
        season, campaign = len(self.seasons) + 1, (await self.loaded()).campaign
        for name, member in self.members.items():
            if any(ship.owner == member.member.id for ship in fleet(campaign)):
                self.with_ships.add((season, name))
        read = dict.fromkeys(self.members)
        while (left := campaign.info.week_due - self.server.env.now()) > timedelta(0):
            due = [
                name for name, member in self.members.items() if read[name] is None or member.pinged_since(read[name])
            ]
            for name in due:
                member = self.members[name]
                seen = len(member.screens)
                read[name] = len(self.messages())
                await member.do_what_is_due(self.delegating)
                if any("Where next?" in screen for screen in member.screens[seen:]):
                    self.asked.add((season, name))
            await self._note_allies()
            await self.server.wait(
                min(timedelta(minutes=10) if due else timedelta(days=1), left + timedelta(minutes=1))
            )

    async def _note_allies(self):
        loaded = await self.loaded()
        for battle in loaded.campaign.all(Battle):
            if battle.open or battle.closed_week == loaded.campaign.week:
                pairs = ((a, b) for a in battle.sides for b in battle.sides if a != b)
                allies = (pair for pair in pairs if treaty_between(loaded.campaign, *pair))
                self.allied_battles |= {(loaded.id, battle.id, *pair) for pair in allies}

    def _check_what_carried_over(self, old, new):
        survivors = [
            officer for officer in old.all(Officer) if officer.health is not Health.DEAD and not officer.retired
        ]
        for officer in survivors:
            now, deeds = new.get(Officer, officer.id), [line.deed for line in standing_record(officer)]
            assert (now.name, now.rank, now.points) == (officer.name, officer.rank, officer.points)
            assert [line.deed for line in now.service][: len(deeds)] == deeds
        assert any(len(officer.service) > 2 for officer in survivors)
        for player in (player for player in old.all(Player) if not player.left):
            assert new.side_of(player.id) == player.side
            assert {ship.name for ship in fleet(old, player.side)} & {ship.name for ship in fleet(new, player.side)}

    async def _check_the_story(self):
        story = "\n".join(map(text_of, self.channel()))
        for happened in (
            f"{DROPOUT} missed a week: {TEAMMATE} commands",
            f"has a vacant seat: {DROPOUT}",
            "Romulan and Free Worlds sign an alliance",
            "Romulan breaks its alliance with Free Worlds",
            f"> “{SPEECHES[0]}”",
        ):
            assert happened in story
        fired = set()
        for season in self.seasons:
            entries = await journal.between(self.server.bot.service.database, season.id, 1, 100_000)
            assert sum(isinstance(e, Gazette) for entry in entries for e in entry.events) == season.campaign.week
            fired |= self._who_fired(season, entries)
        assert fired
        assert not fired & self.allied_battles
        firers = {(season, battle, side) for season, battle, side, _ in fired}
        assert any({(*where, a), (*where, b)} <= firers for *where, a, b in self.allied_battles), "no allies fought"
        pages = self.front_pages()
        assert len(pages) == sum(season.campaign.week for season in self.seasons)
        assert max(len(page.split()) for page in pages) <= 200
        for season in (pages[: self.seasons[0].campaign.week], pages[self.seasons[0].campaign.week :]):
            said = Counter(line.strip("-* ") for page in season for line in page.split("\n")[1:] if line)
            assert not [line for line, times in said.items() if times > 1]

    def _who_fired(self, season, entries):
        """Each is a season, a battle, a side and the side that it fired on."""
        return {
            (season.id, entry.concerns, *(season.campaign.get(Ship, ship.id).side for ship in (e.ship, e.target)))
            for entry in entries
            for e in entry.events
            if isinstance(e, Fired)
        }

    def front_pages(self):
        """Each begins with its ping."""
        return [text for text in map(text_of, self.channel()) if " Gazette: week " in text]

    def write(self, folder):
        """The channel with its pictures, and each player's screens."""
        folder.mkdir(parents=True, exist_ok=True)
        posts = []
        for number, message in enumerate(self.channel()):
            labels = [f"[{each['label']}]" for row in message.components for each in row["components"]]
            for file in message.attachments:
                labels.append(name := f"{number}-{file['filename']}")
                (folder / name).write_bytes(self.server.env.backend.cdn.get(file["url"]))
            posts.append(f"{text_of(message)}\n{' '.join(labels)}".strip())
        (folder / "channel.txt").write_text("\n\n---\n".join(posts), encoding="utf-8")
        for name, member in self.everyone.items():
            (folder / f"{name}.txt").write_text("\n\n---\n".join(member.screens), encoding="utf-8")
