import pytest

from tests.bot.helpers import CREATE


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
async def decision(say, battle):
    """alice is asked whether Hood's Captain avoids 3 damage, and has eight hours to say."""
    return await say("bob: /ship damage ship:Hood points:3")
