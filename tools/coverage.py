"""Reports the lines that the tests ran in a build with HERALD_COVERAGE, and holds them to bars."""

import json
import subprocess
import sys
from pathlib import Path

BARS = {"src/model/": 95, "src/schema/": 95, "src/": 85}
ROOT = Path(__file__).resolve().parent.parent


def measure(build: Path) -> dict[str, tuple[int, int]]:
    """The lines that ran and all the lines, of each file. Also writes the report."""
    report = build / "report"
    report.mkdir(exist_ok=True)
    summary = report / "summary.json"
    subprocess.run(
        ["gcovr", "--root", ROOT, "--filter", "src/", "--json-summary", summary,
         "--html-details", report / "index.html", build],
        cwd=ROOT, check=True)
    files = json.loads(summary.read_text())["files"]
    return {file["filename"]: (file["line_covered"], file["line_total"]) for file in files}


def meets_bar(files: dict[str, tuple[int, int]], folder: str, bar: int) -> bool:
    counts = [count for name, count in files.items() if name.startswith(folder)]
    ran, lines = sum(count[0] for count in counts), sum(count[1] for count in counts)
    percent = 100 * ran / lines if lines else 0
    verdict = "meets" if percent >= bar else "IS BELOW"
    print(f"{folder:12}{ran:6} of {lines:5} lines, {percent:5.1f}%, {verdict} its bar of {bar}%")
    return percent >= bar


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit("usage: coverage.py BUILD")
    files = measure(Path(sys.argv[1]).resolve())
    return 0 if all([meets_bar(files, folder, bar) for folder, bar in BARS.items()]) else 1


if __name__ == "__main__":
    sys.exit(main())
