"""Runs the scenarios of each example, as its owner would, and the one script for all of them."""

import json
import shutil
import subprocess
from functools import partial
from pathlib import Path

from peers import ENVIRONMENT, HERE, Check, PeerError, expect

EXAMPLES = HERE / "examples"
MAX_ASSAY_YAML_LINES = 15
LONG_CHECKS = ("send.returns-at-once", "cancel.takes-effect", "stream.live", "subscribe.updates")


def install(build: Path, name: str, suffix: str = "") -> Path:
    """A copy of the example, with its packages."""
    folder = build / "examples" / f"{name}{suffix}"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(EXAMPLES / name, folder)
    shutil.copy(EXAMPLES / "one-script.yaml", folder / "scenarios")
    if (folder / "package.json").exists():
        (folder / "node_modules").symlink_to(build / "peers" / "js" / "node_modules")
    return folder


def run_assay(build: Path, folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    path = f"{build}/peers/driver/bin:{ENVIRONMENT['PATH']}"
    return subprocess.run(
        [build / "assay", *arguments, "--report", "json=report.json"],
        cwd=folder,
        env=ENVIRONMENT | {"PATH": path, "HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def scenarios_pass(build: Path, name: str) -> None:
    folder = install(build, name)
    lines = len((folder / "assay.yaml").read_text("utf-8").splitlines())
    if lines > MAX_ASSAY_YAML_LINES:
        raise PeerError(f"assay.yaml has {lines} lines")
    run = run_assay(build, folder, "run", "--timeout-scale", "4")
    if run.returncode:
        raise PeerError(f"assay run exited {run.returncode} in {folder}:\n{run.stdout}")
    results = json.loads((folder / "report.json").read_bytes())["results"]
    expect(
        {result["id"]: result["status"] for result in results},
        {file.stem: "passed" for file in (folder / "scenarios").iterdir()},
    )


def adk_is_checked_with_no_prompt(build: Path) -> None:
    """Assay plays the LLM, so long tasks are judged. Each finding is the SDK's."""
    folder = install(build, "adk", "-check")
    run = run_assay(build, folder, "check", "--wait", "120")
    if run.returncode != 1:
        raise PeerError(f"assay check exited {run.returncode} in {folder}:\n{run.stdout}")
    results = json.loads((folder / "report.json").read_bytes())["results"]
    statuses = {result["id"]: result["status"] for result in results}
    expect({statuses[check] for check in LONG_CHECKS}, {"passed"})
    expect([one["id"] for one in results if "--long-prompt" in one.get("reason", "")], [])
    findings = [one for one in results if "failure" in one]
    expect([one["id"] for one in findings if "culprit" not in one["failure"]], [])


def checks(build: Path) -> list[Check]:
    names = sorted(file.parent.name for file in EXAMPLES.glob("*/assay.yaml"))
    return [
        *((f"examples/{name}", partial(scenarios_pass, build.resolve(), name)) for name in names),
        ("examples/adk-check", partial(adk_is_checked_with_no_prompt, build.resolve())),
    ]
