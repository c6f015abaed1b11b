import pytest

from rules.core.dice.roller import Roller


@pytest.fixture
def dice(monkeypatch):
    """Every die shows 1, but for those scripted by how their reason begins: `dice("Hood", 6, 4)` for its fire."""
    scripts = {}

    def die(self, why, sides=6):
        return next((faces.pop(0) for start, faces in scripts.items() if faces and why.startswith(start)), 1)

    monkeypatch.setattr(Roller, "die", die)
    yield lambda start, *faces: scripts.setdefault(start, []).extend(faces)
    assert not any(scripts.values()), "a scripted die was never thrown"
