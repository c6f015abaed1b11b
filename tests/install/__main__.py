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
TARGET = "wardroom-env"
"""The folder that the README makes beside the clone."""
WORDS = ("Battle 1, turn 1", "Vigil", "Gazette: week 1")
ENDINGS = {".png", ".pdf", ".json"}
# Nothing may lead Python back to the clone, or git to its repository.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not re.match("GIT_(DIR|WORK|INDEX)|PYTHONPATH", name)
}


def recipes():
    section = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## Install\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"(?ms)^```sh\n# ([^\n]+)\n(.*?)^```", section))


def run(*command, folder):
    result = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, encoding="utf-8", check=False)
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
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("add", "."), ("commit", "-m", "Copy")):
        run(*git, *arguments, folder=clone)
    run("sh", "-ec", recipe, folder=clone)
    shutil.rmtree(clone)


def faults_of(scratch):
    [installed] = (scratch / TARGET).glob("lib/python*/site-packages")
    yield from (f"{path} was not installed" for path in sorted(package_files(ROOT) - package_files(installed)))
    wardroom, script = (
        scratch / TARGET / "bin" / "wardroom",
        shutil.copy(Path(__file__).parent / "campaign.txt", scratch),
    )
    steps = run(wardroom, "play", script, "--json", "--seed", "1", "--db", "club.db", "--out", "out", folder=scratch)
    texts = [message["text"] for step in steps.split("\n") if step for message in json.loads(step)["messages"]]
    yield from (f"refused: {text}" for text in texts if "⚠" in text)
    yield from (f"no post says {words!r}" for words in WORDS if not any(words in text for text in texts))
    yield from (f"no {ending} was made" for ending in ENDINGS - {path.suffix for path in scratch.glob("out/*")})
    run(wardroom, "check", "--db", "club.db", folder=scratch)


def main():
    if list(recipes()) != ["From a git URL", "From a wheel"]:
        sys.exit(f"The README's ways to install are {list(recipes())}.")
    for name, recipe in recipes().items():
        with tempfile.TemporaryDirectory() as scratch:
            install(recipe, Path(scratch))
            for fault in faults_of(Path(scratch)):
                sys.exit(f"{name}: {fault}")
        print(f"{name}: all {len(package_files(ROOT))} files are installed, and a campaign plays.", flush=True)


if __name__ == "__main__":
    main()
