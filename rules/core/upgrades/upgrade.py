"""What an upgrade is given, and gives back."""

from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]
Upgrade = Callable[[Stored], Stored]
