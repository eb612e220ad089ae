"""The official MCP client's tour: mcp_client.py MODE=URL... Prints what it saw of each, as JSON."""

import asyncio
import json
import sys

from mcp import Client, MCPError
from mcp.types import TextContent


async def call(client: Client, arguments: dict[str, object]) -> object:
    try:
        result = await client.call_tool("forecast", arguments)
    except MCPError as error:
        return {"code": error.code}
    text = "".join(block.text for block in result.content if isinstance(block, TextContent))
    return {"text": text, "json": result.structured_content, "failed": result.is_error}


async def tour(mode: str, url: str) -> object:
    async with Client(url, mode=mode) as client:
        tools = (await client.list_tools()).tools
        return {
            "version": client.protocol_version,
            "tools": [[tool.name, tool.description, tool.input_schema] for tool in tools],
            "refused": await call(client, {}),
            "results": [await call(client, {"city": "Rome", "region": "Süd"}) for _ in range(4)],
        }


for argument in sys.argv[1:]:
    print(json.dumps(asyncio.run(tour(*argument.split("=")))))
