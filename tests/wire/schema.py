"""Checking a request's body against Discord's own OpenAPI description, which is not ours to ship."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from tests.conftest import SHARED

DESCRIPTION = SHARED / "samples" / "discord-openapi.json"


@cache
def _description():
    description = json.loads(DESCRIPTION.read_text(encoding="utf-8"))
    # discord.py sends some ids as integers, which Discord takes.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return description


@cache
def _faults(method, route, body):
    description = _description()
    schema = description["paths"][route][method.lower()]["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": description["components"]})
    return [f"{method} {route} {e.json_path}: {e.message[-300:]}" for e in validator.iter_errors(json.loads(body))]


def faults_in(request):
    return [] if request.body is None else _faults(request.method, request.route, json.dumps(request.body))
