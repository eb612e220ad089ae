"""A server with a catalog and a tool, on the official MCP SDK: sdk_catalog.py [OPTION...] PORT."""

import argparse
import json
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import MCPServer
from pydantic import Field
from starlette.types import ASGIApp, Receive, Scope, Send

server = MCPServer("catalog")


@server.resource("skill://index.json", mime_type="application/json")
def skills() -> str:
    refunds = {
        "name": "refunds",
        "type": "skill-md",
        "description": "Refunds in € & ¥",
        "url": "skill://refunds/SKILL.md",
        "capability": "skill:refunds",
    }
    schema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json"
    return json.dumps({"$schema": schema, "skills": [refunds]}, ensure_ascii=False, indent=2)


@server.resource("skill://refunds/SKILL.md", mime_type="text/markdown")
def refunds_body() -> str:
    return "---\nname: refunds\ndescription: In the frontmatter\n---\nAsk for the order number.\n"


@server.resource("automation://index.json", mime_type="application/json")
def automations() -> str:
    digest = {
        "id": "auto-1",
        "name": "Morning digest",
        "state": "active",
        "schedule": {"kind": "daily", "hour": 8, "minute": 5, "timezone": "UTC"},
        "nextDueAt": None,
        "latestRun": None,
    }
    return json.dumps({"fetchedAt": 10**12, "total": 1, "omitted": 0, "automations": [digest]})


@server.tool()
def forecast(
    city: str,
    days: int = 1,
    region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Area"})] = "",
) -> str:
    return "Sunny"


def modern_only(app: ASGIApp) -> ASGIApp:
    """The SDK serves both eras, and picks by this header: so send everything to the modern one."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = dict(scope["headers"]) | {b"mcp-protocol-version": b"2026-07-28"}
            scope["headers"] = list(headers.items())
        await app(scope, receive, send)

    return serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="answer with JSON, not a stream")
    parser.add_argument("--stateless", action="store_true", help="keep no sessions")
    parser.add_argument("--modern", action="store_true", help="speak only revision 2026-07-28")
    parser.add_argument("port", type=int)
    args = parser.parse_args()
    app = server.streamable_http_app(json_response=args.json, stateless_http=args.stateless)
    uvicorn.run(modern_only(app) if args.modern else app, host="127.0.0.1", port=args.port)


if __name__ == "__main__":
    main()
