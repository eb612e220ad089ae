"""The mock MCP server beside the official one, and under the official clients."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from mcp_requests import (
    ENVELOPE,
    HANDSHAKE,
    HELLO,
    IN_A_SESSION,
    IN_BOTH,
    MODERN,
    ON_THEIR_OWN,
    Headers,
    Request,
    notification,
    rpc,
)
from peers import PATIENCE_SECONDS, TEXT, Check, expect, output_of, running, running_mock

CLIENTS = {
    "js": ["node", "{peers}/js/tour-mcp.js"],
    "python": ["{peers}/driver/bin/python", "{here}/tours/mcp_client.py"],
}
SCHEMA = {  # as sdk_catalog.py has it
    "type": "object",
    "properties": {
        "city": {"type": "string"},
        "days": {"type": "integer"},
        "region": {"type": "string", "x-mcp-header": "Area"},
    },
    "required": ["city"],
}
RESULTS = [
    TEXT,
    {"json": {"high": 21}},
    {"error": "Down"},
    {"rpc_error": {"code": 7, "message": "No"}},
]

# Where the mock follows the specification and the official server does not: the mock's outcome.
DIFFERENCES = {
    "call with a numeral for a number, in a session": "200 isError",
    "call with a numeral for a number, on its own": "200 isError",
    "read of an unknown resource, in a session": "200 -32002",
    "text for a Content-Type, in a session": "415",
    "text for a Content-Type, on its own": "415",
}

# A client's mode, the mock's options, and the revision that the two must arrive at.
MEETINGS = [
    ("legacy", [], HANDSHAKE),
    ("legacy", ["--reply", "sse"], HANDSHAKE),
    ("legacy", ["--session", "false"], HANDSHAKE),
    ("auto", [], MODERN),
    ("auto", ["--reply", "sse"], MODERN),
    ("auto", ["--protocol", "2025-03-26"], "2025-03-26"),
]

GOOD: Headers = {
    "Accept": "application/json, text/event-stream",
    "Content-Type": "application/json",
}


def send(url: str, request: Request, headers: Headers) -> tuple[str, str | None]:
    """Gives the outcome, such as "400 -32602" or "200 isError", and the reply's session."""
    sent = {name: text for name, text in (GOOD | headers | request.headers).items() if text}
    body = request.body if isinstance(request.body, bytes) else json.dumps(request.body).encode()
    connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)
    connection.request(request.method, "/mcp", body, sent)
    with connection.getresponse() as response:
        text = response.read().decode()
    connection.close()
    text = text.partition("data:")[2] if text.startswith("event:") else text
    reply = json.loads(text) if text.strip().startswith("{") else {}
    outcome = str(response.status)
    if response.status in (200, 400) and "error" in reply:
        outcome += f" {reply['error']['code']}"
    if reply.get("result", {}).get("isError"):
        outcome += " isError"
    return outcome, response.getheader("Mcp-Session-Id")


def in_a_session(url: str, request: Request) -> str:
    _, session = send(url, Request(rpc("initialize", HELLO)), {})
    headers: Headers = {"Mcp-Session-Id": session, "MCP-Protocol-Version": HANDSHAKE}
    send(url, Request(notification("notifications/initialized")), headers)
    return send(url, request, headers)[0]


def on_its_own(url: str, request: Request) -> str:
    headers: Headers = {"MCP-Protocol-Version": MODERN}
    body = request.body
    if isinstance(body, dict) and isinstance(params := body.get("params", {}), dict):
        body = body | {"params": {"_meta": ENVELOPE} | params}
        name = params.get("name", params.get("uri", ""))
        headers |= {"Mcp-Method": str(body.get("method")), "Mcp-Name": str(name)}
    return send(url, Request(body, request.headers, request.method), headers)[0]


def outcomes(url: str) -> Iterator[tuple[str, str]]:
    for name, request in (IN_BOTH | IN_A_SESSION).items():
        yield f"{name}, in a session", in_a_session(url, request)
    for name, request in (IN_BOTH | ON_THEIR_OWN).items():
        yield f"{name}, on its own", on_its_own(url, request)


def mock(build: Path, results: object, *options: str) -> AbstractContextManager[str]:
    tools = {"forecast": {"description": TEXT, "input_schema": SCHEMA}}
    return running_mock(
        build, {"tools": tools, "results": {"forecast": results}}, "mcp", *options, "--file"
    )


def answers_as_the_official_server(build: Path) -> None:
    with running(build, ["mcp"]) as (official,), mock(build, "Sunny") as url:
        wanted, found = dict(outcomes(official.url)) | DIFFERENCES, dict(outcomes(url))
    wrong = [name for name in wanted if found[name] != wanted[name]]
    expect({name: found[name] for name in wrong}, {name: wanted[name] for name in wrong})


def client_lists_and_calls(build: Path, client: str) -> None:
    with ExitStack() as stack:
        servers = [
            f"{mode}={stack.enter_context(mock(build, RESULTS, *options))}"
            for mode, options, _ in MEETINGS
        ]
        lines = output_of(build, [*CLIENTS[client], *servers]).splitlines()
    for line, (_, _, version) in zip(lines, MEETINGS, strict=True):
        seen = json.loads(line)
        expect((seen["version"], seen["tools"]), (version, [["forecast", TEXT, SCHEMA]]))
        reason = "bad arguments for forecast: $.city is missing"
        expect(seen["refused"], {"text": reason, "json": None, "failed": True})
        results = [
            {"text": TEXT, "json": None, "failed": False},
            {"text": '{"high":21}', "json": {"high": 21}, "failed": False},
            {"text": "Down", "json": None, "failed": True},
            {"code": 7},
        ]
        expect(seen["results"], results)


def checks(build: Path) -> Iterator[Check]:
    yield "mcp-mock/answers-as-the-official-server", partial(answers_as_the_official_server, build)
    for client in CLIENTS:
        yield f"mcp-mock/{client}-client", partial(client_lists_and_calls, build, client)
