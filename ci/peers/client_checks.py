"""The official A2A clients use the echo mock, on each binding: live, and through a recording.

A client takes one tour, and prints a line for each object that its SDK gave it: the step, a space,
and the object in JSON. It reads the `card`, `send`s the text and waits, `get`s that task, `stream`s
the text, and `cancel`s a task that it started with the long text.
"""

import json
from collections import defaultdict
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from clients import Json, state_of
from peers import TEXT, Check, expect, output_of, running_assay

LONG_TEXT = "assay:long"
LONG_WORK_MS = 30_000  # a client that is wrongly kept waiting fails after this, at the cancel
BINDINGS = ("JSONRPC", "HTTP+JSON")
CLIENTS = {
    "js-0.3": ["node", "{peers}/js/client-0.3.js"],
    "js-1.0": ["node", "{peers}/js/client-1.0.js"],
    "python-0.3": ["{peers}/python-0.3/bin/python", "{here}/sdk_client_0_3.py"],
    "python-1.0": ["{peers}/python-1.0/bin/python", "{here}/sdk_client_1_0.py"],
}
GRPC_ONLY = {"go-1.0": ["{peers}/go/client"]}


def tour(build: Path, client: str, url: str, binding: str) -> dict[str, list[Json]]:
    """Gives the objects of each step."""
    command = [*(CLIENTS | GRPC_ONLY)[client], url, binding, TEXT, LONG_TEXT]
    steps = defaultdict(list)
    for line in output_of(build, command).splitlines():
        step, _, value = line.partition(" ")
        steps[step].append(json.loads(value))
    return steps


def text_of(artifacts: list[Json]) -> str:
    return "".join(part["text"] for artifact in artifacts for part in artifact["parts"])


def judge(steps: dict[str, list[Json]]) -> None:
    answer = f"echo: {TEXT}"
    (card,), (sent,), (got,), (canceled,) = (steps[s] for s in ("card", "send", "get", "cancel"))
    expect(card["capabilities"].get("streaming"), True)
    expect((state_of(sent), text_of(sent["artifacts"])), ("completed", answer))
    expect((got["id"], state_of(got), text_of(got["artifacts"])), (sent["id"], "completed", answer))
    expect(state_of(canceled), "canceled")

    task, *updates = steps["stream"]
    expect({update["taskId"] for update in updates}, {task["id"]})
    expect(text_of([update["artifact"] for update in updates if "artifact" in update]), answer)
    expect(state_of(updates[-1]), "completed")


def echo_agent(build: Path, client: str) -> AbstractContextManager[str]:
    options = ["--dialect", client.partition("-")[2], "--work-ms", str(LONG_WORK_MS)]
    return running_assay(build, "mock", "echo", *options)


def check(build: Path, client: str, binding: str) -> None:
    with echo_agent(build, client) as url:
        judge(tour(build, client, url, binding))


def check_replay(build: Path, client: str, binding: str) -> None:
    """The client dials the URL in the card. With no options, that must stay with Assay."""
    with TemporaryDirectory(prefix="assay-fixture-") as scratch:
        fixture = f"{scratch}/agent"
        with (
            echo_agent(build, client) as agent,
            running_assay(build, "record", agent, "--out", fixture) as url,
        ):
            recorded = tour(build, client, url, binding)
        judge(recorded)
        with running_assay(build, "mock", "replay", fixture) as url:
            replayed = tour(build, client, url, binding)
    judge(replayed)
    expect(replayed | {"card": []}, recorded | {"card": []})


def checks(build: Path) -> list[Check]:
    return [
        (f"clients/{client}/{binding}{suffix}", partial(function, build, client, binding))
        for client in CLIENTS
        for binding in BINDINGS
        for suffix, function in (("", check), ("/replayed", check_replay))
    ]
