"""Which dice secrets a campaign has in use, and when each may be revealed."""

from rules.battle.battle import open_battles
from rules.campaign.starmap.hidden_dice import LABEL
from rules.campaign.starmap.map import StarMap
from rules.core.dice.roller import CAMPAIGN, CAMPAIGN_LABEL, SEASON, Secret
from rules.core.draft import Draft


def renew_secrets(draft: Draft) -> None:
    """See that the week, each open battle, any season and the campaign have a live secret, and nothing else has."""
    wanted: dict[int | None, str] = {battle.id: battle.name for battle in open_battles(draft)}
    if not draft.info.closed:
        wanted |= {CAMPAIGN: CAMPAIGN_LABEL, None: f"Week {draft.week}"}
        wanted |= {SEASON: LABEL} if draft.find(StarMap, 0) else {}
    for secret in draft.dice.unrevealed():
        if not secret.retired and wanted.get(secret.battle) == secret.label:
            del wanted[secret.battle]
        else:
            _take_out_of_use(draft, secret)
    draft.emit(*(draft.dice.commit(label, battle) for battle, label in wanted.items()))


def replace_secrets(draft: Draft) -> None:
    """For when someone may have learnt those in use."""
    for secret in draft.dice.live():
        _take_out_of_use(draft, secret)
    renew_secrets(draft)


def _take_out_of_use(draft: Draft, secret: Secret) -> None:
    if _still_tells(draft, secret):
        draft.dice.retire(secret)
    else:
        draft.emit(draft.dice.publish(secret))


def _still_tells(draft: Draft, secret: Secret) -> bool:
    """Only a week's is judged by its rolls. For any other, that there were no hidden ones is itself a secret."""
    if draft.info.closed:
        return False
    if secret.battle is None:
        return secret.has_hidden_rolls
    return secret.battle < 0 or any(battle.id == secret.battle for battle in open_battles(draft))
