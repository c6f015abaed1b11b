"""The options of the threshold deck."""

from typing import Literal

from pydantic import Field

from rules.core.options import OptionSet


class CardOptions(OptionSet):
    deck: Literal["stock", "fitted"] = Field(
        "stock", description="The 28 stock symbols, or only those that the battle's ships carry"
    )
    shuffle: Literal["turn", "draw"] = Field("turn", description="Shuffle once a battle turn, or for each draw")
    extra_cards: bool = Field(False, description="Add the no-effect, draw-2, draw-3 and event cards")
