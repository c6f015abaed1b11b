"""Runs each of the README's ways to install in a copy of the clone, and plays a campaign with the result."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "rules", "data")
CAMPAIGN = Path(__file__).parent / "campaign.txt"
WORDS = ("Battle 1, turn 1", "Vigil", "Gazette: week 1", "Threshold checks")
ENDINGS = {".png", ".pdf", ".json"}
# Nothing may lead Python back to the clone.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def recipes():
    section = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## Install\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"(?ms)^```sh\n# ([^\n]+)\n(.*?)^```", section))


def run(*command, folder, **settings):
    environment = ENVIRONMENT | {name: str(value) for name, value in settings.items()}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        sys.exit(f"{command} failed:\n{result.stdout[-3000:]}\n{result.stderr[-3000:]}")
    return result.stdout


def package_files(folder):
    paths = (path for name in PACKAGES for path in (folder / name).rglob("*"))
    return {path.relative_to(folder) for path in paths if path.is_file() and "__pycache__" not in path.parts}


def install(recipe, scratch):
    """From the files as they stand, committed or not. The copy is gone afterwards."""
    clone = scratch / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".git", ".venv", ".env", ".*_cache", "dist", "out"))
    run(sys.executable, "-m", "venv", "installers", folder=scratch)
    run(scratch / "installers" / "bin" / "pip", "install", "pipx", "uv", folder=scratch)
    settings = {
        "PATH": f"{scratch / 'installers' / 'bin'}{os.pathsep}{os.environ['PATH']}",
        **dict.fromkeys(("PIPX_HOME", "UV_TOOL_DIR"), scratch / "tools"),
        **dict.fromkeys(("PIPX_BIN_DIR", "PIPX_MAN_DIR", "UV_TOOL_BIN_DIR"), scratch / "bin"),
    }
    run("sh", "-ec", recipe, folder=clone, **settings)
    shutil.rmtree(clone)


def faults_of(scratch):
    [installed] = scratch.glob("tools/**/wardroom/lib/python*/site-packages")
    yield from (f"{path} was not installed" for path in sorted(package_files(ROOT) - package_files(installed)))
    wardroom, script = scratch / "bin" / "wardroom", scratch / "campaign.txt"
    script.write_text(f"{CAMPAIGN.read_text(encoding='utf-8')}umpire: /rule name:thresholds\n", encoding="utf-8")
    steps = run(wardroom, "play", script, "--json", "--seed", "1", "--db", "club.db", "--out", "out", folder=scratch)
    texts = [message["text"] for step in steps.split("\n") if step for message in json.loads(step)["messages"]]
    yield from (f"refused: {text}" for text in texts if "⚠" in text)
    yield from (f"no post says {words!r}" for words in WORDS if not any(words in text for text in texts))
    yield from (f"no {ending} was made" for ending in ENDINGS - {path.suffix for path in scratch.glob("out/*")})
    run(wardroom, "check", "--db", "club.db", folder=scratch)


def main():
    if list(recipes()) != ["With pipx", "With uv"]:
        sys.exit(f"The README's ways to install are {list(recipes())}.")
    for name, recipe in recipes().items():
        with tempfile.TemporaryDirectory() as scratch:
            install(recipe, Path(scratch))
            for fault in faults_of(Path(scratch)):
                sys.exit(f"{name}: {fault}")
        print(f"{name}: all {len(package_files(ROOT))} files are installed, and a campaign plays.", flush=True)


if __name__ == "__main__":
    main()
