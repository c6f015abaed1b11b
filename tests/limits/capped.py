"""Running the command line in a child process that may have no more than 512 MB of address space."""

import os
import subprocess
import sys
from pathlib import Path

CAP = 512 * 2**20
_PROGRAM = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, ({CAP}, {CAP}))
resource.setrlimit(resource.RLIMIT_CPU, ({{seconds}}, {{seconds}}))
{{code}}
"""
_COMMAND_LINE = """
from bot.cli import app
app()
"""


def capped(*arguments, folder, code=_COMMAND_LINE, cpu_seconds=120):
    """The limit on processor time only ends a child that would otherwise run for hours."""
    return subprocess.run(
        [sys.executable, "-c", _PROGRAM.format(code=code, seconds=cpu_seconds), *map(str, arguments)],
        capture_output=True,
        cwd=folder,
        encoding="utf-8",
        # glibc sets aside 64 MB of addresses for each thread's heap, which the cap would count as memory in use.
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2]), "MALLOC_ARENA_MAX": "1"},
        check=False,
    )
