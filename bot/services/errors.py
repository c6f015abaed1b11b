"""Faults that are not Wardroom's own, told by their cause."""

from enum import Enum

import aiohttp
import discord

from bot.store.errors import is_corrupt, is_in_doubt, storage_fault

FAULT = "⚠ Something went wrong inside Wardroom; the host's log has the cause. `/campaign log` shows what stands."
DAMAGED = "Ask the host to run `wardroom check`, and to restore a backup."
NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


def status_of(error: BaseException) -> int | None:
    return error.status if isinstance(error, discord.HTTPException) else None


class DeliveryProblem(Enum):
    """Why a channel's posts are waiting."""

    PERMISSION = (
        "Discord is refusing Wardroom's posts in the campaign's channel (403). "
        "Give it View Channel, Send Messages, Embed Links and Attach Files there."
    )
    DELETED = "The campaign's channel has been deleted (404). An umpire's `/todo` in another channel offers to move it."
    REMOVED = "Wardroom has been removed from the campaign's server. Invite it again."
    RATE = "Discord is limiting how fast Wardroom may post (429). It will try again by itself."
    OUTAGE = "Discord is failing or out of reach (500 or no answer). Wardroom will try again by itself."

    @classmethod
    def of(cls, error: Exception, in_server: bool) -> "DeliveryProblem":
        status = status_of(error)
        if status not in (403, 404):
            return cls.RATE if status == 429 else cls.OUTAGE
        if not in_server:
            return cls.REMOVED
        return cls.PERMISSION if status == 403 else cls.DELETED

    @property
    def lasts(self) -> bool:
        """Until someone acts."""
        return self not in (DeliveryProblem.RATE, DeliveryProblem.OUTAGE)


def cause_of(error: Exception) -> str | None:
    """None for a fault in Wardroom itself."""
    if isinstance(error, discord.HTTPException):
        if error.status >= 500:
            return f"Discord is failing ({error.status})"
        return {
            429: "Discord is limiting how fast Wardroom may answer (429)",
            403: "Discord has refused Wardroom's answer (403)",
            404: "Discord has stopped waiting for the answer (404)",
        }.get(error.status)
    if isinstance(error, NETWORK_ERRORS):
        return "Discord is out of reach"
    return "this campaign's stored records are damaged" if is_corrupt(error) else storage_fault(error)


def error_reply(error: Exception, carried_out: bool) -> str:
    cause = cause_of(error)
    if cause is None:
        return FAULT
    if carried_out:
        return f"⚠ Your command was carried out, but its reply was lost: {cause}. `/campaign log` shows what stands."
    if is_in_doubt(error):
        return f"⚠ That failed because {cause}. Tell the host. `/campaign log` shows what stands."
    advice = "Try again shortly." if isinstance(error, NETWORK_ERRORS) else "Tell the host, then try again."
    return f"⚠ Nothing was changed, because {cause}. {DAMAGED if is_corrupt(error) else advice}"
