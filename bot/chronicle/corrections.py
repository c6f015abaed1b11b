"""Old news, less the deaths that an umpire has since corrected."""

from collections.abc import Iterable, Iterator

from bot.messages.news.deeds import deed_text
from rules.campaign.gazette import losses
from rules.campaign.news import Gazette, OfficerNews, ShipLoss, StoredNews
from rules.campaign.starmap.missions.away_missions import less_corrected_deaths
from rules.core.events import Event
from rules.core.state import View
from rules.officers.deeds import is_loss_with
from rules.officers.events import Died
from rules.officers.officer import Officer, standing_record


class CorrectedDeaths:
    def __init__(self, view: View) -> None:
        self._view = view
        deaths = ((o, line) for o in view.all(Officer) for line in o.service if line.mark == "death")
        self._deaths = [(officer, line) for officer, line in deaths if line not in standing_record(officer)]

    def stands(self, death: Died) -> bool:
        officer = self._view.find(Officer, death.officer.id)
        return officer is None or any(line.deed == death.cause for line in standing_record(officer))

    def gazette(self, gazette: Gazette) -> Gazette:
        """Its losses are read afresh from the records if one of its deaths has been corrected."""
        if not self._deaths:
            return gazette
        afresh = any(death.week == gazette.week for _, death in self._deaths)
        sections = (
            section.replace(
                items=tuple(
                    losses(self._view, gazette.week)
                    if afresh and section.topic == "losses"
                    else self.items(section.items)
                )
            )
            for section in gazette.sections
        )
        return gazette.replace(sections=tuple(sections))

    def items(self, items: Iterable[Event]) -> Iterator[Event]:
        for item in items:
            match item:
                case OfficerNews():
                    living = {officer.id for officer, death in self._deaths if death.deed in item.deeds}
                    if officers := tuple(officer for officer in item.officers if officer.id not in living):
                        yield item.replace(officers=officers)
                case ShipLoss():
                    living = {officer.id for officer, death in self._deaths if is_loss_with(death.deed, item.ship)}
                    yield item.replace(crew=tuple(officer for officer in item.crew if officer.id not in living))
                case StoredNews(text=text) if any(
                    o.name in text and deed_text(d.deed) in text for o, d in self._deaths
                ):
                    pass
                case _:
                    yield less_corrected_deaths(item, [officer for officer, _ in self._deaths])
