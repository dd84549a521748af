"""Runs the `lancer` commands of the manual, and checks the output that it shows.

A block marked `sh` holds commands. One marked `console` holds a command after `$`, then its output.
With --update, that output is rewritten.
"""

import math
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(ROOT / "build/bin/lancer")
BLOCK = re.compile(r"^```(sh|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")
STILL_OPEN = 124  # What `timeout` exits with.


def run(line: str, folder: Path) -> str:
    words = [PROGRAM, *shlex.split(line, comments=True)[1:]]
    expected = 1 if "# exits with 1" in line else 0
    if words[1] == "render" and "--size" not in words:
        words += ["--size", "160x120"]
    if words[1] == "view":
        words, expected = ["timeout", "1.5", *words], STILL_OPEN
    if "cuda" in words:
        words = ["env", f"LD_LIBRARY_PATH={ROOT / 'build/simulator'}", *words]
    result = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != expected or re.search("(error|warning):", result.stderr):
        sys.exit(f"{line}\nexited with {result.returncode}:\n{result.stderr}")
    return result.stdout


def agree(shown: str, printed: str) -> bool:
    """Processors differ in the last digits."""
    pairs = zip(NUMBER.findall(shown), NUMBER.findall(printed), strict=False)
    return NUMBER.sub("", shown) == NUMBER.sub("", printed) and all(
        math.isclose(float(a), float(b), rel_tol=2e-3, abs_tol=1e-4) for a, b in pairs
    )


def checked(page: Path, folder: Path, update: bool) -> str:
    def follow(block: re.Match[str]) -> str:
        if block[1] == "sh":
            for line in block[2].splitlines():
                if re.match("(build/bin/)?lancer ", line):
                    run(line, folder)
            return block[0]
        command, shown = block[2].split("\n", 1)
        printed = run(command.removeprefix("$ "), folder)
        if not update and not agree(shown, printed):
            sys.exit(f"{page}: `make pictures` will bring this up to date:\n{command}\n{printed}")
        return f"```console\n{command}\n{printed}```"

    text = page.read_text()
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        if not (page.parent / target).exists():
            sys.exit(f"{page}: {target} does not exist")
    return BLOCK.sub(follow, text)


def main() -> None:
    update = "--update" in sys.argv
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "examples").symlink_to(ROOT / "examples")
            text = checked(page, Path(folder), update)
        if update:
            page.write_text(text)
    print("The manual's commands work")


if __name__ == "__main__":
    main()
