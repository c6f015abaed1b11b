"""`/cruiser chit`: a draw at a table, or a fleet commander's pick."""

from typing import ClassVar, Literal

from rules.battle.battle import Battle, enter_battle
from rules.core.draft import Command, Draft
from rules.core.events import Audience
from rules.core.names import find
from rules.core.refusal import Refusal
from rules.starcruiser.events import LastSquadronActs, PickOrdered
from rules.starcruiser.records import contacts_of
from rules.starcruiser.turn import chit_draw as cups
from rules.starcruiser.turn.chit_draw import SQUADRONS_FOR_FLEET_COMMANDERS, Cup
from rules.starcruiser.turn.fleet_commanders import pick_squadron, picks_left


class DrawChit(Command):
    kind: Literal["draw-chit"] = "draw-chit"
    sealed: ClassVar[bool] = True
    squadron: str | None = None
    battle: str | None = None
    take_back: bool = False
    """The pick that the author's side has made ahead."""

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, self.battle)
        if self.take_back:
            self._take_back(draft, battle)
            return
        if battle.refereed:
            self._pick_in_advance(draft, battle)
            return
        cup = draft.find(Cup, battle.id) or cups.form_squadrons(draft, battle)
        if cups.is_spent(draft, cup):
            raise Refusal("Every squadron has acted this turn. `/battle next` ends it, and refills the cup.")
        if self.squadron and not cup.acted:
            raise Refusal("A turn opens with a draw. Leave out `squadron`.")
        cup = pick_squadron(draft, cup, self._chosen(draft, cup)) if self.squadron else cups.draw_chit(draft, cup)
        if cups.is_spent(draft, cup):
            draft.emit(LastSquadronActs())

    def _take_back(self, draft: Draft, battle: Battle) -> None:
        side, refereed = draft.side_of(draft.author.id), battle.refereed and draft.find(Cup, battle.id)
        plot = contacts_of(draft, battle.id, side) if refereed and side and side in battle.sides else None
        if plot is None or plot.pick is None:
            raise Refusal("Your side has no pick to take back.")
        draft.update(plot, pick=None)
        draft.emit(PickOrdered(audience=Audience(users=(draft.author.id,)), squadron=None))

    def _pick_in_advance(self, draft: Draft, battle: Battle) -> None:
        cup = draft.find(Cup, battle.id)
        if cup is None:
            raise Refusal(f"{battle.name} is not fought with chits.")
        if not self.squadron:
            raise Refusal("In a refereed battle the bot draws. Name a `squadron` for your fleet commander to activate.")
        chosen = self._chosen(draft, cup)
        draft.update(contacts_of(draft, battle.id, cup.squadrons[chosen].side), pick=chosen)
        draft.emit(PickOrdered(audience=Audience(users=(draft.author.id,)), squadron=cup.squadrons[chosen].name))

    def _chosen(self, draft: Draft, cup: Cup) -> int:
        """Both sides may have a squadron of one name."""
        side = draft.side_of(draft.author.id)
        squadron = find(self.squadron or "", sorted(cup.squadrons, key=lambda each: each.side != side), "squadron")
        draft.act_for(squadron.side, squadron.name)
        if not cup.has_fleet_commanders:
            raise Refusal(
                f"Fleet commanders come in only when each side has {SQUADRONS_FOR_FLEET_COMMANDERS} squadrons."
            )
        if not cups.still_fighting(draft, squadron):
            raise Refusal(f"{squadron.name} has no ship left in the fight.")
        if not picks_left(draft, cup, squadron.side):
            raise Refusal("Your fleet commander is lost, or has made as many picks this turn as their rating allows.")
        return cup.squadrons.index(squadron)
