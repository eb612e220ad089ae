"""What assay.yaml does for the ADK example: starts the mocks and the agent once, and calls it."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any
from uuid import uuid4

import httpx
import pytest


@contextmanager
def serving(command: str, **env: str) -> Iterator[httpx.Client]:
    """Both servers print their address."""
    server = subprocess.Popen(
        command.split(), env=os.environ | env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    try:
        log = server.stdout or ()
        urls = (re.search(rb"http://127\.0\.0\.1:\d+", line) for line in log)
        url = next(filter(None, urls))[0].decode()
        Thread(target=list, args=[log], daemon=True).start()  # or the pipe would fill
        yield httpx.Client(base_url=url, timeout=120)
    finally:
        server.kill()


class Planner:
    def __init__(self, aimock: httpx.Client, agent: httpx.Client) -> None:
        self.aimock, self.agent = aimock, agent

    def on(self, response: object, **match: object) -> None:
        fixtures = [{"match": match, "response": response}]
        self.aimock.post("/__aimock/fixtures", json={"fixtures": fixtures}).raise_for_status()

    def send(self, text: str, context: str = "") -> tuple[str, str]:
        """The task's last state, and its answer."""
        ids = {"messageId": str(uuid4()), "contextId": context}
        params = {"message": {**ids, "role": "ROLE_USER", "parts": [{"text": text}]}}
        call = {"jsonrpc": "2.0", "id": 1, "method": "SendStreamingMessage", "params": params}
        stream = self.agent.post("/", json=call, headers={"A2A-Version": "1.0"}).text
        events = [json.loads(data)["result"] for data in re.findall("^data: (.*)", stream, re.M)]
        artifacts = [e["artifactUpdate"]["artifact"] for e in events if "artifactUpdate" in e]
        return events[-1]["statusUpdate"]["status"]["state"], artifacts[-1]["parts"][0]["text"]

    def asked(self) -> list[Any]:
        """For each request to the LLM, its messages after the system's."""
        journal = self.aimock.get("/__aimock/journal").json()
        return [entry["body"]["messages"][1:] for entry in journal if entry["body"]]


@pytest.fixture(scope="session")
def servers() -> Iterator[Planner]:
    with serving("aimock --config aimock.json") as aimock:
        url = str(aimock.base_url)
        env = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "key", "HOTELS_URL": f"{url}/a2a"}
        with serving("uvicorn app:app --port 0", **env) as agent:
            yield Planner(aimock, agent)


@pytest.fixture
def planner(servers: Planner) -> Planner:
    servers.aimock.delete("/__aimock/fixtures").raise_for_status()
    servers.aimock.post("/__aimock/reset/journal").raise_for_status()
    return servers
