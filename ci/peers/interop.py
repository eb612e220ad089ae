"""Runs the gateway, the mocks and `assay check` against real peers: interop.py BUILD [NAME...].

The files in scenarios/ are templates. Each peer gets a copy of its folder, with @AGENT@ and the
like filled in, and `assay run` judges the copies.

These names are real servers that the gateway calls. `bindu` is an agent on Bindu's package, and
`bindu-hydra` and `bindu-paywall` put the mock Hydra or facilitator behind it. `python-0.3`,
`python-1.0`, `js-0.3`, `js-1.0` and `go-1.0` are agents on the official SDKs. `mcp` is a catalog on
the official MCP package. `mcp-json` answers in JSON, `mcp-stateless` has no sessions, and
`mcp-modern` speaks only revision 2026-07-28.

The other names are `check-client`, `clients`, `examples`, `grpc`, `llm`, `mcp-mock` and `x402`.
CLIENT_CHECKS gives the module that describes each.
"""

import argparse
import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import agent_checks
import client_checks
import driver_checks
import example_checks
import grpc_checks
import llm_checks
import mcp_checks
import x402_checks
from clients import Client, SdkClient
from peers import (
    HERE,
    PEERS,
    SDK_DIALECTS,
    Check,
    PeerError,
    Running,
    run_program,
    running,
    wait_until,
)

CLIENT_CHECKS = {
    "check-client": driver_checks.checks,
    "clients": client_checks.checks,
    "examples": example_checks.checks,
    "grpc": grpc_checks.checks,
    "llm": llm_checks.checks,
    "mcp-mock": mcp_checks.checks,
    "x402": x402_checks.checks,
}
SWEEPS = {"check-client-sweep": driver_checks.sweep}  # which run only when they are named
CANCEL_SECONDS = 20
# The DID of the seed in scenarios/bindu-hydra/wrong-key.yaml, and a key that is not its own.
MISREGISTERED_DID = "did:bindu:assay_at_example_com:gateway:6a3803d5-f059-902a-1c6d-afbc9ba47292"
OTHER_KEY = "GyGKxMyg1p9SsHfm15MkNUu1u9TN2JtTspcdmrtGUdse"


def misregistered_token(hydra: str) -> str:
    """A good token for a DID whose signatures cannot fit the key that Hydra has for it."""
    client = {"client_id": MISREGISTERED_DID, "client_secret": "unimportant"}
    registration = client | {
        "grant_types": ["client_credentials"],
        "token_endpoint_auth_method": "client_secret_post",
        "metadata": {"public_key": OTHER_KEY},
    }
    Client(hydra).call("/admin/clients", json.dumps(registration), status=201)
    form = urlencode(client | {"grant_type": "client_credentials"})
    poster = Client(hydra, {"Content-Type": "application/x-www-form-urlencoded"})
    return str(poster.call("/oauth2/token", form)["access_token"])


def write_scenarios(peer: Running, folder: Path) -> None:
    values = {"AGENT": peer.url, "OTHER_KEY": OTHER_KEY}
    if peer.mock_url and PEERS[peer.name].mock == "hydra":
        values |= {"HYDRA": peer.mock_url, "TOKEN": misregistered_token(peer.mock_url)}
    family = {"bindu": peer.name, "mcp": "mcp"}.get(peer.dialect, "sdk")
    templates = HERE / "scenarios" / family
    folder.mkdir(parents=True)
    for template in templates.iterdir():
        text = re.sub(r"@([A-Z_]+)@", lambda name: values[name[1]], template.read_text("utf-8"))
        (folder / template.name).write_text(text, "utf-8")


def run_scenarios(build: Path, peers: list[Running]) -> list[bool]:
    """Prints what `assay run` does, less its summary. Gives whether each scenario passed."""
    folder = build / "interop"
    shutil.rmtree(folder, ignore_errors=True)
    for peer in peers:
        write_scenarios(peer, folder / "scenarios" / peer.name)
    report = folder / "report.json"
    command = [str(build / "assay"), "run", str(folder / "scenarios"), "--timeout-scale", "4"]
    command += ["--jobs", "4", "--results", str(folder / "results"), "--report", f"json={report}"]
    run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    print(re.sub(r"\n.* s\n\d+ passed, .*\n\Z", "", run.stdout), end="", flush=True)
    if run.returncode not in (0, 1):
        raise PeerError(f"assay run exited {run.returncode}")
    return [result["status"] == "passed" for result in json.loads(report.read_bytes())["results"]]


def task_was_canceled(peer: Running) -> None:
    """The agent's side of sdk/deadline.yaml, which a scenario cannot see."""

    def canceled() -> list[str]:
        return re.findall(r"^canceled (\S+)$", peer.log.read_text(), re.MULTILINE)

    wait_until(canceled, f"a cancel in {peer.log}", CANCEL_SECONDS)
    (task,) = canceled()
    agent = SdkClient(peer.url, peer.dialect)
    wait_until(lambda: agent.state(task) == "canceled", f"{task} to be canceled", CANCEL_SECONDS)


def run_checks(checks: list[Check]) -> Iterator[bool]:
    for name, check in checks:
        try:
            check()
        except Exception as error:  # whatever a client raises is that check's failure
            print(f"FAIL {name}\n\n  {type(error).__name__}: {error}\n", flush=True)
            yield False
        else:
            print(f"PASS {name}", flush=True)
            yield True


def main() -> int:
    everything = [*PEERS, *CLIENT_CHECKS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="*", choices=[*everything, *SWEEPS])
    args = parser.parse_args()
    names = args.names or everything

    with running(args.build, [name for name in PEERS if name in names]) as peers:
        results = run_scenarios(args.build, peers) if peers else []
        checks: list[Check] = [
            (f"{peer.name}/task-was-canceled", partial(task_was_canceled, peer))
            for peer in peers
            if peer.dialect in SDK_DIALECTS
        ]
        checks += agent_checks.checks(args.build, peers)  # after those, as it cancels tasks too
        for name, checks_of in (CLIENT_CHECKS | SWEEPS).items():
            checks += checks_of(args.build) if name in names else []
        results += run_checks(checks)
    if not all(results):
        print(f"\nThe peers' logs are in {args.build}/peers/logs.")
    print(f"\n{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    run_program(main)
