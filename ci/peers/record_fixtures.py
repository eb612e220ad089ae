"""Records the bundled fixtures from real agents: record_fixtures.py BUILD FOLDER [PEER...]."""

import argparse
import base64
import json
import re
from contextlib import AbstractContextManager
from pathlib import Path

from clients import BinduClient, Json, SdkClient, stable_id
from peers import (
    HERE,
    PEERS,
    Running,
    run_program,
    running,
    running_assay,
    wait_until,
)

PAYER = "0x8c5DA1eD6e4a7F414F4c9012C35DEF4ca65bf683"
SIGNATURE = (  # PAYER's, for the authorization in paywall()
    "0xf25efb9b571208fc0b6208934598d69677519f8000dd94a12373aa90845be266"
    "719967a8ecb3fe613a33fbaf47396cfe63b80a18e0d31f034bbb30ae6f2b3e321c"
)


def run_task(agent: BinduClient, recorder: BinduClient, text: str, state: str) -> None:
    """Records a message and one poll. The waiting goes past the recorder, so its count is fixed."""
    recorder.send(text)
    wait_until(lambda: agent.state(text) == state, f"a task that is {state}")
    recorder.state(text)


def completed(agent: BinduClient, recorder: BinduClient) -> None:
    did = recorder.card()["capabilities"]["extensions"][0]["uri"]
    recorder.call("/agent/skills")
    recorder.call("/agent/skills/echo")
    run_task(agent, recorder, "hello", "completed")
    recorder.call("/did/resolve", json.dumps({"did": did}))


def input_required(agent: BinduClient, recorder: BinduClient) -> None:
    recorder.card()
    run_task(agent, recorder, "ask me something", "input-required")


def failed(agent: BinduClient, recorder: BinduClient) -> None:
    recorder.card()
    run_task(agent, recorder, "fail on purpose", "failed")


def errors(agent: BinduClient, recorder: BinduClient) -> None:
    text = "this task has ended"
    run_task(agent, agent, text, "completed")
    recorder.card()
    recorder.send(text, status=500)
    recorder.rpc("tasks/get", {"taskId": stable_id("no such task")})
    recorder.rpc("tasks/cancel", {"taskId": stable_id("task", text)})
    recorder.rpc("no/such-method", {}, status=400)
    recorder.call("/", "{not json", status=400)


def paywall(agent: BinduClient, recorder: BinduClient) -> None:
    recorder.card()
    offer = recorder.send("hello", status=402)["accepts"][0]
    authorization = {
        "from": PAYER,
        "to": offer["payTo"],
        "value": offer["amount"],
        "validAfter": "0",
        "validBefore": "9999999999",
        "nonce": "0x" + "33" * 32,
    }
    payload = {"signature": SIGNATURE, "authorization": authorization}
    payment = json.dumps({"x402Version": 2, "accepted": offer, "payload": payload})
    payer = BinduClient(recorder.url, {"X-PAYMENT": base64.b64encode(payment.encode()).decode()})
    payer.send("hello")
    wait_until(lambda: agent.state("hello") == "completed", "the paid task")
    recorder.state("hello")


BINDU_TALKS = {"bindu": (completed, input_required, failed, errors), "bindu-paywall": (paywall,)}
SDK_AGENTS = ("js-0.3", "js-1.0", "python-0.3", "python-1.0")


def sdk_tour(agent: SdkClient, recorder: SdkClient) -> None:
    """Records all that an SDK agent does, each under its own text."""

    def poll_once(task: Json, state: str) -> Json:
        wait_until(lambda: agent.state(task["id"]) == state, f"a task that is {state}")
        recorder.state(task["id"])
        return task

    recorder.card()
    poll_once(recorder.send("hello"), "completed")
    recorder.send("direct hello")
    poll_once(recorder.send("fail on purpose"), "failed")
    asked = poll_once(recorder.send("ask me something"), "input-required")
    poll_once(recorder.send("Oslo", asked), "completed")
    recorder.cancel(poll_once(recorder.send("wait for me"), "working")["id"])


def provenance(peer: Running) -> str:
    """The manifest's note: which program, on which package."""
    script = Path(PEERS[peer.name].command[-1]).name
    if script.endswith(".js"):
        pins = json.loads((HERE / "js/package.json").read_text())["dependencies"]
        package = pins[f"a2a-sdk-{peer.dialect}"].removeprefix("npm:")
        return f"ci/peers/js/{script} on the npm package {package}"
    pins = (HERE / f"requirements/{peer.name.removesuffix('-paywall')}.txt").read_text()
    package, version = re.findall(r"^(bindu|a2a-sdk)==(.+)", pins, re.MULTILINE)[0]
    mock = f", with assay mock {PEERS[peer.name].mock} behind it" if peer.mock_url else ""
    return f"ci/peers/{script} on the Python package {package} {version}{mock}"


def record(build: Path, folder: Path, peer: Running) -> None:
    def recording(name: str) -> AbstractContextManager[str]:
        options = ["--out", str(folder / name), "--replace", "--note", provenance(peer)]
        return running_assay(build, "record", peer.url, *options)

    if peer.dialect != "bindu":
        with recording(f"sdk-{peer.name}") as url:
            sdk_tour(SdkClient(peer.url, peer.dialect), SdkClient(url, peer.dialect))
    for talk in BINDU_TALKS.get(peer.name, ()):
        with recording(f"bindu-{talk.__name__.replace('_', '-')}") as url:
            talk(BinduClient(peer.url), BinduClient(url))


def main() -> int:
    recorded = [*BINDU_TALKS, *SDK_AGENTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", choices=recorded)
    args = parser.parse_args()
    with running(args.build, args.names or recorded) as peers:
        for peer in peers:
            record(args.build, args.folder, peer)
    return 0


if __name__ == "__main__":
    run_program(main)
