"""Runs `assay check` on real agents. baselines/NAME.yaml holds the faults that one really has.

An agent must show exactly those faults, and a check that has a verdict there may not be skipped.
"""

import json
import subprocess
from functools import partial
from pathlib import Path

from peers import HERE, SDK_DIALECTS, Check, PeerError, Running

BASELINES = HERE / "baselines"

# The card below /grpc lists gRPC first, so a check that fails there shows that failure.
CARDS = (("", ""), ("-grpc", "/grpc"))

# The pinned SDKs, in which harness/check/culprit.c says that their faults were seen.
SDK_VERSIONS = {
    "go-1.0": "2.7.0",
    "js-0.3": "0.3.14",
    "js-1.0": "1.3.0",
    "python-0.3": "0.3.26",
    "python-1.0": "1.4.1",
}


def command(build: Path, peer: Running, path: str) -> list[str]:
    url = peer.url + path
    words = [str(build / "assay"), "check", url, "--prompt", "hello", "--input-prompt", "ask"]
    return [*words, "--long-prompt", "wait"] if peer.dialect in SDK_DIALECTS else words


def finds_known_faults(build: Path, peer: Running, path: str, baseline: Path) -> None:
    """With --strict, a false alarm over a SHOULD shows too. So does a check that is now skipped."""
    report = build / "interop" / f"check-{baseline.stem}.json"
    options = ["--strict", "--quiet", "--profile", str(baseline), "--report", f"json={report}"]
    run = subprocess.run(
        command(build, peer, path) + options,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    if run.returncode:
        raise PeerError(f"assay check exited {run.returncode}:\n{run.stdout}")
    for result in json.loads(report.read_bytes())["results"]:
        culprit = result.get("failure", {}).get("culprit", "")
        if result["status"] == "known-failure" and SDK_VERSIONS[peer.name] not in culprit:
            raise PeerError(f"{result['id']} is not laid to its SDK: {culprit!r}")


def checks(build: Path, peers: list[Running]) -> list[Check]:
    return [
        (
            f"{peer.name}/assay-check{suffix}",
            partial(finds_known_faults, build, peer, path, baseline),
        )
        for peer in peers
        for suffix, path in CARDS
        if (baseline := BASELINES / f"{peer.name}{suffix}.yaml").exists()
    ]
