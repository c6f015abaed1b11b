"""What a side may offer, give and write to another, as choices for the console."""

from collections.abc import Iterator

from rules.campaign.diplomacy.commands import TREATY_KINDS, OfferTreaty, why_not_offer
from rules.campaign.diplomacy.gifts import Give, why_keep_ship, why_keep_system
from rules.campaign.diplomacy.letters import LONGEST_LETTER, SendLetter
from rules.campaign.diplomacy.prisoners import OfferExchange, is_exchange_offered, prisoners_held
from rules.campaign.starmap.map import star_map_of
from rules.campaign.starmap.records import SideHoldings
from rules.core.choices import Choice, Item, Prompt, submenu
from rules.core.english import count
from rules.core.ships import fleet
from rules.core.state import View

_AMOUNTS = (10, 25, 50, 100, 200, 400)


def treaty_offers(view: View, own: int, other: int) -> Iterator[Choice]:
    for terms in TREATY_KINDS.values():
        if not why_not_offer(view, own, other, terms):
            yield Choice(f"Offer {terms}", OfferTreaty(side=f"#{other}", terms=terms))


def letter_prompt(label: str, other: int, name: str, answers: int | None = None) -> Prompt:
    def send(text: str) -> SendLetter:
        return SendLetter(side=f"#{other}", text=text, answers=answers)

    return Prompt(label, f"To {name}, sealed", send, longest=LONGEST_LETTER)


def gift_choices(view: View, own: int, other: int) -> Iterator[Item]:
    gift = Give(side=f"#{other}")

    def supply(most: int) -> Iterator[Choice]:
        amounts = [amount for amount in _AMOUNTS if amount < most] + [most] * bool(most)
        return (Choice(f"{amount} supply", gift.replace(supply=amount)) for amount in amounts)

    def ships() -> Iterator[Choice]:
        for ship in fleet(view, own):
            if not why_keep_ship(view, ship, other):
                yield Choice(
                    f"Give {ship.name}", gift.replace(ship=f"#{ship.id}"), f"{ship.design}, {ship.points} points"
                )

    def systems(held: tuple[str, ...]) -> Iterator[Choice]:
        for system in map(star_map_of(view).system, held):
            if not why_keep_system(view, own, system.name):
                yield Choice(f"Give {system.name}", gift.replace(system=system.name), f"pays {system.value} a week")

    if (ours := view.find(SideHoldings, own)) and view.find(SideHoldings, other):
        yield from submenu("Supply", lambda: supply(ours.supply), f"you have {ours.supply}; nobody else is told")
        yield from submenu("A system", lambda: systems(ours.systems), "everyone is told")
    yield from submenu("A ship", ships, "its officers stay with you")
    gives, takes = len(prisoners_held(view, own, other)), len(prisoners_held(view, other, own))
    if takes and not is_exchange_offered(view, own, other):
        yield Choice(
            "Exchange prisoners", OfferExchange(side=f"#{other}"), f"offer {gives} of theirs for {takes} of yours"
        )
    if gives:
        yield Choice("Free prisoners", gift.replace(prisoners=True), count(gives, "officer"))
