"""Requests that an MCP server takes or refuses. The mock must answer each as the official one."""

from dataclasses import dataclass, field

MODERN = "2026-07-28"
HANDSHAKE = "2025-11-25"
META = "io.modelcontextprotocol/"
ENVELOPE = {f"{META}protocolVersion": MODERN, f"{META}clientCapabilities": {}}
HELLO = {
    "protocolVersion": HANDSHAKE,
    "capabilities": {},
    "clientInfo": {"name": "interop", "version": "1"},
}

Headers = dict[str, str | None]  # None leaves out one that a good request has


@dataclass(frozen=True)
class Request:
    body: object  # bytes are sent as they are
    headers: Headers = field(default_factory=dict)
    method: str = "POST"


def rpc(method: str, params: object = None, **more: object) -> dict[str, object]:
    message = {"jsonrpc": "2.0", "id": 1, "method": method} | more
    return message if params is None else message | {"params": params}


def notification(method: str) -> dict[str, object]:
    return {"jsonrpc": "2.0", "method": method}


def call(arguments: object, name: object = "forecast") -> dict[str, object]:
    return rpc("tools/call", {"name": name, "arguments": arguments})


ROME = call({"city": "Rome"})
LIST = rpc("tools/list")

# Sent in a session, and again on their own with what the modern revision adds.
IN_BOTH = {
    "list": Request(LIST),
    "list with a cursor": Request(rpc("tools/list", {"cursor": "next"})),
    "list with a number for a cursor": Request(rpc("tools/list", {"cursor": 1})),
    "call": Request(ROME),
    "call with an optional argument": Request(call({"city": "Rome", "days": 2})),
    "call with an extra argument": Request(call({"city": "Rome", "mood": "fine"})),
    "call without a required argument": Request(call({})),
    "call with a number for text": Request(call({"city": 5})),
    "call with text for a number": Request(call({"city": "Rome", "days": "many"})),
    "call with a numeral for a number": Request(call({"city": "Rome", "days": "2"})),
    "call with a fraction": Request(call({"city": "Rome", "days": 2.5})),
    "call with a whole real": Request(call({"city": "Rome", "days": 2.0})),
    "call with null arguments": Request(call(None)),
    "call with a list of arguments": Request(call(["Rome"])),
    "call with arguments as text": Request(call('{"city": "Rome"}')),
    "call of an unknown tool": Request(call({}, "other")),
    "call of a number": Request(call({}, 5)),
    "call with no name": Request(rpc("tools/call", {})),
    "call with no params": Request(rpc("tools/call")),
    "read of an unknown resource": Request(rpc("resources/read", {"uri": "a://b"})),
    "read with no uri": Request(rpc("resources/read", {})),
    "resources": Request(rpc("resources/list")),
    "resource templates": Request(rpc("resources/templates/list")),
    "prompts": Request(rpc("prompts/list")),
    "unknown prompt": Request(rpc("prompts/get", {"name": "a"})),
    "ping": Request(rpc("ping")),
    "discover": Request(rpc("server/discover")),
    "log level": Request(rpc("logging/setLevel", {"level": "info"})),
    "unknown method": Request(rpc("tools/sharpen")),
    "notification": Request(notification("notifications/roots/list_changed")),
    "call with no id": Request(notification("tools/call")),
    "text for an id": Request(rpc("tools/list", id="a")),
    "null for an id": Request(rpc("tools/list", id=None)),
    "fraction for an id": Request(rpc("tools/list", id=1.5)),
    "list for params": Request(rpc("tools/list", [])),
    "number for a method": Request(LIST | {"method": 5}),
    "no method": Request({"jsonrpc": "2.0", "id": 1}),
    "response": Request({"jsonrpc": "2.0", "id": 1, "result": {}}),
    "JSON-RPC 1.0": Request(LIST | {"jsonrpc": "1.0"}),
    "batch": Request([LIST]),
    "not JSON": Request(b"{"),
    "Accept without streams": Request(LIST, {"Accept": "application/json"}),
    "Accept without JSON": Request(LIST, {"Accept": "text/event-stream"}),
    "Accept of anything": Request(LIST, {"Accept": "*/*"}),
    "Accept of two families": Request(LIST, {"Accept": "Application/*;q=0.9, text/*"}),
    "no Accept": Request(LIST, {"Accept": None}),
    "text for a Content-Type": Request(LIST, {"Content-Type": "text/plain"}),
    "charset": Request(LIST, {"Content-Type": "application/json; charset=utf-8"}),
    "unknown version": Request(LIST, {"MCP-Protocol-Version": "2020-01-01"}),
    "no version": Request(LIST, {"MCP-Protocol-Version": None}),
    "local Origin": Request(LIST, {"Origin": "http://localhost:3000"}),
    "foreign Origin": Request(LIST, {"Origin": "https://example.com"}),
    "PUT": Request(LIST, method="PUT"),
    "DELETE": Request(b"", method="DELETE"),
}

IN_A_SESSION = {
    "oldest version": Request(LIST, {"MCP-Protocol-Version": "2024-11-05"}),
    "no session": Request(LIST, {"Mcp-Session-Id": None}),
    "unknown session": Request(LIST, {"Mcp-Session-Id": "other"}),
    "initialize": Request(rpc("initialize", HELLO), {"Mcp-Session-Id": None}),
    "initialize again": Request(rpc("initialize", HELLO)),
    "initialize in an unknown session": Request(rpc("initialize", HELLO), {"Mcp-Session-Id": "a"}),
    "initialize with no params": Request(rpc("initialize", {}), {"Mcp-Session-Id": None}),
    "initialized with an id": Request(rpc("notifications/initialized")),
}

ON_THEIR_OWN = {
    "initialize": Request(rpc("initialize", HELLO)),
    "GET": Request(b"", method="GET"),
    "no capabilities": Request(rpc("tools/list", {"_meta": {f"{META}protocolVersion": MODERN}})),
    "future version": Request(
        rpc("tools/list", {"_meta": ENVELOPE | {f"{META}protocolVersion": "2099-01-01"}}),
        {"MCP-Protocol-Version": "2099-01-01"},
    ),
    "no Mcp-Method": Request(LIST, {"Mcp-Method": None}),
    "other Mcp-Method": Request(LIST, {"Mcp-Method": "tools/call"}),
    "no Mcp-Name": Request(ROME, {"Mcp-Name": None}),
    "other Mcp-Name": Request(ROME, {"Mcp-Name": "other"}),
    "Mcp-Name in base64": Request(ROME, {"Mcp-Name": "=?base64?Zm9yZWNhc3Q=?="}),
    "mirrored argument": Request(call({"city": "Rome", "region": "eu"}), {"Mcp-Param-Area": "eu"}),
    "argument not mirrored": Request(call({"city": "Rome", "region": "eu"})),
    "mirror differs": Request(call({"city": "Rome", "region": "eu"}), {"Mcp-Param-Area": "us"}),
    "mirror of nothing": Request(ROME, {"Mcp-Param-Area": "eu"}),
    "stale session": Request(LIST, {"Mcp-Session-Id": "other"}),
}
