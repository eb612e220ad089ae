"""Starts real peers on loopback. As a program, serves one until it is stopped: peers.py BUILD NAME.

A new peer is one more entry in PEERS. `make peers` installs what they need below BUILD/peers.
Serving one writes the same log as `make interop`, so stop it before you run that.

An SDK's agent serves JSON-RPC at / and HTTP+JSON at /rest. In 1.0, its card below /grpc also lists
gRPC. sdk_agent_1_0.py lists what it does for each first word of a message.
"""

import argparse
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PATIENCE_SECONDS = 120
TEXT = "Grüße, 世界 🌍"

Check = tuple[str, Callable[[], None]]  # a name, and what raises if it fails

# A peer inherits nothing else, so that no proxy, collector or key of the caller's reaches it.
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "OTEL_SDK_DISABLED": "true",
    "OTEL_INSTRUMENTATION_A2A_SDK_ENABLED": "false",
}


class PeerError(Exception):
    """A peer did not do what was expected of it."""


@dataclass(frozen=True)
class Peer:
    """How to start one. The port follows `command`, in which {peers} is BUILD/peers."""

    command: list[str]
    dialect: str
    mock: str | None = None  # an `assay mock` that it gets as --KIND URL


BINDU = ["{peers}/bindu/bin/python", "{here}/bindu_agent.py"]
MCP = ["{peers}/driver/bin/python", "{here}/sdk_catalog.py"]
SDK_DIALECTS = ("0.3", "1.0")  # of the agents on an A2A SDK
PEERS = {
    "bindu": Peer(BINDU, "bindu"),
    "bindu-hydra": Peer(BINDU, "bindu", mock="hydra"),
    "bindu-paywall": Peer(BINDU, "bindu", mock="facilitator"),
    "go-1.0": Peer(["{peers}/go/agent"], "1.0"),
    "js-0.3": Peer(["node", "{peers}/js/agent-0.3.js"], "0.3"),
    "js-1.0": Peer(["node", "{peers}/js/agent-1.0.js"], "1.0"),
    "mcp": Peer(MCP, "mcp"),
    "mcp-json": Peer([*MCP, "--json"], "mcp"),
    "mcp-modern": Peer([*MCP, "--modern"], "mcp"),
    "mcp-stateless": Peer([*MCP, "--stateless"], "mcp"),
    "python-0.3": Peer(["{peers}/python-0.3/bin/python", "{here}/sdk_agent_0_3.py"], "0.3"),
    "python-1.0": Peer(["{peers}/python-1.0/bin/python", "{here}/sdk_agent_1_0.py"], "1.0"),
}


@dataclass(frozen=True)
class Running:
    """A peer that was started."""

    name: str
    dialect: str
    port: int
    mock_url: str | None
    log: Path
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def is_listening(self) -> bool:
        if self.process.poll() is not None:
            raise PeerError(
                f"{self.name} exited {self.process.returncode}:\n{self.log.read_text()}"
            )
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise PeerError(f"expected {wanted!r}, found {found!r}")


def expand(command: list[str], build: Path) -> list[str]:
    return [word.format(peers=build.resolve() / "peers", here=HERE) for word in command]


def output_of(build: Path, command: list[str], variables: dict[str, str] | None = None) -> str:
    """What a peer that runs to its end has printed."""
    environment = ENVIRONMENT | (variables or {})
    run = subprocess.run(
        expand(command, build), env=environment, capture_output=True, timeout=PATIENCE_SECONDS
    )
    if run.returncode:
        raise PeerError(f"exited {run.returncode}:\n{(run.stdout + run.stderr).decode()}")
    return run.stdout.decode()


def wait_until(condition: Callable[[], object], what: str, seconds: int = PATIENCE_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise PeerError(f"gave up after {seconds} s of waiting for {what}")
        time.sleep(0.05)


@contextmanager
def running_assay(build: Path, *arguments: str) -> Iterator[str]:
    """Runs `assay mock` or `assay record`, and gives its URL.

    After an exception it is killed outright, so a recorder leaves the old fixture in place.
    """
    what = f"assay {' '.join(arguments[:2])}"
    with subprocess.Popen([build / "assay", *arguments], stdout=subprocess.PIPE) as process:
        try:
            url = process.stdout.readline().decode().strip() if process.stdout else ""
            if not url:
                raise PeerError(f"{what} did not start")
            yield url
        except BaseException:
            process.kill()
            raise
        process.terminate()
    if process.returncode:
        raise PeerError(f"{what} exited {process.returncode}")


@contextmanager
def running_mock(build: Path, script: object, *arguments: str) -> Iterator[str]:
    """Runs `assay mock`, with a file that holds `script` as its last argument."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".yaml") as file:
        json.dump(script, file, ensure_ascii=False)
        file.flush()
        with running_assay(build, "mock", *arguments, file.name) as url:
            yield url


def launch(stack: ExitStack, build: Path, name: str, peer: Peer) -> Running:
    mock_url = stack.enter_context(running_assay(build, "mock", peer.mock)) if peer.mock else None

    # Bound but not listening: nobody else is given the port, and the peer may still take it.
    holder = stack.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]

    command = expand(peer.command, build)
    command += [str(port), f"--{peer.mock}", mock_url] if mock_url else [str(port)]
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="assay-peer-"))
    log = build / "peers" / "logs" / f"{name}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as out:
        process = subprocess.Popen(
            command, cwd=folder, env=ENVIRONMENT | {"HOME": folder}, stdout=out, stderr=out
        )
    stack.enter_context(process)
    stack.callback(process.kill)  # it has nothing to save, and may have a task that never ends
    return Running(name, peer.dialect, port, mock_url, log, process)


@contextmanager
def running(build: Path, names: Iterable[str]) -> Iterator[list[Running]]:
    """Starts these peers side by side, and gives them once all listen."""
    with ExitStack() as stack:
        peers = [launch(stack, build, name, PEERS[name]) for name in names]
        for peer in peers:
            wait_until(peer.is_listening, f"{peer.name} to listen")
        yield peers


def run_program(main: Callable[[], int]) -> None:
    """Exits with main's code, or 3 for a PeerError. A signal stops the peers on its way out."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        sys.exit(main())
    except PeerError as error:
        print(error, file=sys.stderr)
        sys.exit(3)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("name", choices=PEERS)
    args = parser.parse_args()
    with running(args.build, [args.name]) as (peer,):
        print(peer.url, flush=True)
        return peer.process.wait()


if __name__ == "__main__":
    run_program(main)
