"""Runs the scenarios of each example, as its owner would, and the one script for all of them."""

import json
import shutil
import subprocess
from functools import partial
from pathlib import Path

from peers import ENVIRONMENT, HERE, Check, PeerError, expect

EXAMPLES = HERE / "examples"
MAX_ASSAY_YAML_LINES = 15


def install(build: Path, name: str) -> Path:
    """A copy of the example, with its packages."""
    folder = build / "examples" / name
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(EXAMPLES / name, folder)
    shutil.copy(EXAMPLES / "one-script.yaml", folder / "scenarios")
    if (folder / "package.json").exists():
        (folder / "node_modules").symlink_to(build / "peers" / "js" / "node_modules")
    return folder


def scenarios_pass(build: Path, name: str) -> None:
    folder = install(build, name)
    lines = len((folder / "assay.yaml").read_text("utf-8").splitlines())
    if lines > MAX_ASSAY_YAML_LINES:
        raise PeerError(f"assay.yaml has {lines} lines")
    path = f"{build}/peers/driver/bin:{ENVIRONMENT['PATH']}"
    run = subprocess.run(
        [build / "assay", "run", "--timeout-scale", "4", "--report", "json=report.json"],
        cwd=folder,
        env=ENVIRONMENT | {"PATH": path, "HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    if run.returncode:
        raise PeerError(f"assay run exited {run.returncode} in {folder}:\n{run.stdout}")
    results = json.loads((folder / "report.json").read_bytes())["results"]
    expect(
        {result["id"]: result["status"] for result in results},
        {file.stem: "passed" for file in (folder / "scenarios").iterdir()},
    )


def checks(build: Path) -> list[Check]:
    names = sorted(file.parent.name for file in EXAMPLES.glob("*/assay.yaml"))
    return [(f"examples/{name}", partial(scenarios_pass, build.resolve(), name)) for name in names]
