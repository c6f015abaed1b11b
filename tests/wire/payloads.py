"""What Discord sends, with only the fields that discord.py needs."""

import base64

APPLICATION = "123456789012345678"
TOKEN = f"{base64.b64encode(APPLICATION.encode()).decode()}.made.up"
GUILD = "700000000000000001"
CHANNEL = "700000000000000002"
USERS = {"umpire": "800000000000000001", "alice": "800000000000000002", "bob": "800000000000000003"}
EVERY_PERMISSION = str(2**50 - 1)
LONG_AGO = "2026-01-01T00:00:00+00:00"


def user(name, id):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None}


BOT = user("Wardroom", APPLICATION) | {"bot": True}
TEXT_CHANNEL = {"id": CHANNEL, "type": 0, "name": "campaign", "position": 0, "permission_overwrites": []}
SERVER = {"id": GUILD, "name": "Club", "unavailable": False, "channels": [TEXT_CHANNEL], "member_count": 4}
ABOUT = {
    "id": APPLICATION,
    "name": "Wardroom",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user("umpire", USERS["umpire"]),
    "verify_key": "",
}


def ready(gateway):
    guilds = [{"id": GUILD, "unavailable": True}]
    return {"user": BOT, "guilds": guilds, "session_id": "one", "resume_gateway_url": gateway, "shard": [0, 1]}


def message(id, channel, body):
    return {
        "id": id,
        "channel_id": channel,
        "author": BOT,
        "type": 0,
        "timestamp": LONG_AGO,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
    }


def interaction(id, name, type, data):
    permissions = EVERY_PERMISSION if name == "umpire" else "0"
    return {
        "id": id,
        "application_id": APPLICATION,
        "type": type,
        "data": data,
        "token": f"token-{id}",
        "version": 1,
        "guild_id": GUILD,
        "channel": TEXT_CHANNEL,
        "member": {"user": user(name, USERS[name]), "roles": [], "flags": 0, "permissions": permissions},
        "app_permissions": EVERY_PERMISSION,
        "attachment_size_limit": 10 * 2**20,
    }


def slash(path, options):
    name, *inner = path.split()
    given = [{"name": option, "type": 3, "value": value} for option, value in options.items()]
    for depth, part in enumerate(reversed(inner)):
        given = [{"name": part, "type": 2 if depth else 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given}
