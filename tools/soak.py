"""Plays examples under the monkey, and fails if one crashes, stops early, grows or never plays.

usage: python3 tools/soak.py BUILD TICKS [EXAMPLE]...
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
LINE = re.compile(r"[^ ]+: tick=(\d+) objects=(\d+) bytes=(\d+) scenes=(.*)")
MENUS = re.compile(r"(.*/)?(title|menu|launcher|loading|options|pause)")
LEAST_SHARE_IN_PLAY = 0.2


class Sample(NamedTuple):
    objects: int
    state_kib: int
    resident_kib: int


# A level that is first reached late adds a little. A leak of 4 bytes a tick adds more in a million.
SLACK = Sample(objects=100, state_kib=256, resident_kib=1024)


class Run(NamedTuple):
    samples: list[Sample]
    scenes: Counter[str]
    seconds: float
    problems: list[str]


def resident_kib(process: int) -> int:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") // 1024


def play(program: Path, ticks: int, folder: str) -> Run:
    """The game reports its counts on standard error; its resident size is read as each comes."""
    samples: list[Sample] = []
    scenes: Counter[str] = Counter()
    problems = []
    command = [str(program), "--headless", "--monkey", "--ticks", str(ticks),
               "--seed", os.environ.get("SEED", "1"), "--save-dir", "saves"]
    before = os.times()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, errors="replace") as game:
        assert game.stdout
        last = ""
        for last in game.stdout:
            if found := LINE.match(last):
                samples.append(Sample(int(found[2]), int(found[3]) // 1024, resident_kib(game.pid)))
                for name, stay in re.findall(r"([^,]*):(\d+)", found[4]):
                    scenes[name] += int(stay)
            elif not last.startswith("tick="):
                print(last, end="", file=sys.stderr)
    after = os.times()
    if game.returncode:
        problems.append(f"it ended with status {game.returncode}; its recording is in {folder}")
    elif len(samples) != ticks // 10000:
        problems.append(f"it stopped early, at {last.strip()}")
    seconds = sum(after[2:4]) - sum(before[2:4])
    return Run(samples, scenes, seconds, problems)


def peak(samples: list[Sample]) -> Sample:
    return Sample(*(max(column) for column in zip(*samples)))


def judge(run: Run, is_sanitised: bool) -> str:
    """Adds to the run's problems, and returns its row. Early and late are peaks of each half."""
    half = len(run.samples) // 2
    early, late = peak(run.samples[:half]), peak(run.samples[half:])
    for name, first, second, slack in zip(Sample._fields, early, late, SLACK):
        # AddressSanitizer holds on to what is freed, and finds leaks by itself.
        if name == "resident_kib" and is_sanitised:
            continue
        if second > first + max(slack, 0 if name == "resident_kib" else first // 2):
            run.problems.append(f"{name} grew from {first} to {second}")
    total = sum(run.scenes.values())
    in_play = sum(stay for name, stay in run.scenes.items() if not MENUS.fullmatch(name)) / total
    if in_play < LEAST_SHARE_IN_PLAY:
        run.problems.append("the monkey stayed in the menus")
    changes = "".join(f"{f'{first} > {second}':>16}" for first, second in zip(early, late))
    places = " ".join(f"{name}:{stay / total:.0%}" for name, stay in run.scenes.most_common())
    return f"{total:>9}{run.seconds:>8.1f}{changes}  {places}"


def is_game(example: Path) -> bool:
    return any("hr_run(" in source.read_text() for source in example.glob("*.c"))


def main() -> int:
    if len(sys.argv) < 3 or not sys.argv[2].isdigit() or int(sys.argv[2]) < 40000:
        sys.exit(f"{__doc__}TICKS is 40000 or more.")
    build, ticks = Path(sys.argv[1]).resolve(), int(sys.argv[2])
    names = sys.argv[3:] or sorted(path.name for path in EXAMPLES.iterdir() if is_game(path))
    is_sanitised = "HERALD_SANITIZE:BOOL=ON" in (build / "CMakeCache.txt").read_text()
    print(f"{'example':<11}{'ticks':>9}{'seconds':>8}{'objects':>16}{'state KiB':>16}"
          f"{'resident KiB':>16}  scenes")
    status = 0
    for name in names:
        folder = tempfile.mkdtemp(prefix="herald-soak-")
        run = play(build / "bin" / name, ticks, folder)
        if not run.problems:
            print(f"{name:<11}{judge(run, is_sanitised)}", flush=True)
            shutil.rmtree(folder)
        for problem in run.problems:
            print(f"{name}: {problem}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
