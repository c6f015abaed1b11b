"""A member's design in progress: starting it, changing it, and saving it for the club."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import ClassVar, Literal

from rules.battle.workshop import Workshop
from rules.campaign.fleet.designs import designs, import_designs
from rules.campaign.fleet.hidden_designs import design_to_read, unscanned
from rules.campaign.games import GAMES
from rules.campaign.starmap.map import StarMap, game_on
from rules.core.choices import Choice, Menu, Prompt, dotted
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.model import Personal, Subkind
from rules.core.names import LONGEST_NAME, fold, new_name
from rules.core.refusal import Refusal
from rules.core.ships import CampaignDesign, Design
from rules.core.state import Campaign, View

UNNAMED = "New design"


class DesignInProgress(Personal):
    kind: Literal["design-in-progress"] = "design-in-progress"
    undoable: ClassVar[bool] = False
    lasts: ClassVar[bool] = True
    design: Subkind[Design]
    differences: tuple[str, ...] = ()
    """Of a copy that has just been made, from its original."""


def may_design(campaign: Campaign, user: int) -> bool:
    return campaign.side_of(user) is not None or campaign.info.is_umpire(user)


def why_no_workshop(campaign: Campaign) -> str | None:
    """A season uses one game, which may have none."""
    if campaign.find(StarMap, 0) and not (game := game_on(campaign)).workshop:
        return f"This is a {game.title} season, whose designs are written as files, for `/ship import`."
    return None


def require_designer(campaign: Campaign, user: int) -> None:
    if why := why_no_workshop(campaign):
        raise Refusal(why)
    if not may_design(campaign, user):
        raise Refusal("You are not on a side. Take one with `/campaign join`.")


def workshop_of(design: Design) -> Workshop:
    if (workshop := GAMES[design.game].workshop) is None:
        raise Refusal(f"{GAMES[design.game].title} designs are written as files, for `/ship import`.")
    return workshop


def own_design(view: View, name: str) -> Design | None:
    """The one that saving under this name would replace."""
    own = (each.design for each in view.all(CampaignDesign) if each.brought_by == view.user)
    return next((design for design in own if fold(design.name) == fold(name)), None)


def is_saved(view: View, design: Design) -> bool:
    return own_design(view, design.name) == design


def _legal_copy(design: Design) -> Design:
    if (copy := workshop_of(design).copy(design)) is None:
        raise Refusal(f"No legal design is near enough to {design.name}. Start from a hull.")
    return copy


class EditDesign(Command):
    """It is kept out of the journal, so that nobody else can tell what is being designed."""

    kind: Literal["edit-design"] = "edit-design"
    sealed: ClassVar[bool] = True
    journaled: ClassVar[bool] = False
    design: Subkind[Design]

    def apply(self, draft: Draft) -> None:
        require_designer(draft, draft.author.id)
        draft.put(DesignInProgress(id=draft.author.id, design=_legal_copy(self.design)))


class CopyDesign(Command):
    """A copy of the author's own design keeps its name, so that saving it replaces that."""

    kind: Literal["copy-design"] = "copy-design"
    sealed: ClassVar[bool] = True
    journaled: ClassVar[bool] = False
    design: str
    replacing: bool = False
    """Whether its author has agreed to lose work that is not saved."""

    def apply(self, draft: Draft) -> None:
        require_designer(draft, draft.author.id)
        view = draft.view()
        original, work = design_to_read(view, self.design), view.find(DesignInProgress, view.user)
        copy = _legal_copy(original)
        if work and not (self.replacing or is_saved(view, work.design)):
            question = f"{work.design.name} is not saved. Replace it with a copy of {original.name}?"
            raise NeedsConfirmation(question, "Replace it", self.replace(replacing=True))
        differences = tuple(workshop_of(copy).differences(original, copy))
        named = copy if own_design(view, original.name) else copy.replace(name=UNNAMED)
        draft.put(DesignInProgress(id=view.user, design=named, differences=differences))


class SaveDesign(Command):
    kind: Literal["save-design"] = "save-design"
    name: str

    def apply(self, draft: Draft) -> None:
        require_designer(draft, draft.author.id)
        if (work := draft.find(DesignInProgress, draft.author.id)) is None:
            raise Refusal("You have no design in progress. Start one with `/ship build`.")
        named = work.design.replace(name=new_name(self.name, "design"))
        (saved,) = import_designs(draft, [named], built=True).values()
        draft.put(DesignInProgress(id=work.id, design=saved))

    def summary(self) -> str:
        return "save a design"


def start_menus(view: View) -> tuple[Menu, Menu]:
    return Menu("Start from a hull", _hulls), Menu("Copy a design", partial(_copies, view))


def _hulls() -> Iterator[Choice]:
    for workshop in filter(None, (game.workshop for game in GAMES.values())):
        for hull in workshop.hulls():
            yield Choice(hull.name, EditDesign(design=hull.replace(name=UNNAMED)), workshop.facts(hull))


def _copies(view: View) -> Iterator[Choice]:
    return iter(view.cached(_copy_choices))


def _copy_choices(view: View) -> list[Choice]:
    """The reader's own come first. Sensors may hide some of the rest."""
    hidden = {each.design.name for each in unscanned(view) if isinstance(each, CampaignDesign)}
    own = {each.design.name for each in view.all(CampaignDesign) if each.brought_by == view.user}
    choices: dict[str, Choice] = {}
    for design in sorted(designs(view), key=lambda design: design.name not in own):
        if design.name not in hidden and (detail := _copy_detail(design)):
            command = CopyDesign(design=design.name, replacing=True)
            choices.setdefault(fold(design.name), Choice(f"Copy {design.name}", command, detail))
    return list(choices.values())


@lru_cache(maxsize=256)
def _copy_detail(design: Design) -> str | None:
    """None for a design that cannot be copied."""
    workshop = GAMES[design.game].workshop
    if workshop and (copy := workshop.copy(design)):
        return dotted(f"{copy.points} points", *workshop.differences(design, copy))
    return None


def edit_menus(design: Design) -> list[Menu]:
    return list(workshop_of(design).menus(design, lambda changed: EditDesign(design=changed)))


def save_prompt(view: View, design: Design) -> Prompt:
    default = design.name * (design.name != UNNAMED)
    saved = is_saved(view, design)
    label = "Save a copy" if saved else "Save"
    return Prompt(
        label,
        "The design's name",
        lambda name: SaveDesign(name=name),
        "",
        default * (not saved),
        LONGEST_NAME,
        not saved,
    )
