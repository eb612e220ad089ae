"""Records the bundled fixtures from a real Bindu agent: record_fixtures.py ASSAY FOLDER.

Everything listens on loopback. The paywall's facilitator is a stub that approves any payment.
"""

import argparse
import base64
import json
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]

PATIENCE_SECONDS = 120
NETWORK = "eip155:84532"
PAYER = "0x" + "22" * 20
FACILITATOR_REPLIES: dict[str, Json] = {
    "/supported": {
        "kinds": [{"x402Version": 2, "scheme": "exact", "network": NETWORK}],
        "extensions": [],
        "signers": {},
    },
    "/verify": {"isValid": True, "payer": PAYER},
    "/settle": {
        "success": True,
        "transaction": "0x" + "44" * 32,
        "network": NETWORK,
        "payer": PAYER,
    },
}


def stable_id(*words: str) -> str:
    """A UUID that is the same in every recording, which keeps their differences small."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, " ".join(words)))


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.05)


class Client:
    """Speaks Bindu's dialect, as its gateway does, to the agent or to a recorder before it."""

    def __init__(self, url: str) -> None:
        self.url = url

    def call(
        self, path: str, body: str | None = None, status: int = 200, payment: str | None = None
    ) -> Json:
        headers = {"Accept": "application/json"}
        if body is not None:
            headers["Content-Type"] = "application/json"
        if payment:
            headers["X-PAYMENT"] = payment
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_SECONDS)) as http:
            http.request("GET" if body is None else "POST", path, body, headers)
            reply = http.getresponse()
            text = reply.read().decode()
        if reply.status != status:
            sys.exit(f"{path} gave HTTP {reply.status}, not {status}: {text}")
        result: Json = json.loads(text)
        return result

    def rpc(self, method: str, params: Json, status: int = 200, payment: str | None = None) -> Json:
        call_id = stable_id(method, json.dumps(params))
        body = {"jsonrpc": "2.0", "method": method, "id": call_id, "params": params}
        return self.call("/", json.dumps(body, separators=(",", ":")), status, payment)

    def card(self) -> Json:
        return self.call("/.well-known/agent.json")

    def send(self, text: str, status: int = 200, payment: str | None = None) -> Json:
        """Sends a message. The same text always names the same task."""
        message = {
            "messageId": stable_id("message", text),
            "contextId": stable_id("context", text),
            "taskId": stable_id("task", text),
            "kind": "message",
            "role": "user",
            "parts": [{"kind": "text", "text": text}],
        }
        configuration = {"acceptedOutputModes": ["text/plain", "application/json"]}
        params = {"message": message, "configuration": configuration}
        return self.rpc("message/send", params, status, payment)

    def state(self, text: str) -> str:
        task = self.rpc("tasks/get", {"taskId": stable_id("task", text)})["result"]
        return str(task["status"]["state"])


def run_task(
    agent: Client, recorder: Client, text: str, state: str, payment: str | None = None
) -> None:
    """Records a message and one poll. The waiting goes past the recorder, so its count is fixed."""
    recorder.send(text, payment=payment)
    wait_until(lambda: agent.state(text) == state, f"a task that is {state}")
    recorder.state(text)


def completed(agent: Client, recorder: Client) -> None:
    did = recorder.card()["capabilities"]["extensions"][0]["uri"]
    recorder.call("/agent/skills")
    recorder.call("/agent/skills/echo")
    run_task(agent, recorder, "hello", "completed")
    recorder.call("/did/resolve", json.dumps({"did": did}))


def input_required(agent: Client, recorder: Client) -> None:
    recorder.card()
    run_task(agent, recorder, "ask me something", "input-required")


def failed(agent: Client, recorder: Client) -> None:
    recorder.card()
    run_task(agent, recorder, "fail on purpose", "failed")


def errors(agent: Client, recorder: Client) -> None:
    text = "this task has ended"
    run_task(agent, agent, text, "completed")
    recorder.card()
    recorder.send(text, status=500)
    recorder.rpc("tasks/get", {"taskId": stable_id("no such task")})
    recorder.rpc("tasks/cancel", {"taskId": stable_id("task", text)})
    recorder.rpc("no/such-method", {}, status=400)
    recorder.call("/", "{not json", status=400)


def paywall(agent: Client, recorder: Client) -> None:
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
    payload = {"signature": "0x" + "00" * 65, "authorization": authorization}
    payment = json.dumps({"x402Version": 2, "accepted": offer, "payload": payload})
    run_task(agent, recorder, "hello", "completed", base64.b64encode(payment.encode()).decode())


class Facilitator(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.dumps(FACILITATOR_REPLIES[self.path]).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self) -> None:
        self.do_GET()


@contextmanager
def running_facilitator() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Facilitator) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def running_agent(*options: str) -> Iterator[Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = Path(__file__).resolve().with_name("bindu_agent.py")
    command = [sys.executable, str(script), str(port), *options]
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process,
    ):

        def is_listening() -> bool:
            if process.poll() is not None:
                log.seek(0)
                sys.exit(f"the agent did not start:\n{log.read()}")
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(is_listening, "the agent to listen")
            yield Client(f"http://127.0.0.1:{port}")
        finally:
            process.terminate()


def record(
    assay: str, folder: Path, agent: Client, talk: Callable[[Client, Client], None], note: str
) -> None:
    """Writes one fixture, named after `talk`. If the talk fails, the old fixture stays."""
    out = folder / f"bindu-{talk.__name__.replace('_', '-')}"
    command = [assay, "record", agent.url, "--out", str(out), "--note", note]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip() if process.stdout else ""
            if not url:
                sys.exit(f"assay record did not start for {out}")
            talk(agent, Client(url))
        except BaseException:
            process.kill()
            raise
        process.terminate()
    if process.returncode:
        sys.exit(f"assay record exited {process.returncode} for {out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assay")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()

    note = f"ci/peers/bindu_agent.py on the Python package bindu {version('bindu')}"
    with running_agent() as agent:
        for talk in (completed, input_required, failed, errors):
            record(args.assay, args.folder, agent, talk, note)
    with running_facilitator() as url, running_agent("--facilitator", url) as agent:
        record(args.assay, args.folder, agent, paywall, f"{note}, with a stub as its facilitator")


if __name__ == "__main__":
    main()
