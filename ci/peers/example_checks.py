"""Runs the scenarios of each example as its owner would, and records and replays it."""

import json
import re
import shutil
import subprocess
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from peers import ENVIRONMENT, HERE, Check, PeerError, expect, running_mock

EXAMPLES = HERE / "examples"
MAX_ASSAY_YAML_LINES = 15
LONG_CHECKS = ("send.returns-at-once", "cancel.takes-effect", "stream.live", "subscribe.updates")
PATIENT = ("--timeout-scale", "4")
REPORT = ("--report", "json=report.json")
KEY = "real0key1Zq8Xw7Vu6Ts5Rp4"
KEYS = dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"], KEY)
FORECAST = {"call": "forecast", "with": {"city": "Rome"}}
HOTEL = {"call": "hotels", "with": {"request": "A hotel in Rome"}}

# For each example that has a peer: its name, its script, and the `assay mock` that plays it.
LIVE_PEERS: dict[str, tuple[str, object, list[str]]] = {
    "adk": (
        "hotels",
        {"replies": ["Hotel Roma"]},
        ["script", "--dialect=1.0", "--binding=jsonrpc"],
    ),
    "openai-agents": (
        "weather",
        {"tools": {"forecast": {}}, "results": {"forecast": "Sunny"}},
        ["mcp", "--reply", "sse", "--file"],
    ),
}


def install(build: Path, name: str, suffix: str = "") -> Path:
    """A copy of the example, with its packages."""
    folder = build / "examples" / f"{name}{suffix}"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(EXAMPLES / name, folder)
    shutil.copy(EXAMPLES / "one-script.yaml", folder / "scenarios")
    if (folder / "package.json").exists():
        (folder / "node_modules").symlink_to(build / "peers" / "js" / "node_modules")
    return folder


def run_assay(
    build: Path, folder: Path, *arguments: str, status: int = 0, keys: dict[str, str] | None = None
) -> str:
    path = f"{build}/peers/driver/bin:{ENVIRONMENT['PATH']}"
    run = subprocess.run(
        [build / "assay", *arguments],
        cwd=folder,
        env=ENVIRONMENT | {"PATH": path, "HOME": str(folder)} | (keys or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    if run.returncode != status:
        raise PeerError(f"assay {arguments[0]} exited {run.returncode} in {folder}:\n{run.stdout}")
    return run.stdout


def record(build: Path, name: str, folder: Path) -> None:
    """Two turns, with a call to each tool. The live peers have stopped when this returns."""
    calls = [FORECAST, HOTEL] if name == "adk" else [FORECAST]
    replies = [{"reasoning": "I should ask.", "calls": calls}, "It is sunny.", "Booked."]
    arguments = ["--out", "regressions/rome", "--send", "Plan a trip to Rome", "--send", "Book it"]
    with ExitStack() as stack:
        llm = running_mock(build, {"replies": replies}, "llm", "--api-key", KEY, "--script")
        arguments += ["--llm", stack.enter_context(llm)]
        if name in LIVE_PEERS:
            peer, script, mock = LIVE_PEERS[name]
            url = stack.enter_context(running_mock(build, script, *mock))
            arguments += ["--peer", f"{peer}={url}"]
        said = run_assay(build, folder, "record", *PATIENT, *arguments, keys=KEYS)
    expect("Booked." in said, True)
    files = [file for file in (folder / "regressions").rglob("*") if file.is_file()]
    expect([file for file in files if KEY.encode() in file.read_bytes()], [])
    expected = (folder / "regressions/rome/step-1/expected.txt").read_text("utf-8")
    expect(("Sunny" in expected, "Hotel Roma" in expected), (True, name == "adk"))


def scenarios_and_recordings_pass(build: Path, name: str) -> None:
    folder = install(build, name)
    lines = len((folder / "assay.yaml").read_text("utf-8").splitlines())
    if lines > MAX_ASSAY_YAML_LINES:
        raise PeerError(f"assay.yaml has {lines} lines")
    record(build, name, folder)
    run_assay(build, folder, "run", *PATIENT, *REPORT)
    results = json.loads((folder / "report.json").read_bytes())["results"]
    ids = [file.stem for file in (folder / "scenarios").iterdir()]
    ids += [f"regressions/{run.name}/scenario" for run in (folder / "regressions").iterdir()]
    expect({result["id"]: result["status"] for result in results}, dict.fromkeys(ids, "passed"))


def a_changed_word_diverges(build: Path, name: str) -> None:
    """In the folder that the check before this one left."""
    folder = build / "examples" / name
    (source,) = [*folder.glob("*.py"), *folder.glob("*.js")]
    source.write_text(source.read_text("utf-8").replace("You plan", "You book"), "utf-8")
    said = run_assay(build, folder, "run", "regressions", *PATIENT, status=1)
    changes = set(re.findall(r"^ *change (\w{8})", said, re.MULTILINE))
    if len(changes) != 1 or "You book trips" not in said or "\n0 passed" not in said:
        raise PeerError(f"each recording must fail with that one change:\n{said}")


def adk_is_checked_with_no_prompt(build: Path) -> None:
    """Assay plays the LLM, so long tasks are judged. Each finding is the SDK's."""
    folder = install(build, "adk", "-check")
    run_assay(build, folder, "check", "--wait", "120", *REPORT, status=1)
    results = json.loads((folder / "report.json").read_bytes())["results"]
    statuses = {result["id"]: result["status"] for result in results}
    expect({statuses[check] for check in LONG_CHECKS}, {"passed"})
    expect([one["id"] for one in results if "--long-prompt" in one.get("reason", "")], [])
    findings = [one for one in results if "failure" in one]
    expect([one["id"] for one in findings if "culprit" not in one["failure"]], [])


def checks(build: Path) -> list[Check]:
    names = sorted(file.parent.name for file in EXAMPLES.glob("*/assay.yaml"))
    kinds = {"": scenarios_and_recordings_pass, "-diverges": a_changed_word_diverges}
    return [
        *(
            (f"examples/{name}{suffix}", partial(check, build.resolve(), name))
            for name in names
            for suffix, check in kinds.items()
        ),
        ("examples/adk-check", partial(adk_is_checked_with_no_prompt, build.resolve())),
    ]
