"""Runs `assay check-client` on the official clients, and on the ADK example as a client.

baselines/client-NAME.yaml holds the faults that one really has. A driver starts once for each case,
so `checks` gives the slow starters a few cases, and `sweep` gives them all.
"""

import shlex
import subprocess
from functools import partial
from pathlib import Path

from example_checks import install
from peers import ENVIRONMENT, HERE, Check, PeerError, expand

DRIVERS = {
    "go-1.0": ["{peers}/go/driver"],
    "js-0.3": ["node", "{peers}/js/driver-0.3.js"],
    "js-1.0": ["node", "{peers}/js/driver-1.0.js"],
    "python-0.3": ["{peers}/python-0.3/bin/python", "{here}/drivers/python_0_3.py"],
    "python-1.0": ["{peers}/python-1.0/bin/python", "{here}/drivers/python_1_0.py"],
}
EXAMPLE = "adk"
EXAMPLE_CASES = [  # those that leave its agent's card alone, and so need no start of their own
    *("answer/message", "answer/artifacts", "answer/in-status", "stream/append", "stream/replace"),
    *("task/failed", "task/rejected", "error/internal"),
]
SOME_CASES = {
    "js-0.3": ["rules/credentials", "sse/cr", "stream/append", "task/input", "task/failed"],
    "js-1.0": ["card/first-interface", "sse/cr", "stream/append", "task/input", "task/failed"],
    "python-0.3": ["stream/append", "task/input", "task/failed"],
    "python-1.0": ["stream/append", "task/input", "task/failed", "sse/bom"],
    EXAMPLE: EXAMPLE_CASES,
}


def finds_known_faults(build: Path, name: str, cases: list[str]) -> None:
    """With --strict, a false warning shows too. So does a case that is now skipped."""
    command = [str(build / "assay"), "check-client", "--strict", "--quiet", "--timeout-scale", "2"]
    command += ["--profile", str(HERE / "baselines" / f"client-{name}.yaml")]
    command += ["--results", str(build / "interop" / f"client-{name}")]
    for case in cases:
        command += ["--only", f"client/{case}"]
    if name == EXAMPLE:  # which takes seconds to start, for each card
        folder = install(build, name)
        command += ["--dialect", "1.0", "--binding", "jsonrpc"]
    else:
        folder = build
        command += [shlex.join(expand(DRIVERS[name], build))]
    path = f"{build}/peers/driver/bin:{ENVIRONMENT['PATH']}"
    run = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT | {"PATH": path, "HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    if run.returncode:
        raise PeerError(f"assay check-client exited {run.returncode}:\n{run.stdout}")


def judge_each(build: Path, cases: dict[str, list[str]]) -> list[Check]:
    return [
        (f"check-client/{name}", partial(finds_known_faults, build, name, cases.get(name, [])))
        for name in [*DRIVERS, EXAMPLE]
    ]


def checks(build: Path) -> list[Check]:
    return judge_each(build.resolve(), SOME_CASES)


def sweep(build: Path) -> list[Check]:
    return judge_each(build.resolve(), {EXAMPLE: EXAMPLE_CASES})
