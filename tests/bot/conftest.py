import pytest

from tests.bot.helpers import CREATE, skip_the_drawing


@pytest.fixture
async def campaign(say):
    """Thursday 1 January 2026. alice has Hood and bob has Kra'Vak: heavy cruisers, with hull rows 6/5/5."""
    await say(
        CREATE,
        "alice: /campaign join side:Federation",
        "bob: /campaign join side:Klingon",
        "alice: /ship commission design:Heavy cruiser name:Hood",
        "bob: /ship commission design:Heavy cruiser name:Kra'Vak",
    )


@pytest.fixture
async def battle(say, campaign):
    await say(
        "umpire: /umpire set target:Hood/captain field:points value:30",
        "umpire: /umpire battle start name:Skirmish kind:table",
    )


@pytest.fixture
def undrawn(monkeypatch):
    skip_the_drawing(monkeypatch)


@pytest.fixture
async def refereed(say, undrawn, campaign):
    """Turn 1 of Duel, with a day for orders. The ships face each other 20 MU apart, at velocity 2."""
    await say(
        "umpire: /umpire battle start name:Duel",
        "umpire: /umpire battle place ship:Hood x:-10 y:0 course:3 velocity:2",
        "umpire: /umpire battle place ship:Kra x:10 y:0 course:9 velocity:2",
    )


@pytest.fixture
async def decision(say, battle):
    """alice is asked whether Hood's Captain avoids 3 damage, and has eight hours to say."""
    return await say("bob: /ship damage ship:Hood points:3")
