"""Finding the officer that someone means: by name, as `Hood/captain`, or by post alone aboard a known ship."""

from dataclasses import dataclass

from rules.core.draft import Draft
from rules.core.names import find, fold, matching
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.core.state import Campaign
from rules.officers.cultures import culture_of, ref
from rules.officers.officer import BridgePost, Health, Officer, aboard, at_post


@dataclass(frozen=True)
class _Styled:
    """An officer under their rank and name, as the bot prints them and people copy them."""

    name: str
    officer: Officer


def officer_named(campaign: Campaign, typed: str, ship: int | None = None) -> Officer:
    if officer := campaign.by_number(Officer, typed):
        return officer
    officers = sorted(campaign.all(Officer), key=lambda officer: not officer.serving)
    if exact := [officer for officer in officers if fold(officer.name) == fold(typed)]:
        return exact[0]
    if ship is not None:
        if post := _post(campaign, campaign.get(Ship, ship), typed):
            return _holder(campaign, campaign.get(Ship, ship), post)
        if len(crew := matching(typed, aboard(campaign, ship))) == 1:
            return crew[0]
    if not matching(typed, officers):
        if "/" in typed:
            ship_name, _, title = typed.rpartition("/")
            their_ship = ship_named(campaign, ship_name.strip())
            return _holder(campaign, their_ship, culture_of(campaign, their_ship.side).post_named(title))
        if len(styled := matching(typed, (_Styled(ref(campaign, o).name, o) for o in officers))) == 1:
            return styled[0].officer
    return find(typed, officers, "officer")


def _post(campaign: Campaign, ship: Ship, typed: str) -> BridgePost | None:
    culture = culture_of(campaign, ship.side)
    spelt = fold(typed).replace(" ", "-")
    return next((post for post in BridgePost if spelt == post or fold(typed) == fold(culture.post_title(post))), None)


def _holder(campaign: Campaign, ship: Ship, post: BridgePost) -> Officer:
    if officer := at_post(campaign, ship.id, post):
        return officer
    filled = ", ".join(post for officer in aboard(campaign, ship.id) for post in officer.posts) or "none"
    raise Refusal(f"Nobody holds the post of {post} aboard {ship.name}. The posts filled: {filled}.")


def own_officer(draft: Draft, typed: str) -> Officer:
    """A serving officer whom the author may give orders to."""
    officer = officer_named(draft.view(), typed)
    draft.act_for(officer.side, ref(draft, officer).name)
    require_serving(draft, officer)
    return officer


def require_serving(campaign: Campaign, officer: Officer) -> None:
    if officer.serving:
        return
    fate = "dead" if officer.health is Health.DEAD else "retired" if officer.retired else "a prisoner"
    raise Refusal(f"{ref(campaign, officer).name} is {fate}.")
