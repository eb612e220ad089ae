"""A trip planner on the OpenAI Agents SDK, served by FastAPI. An MCP server knows the weather."""

import json
import os
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from agents import Agent, Runner, SQLiteSession, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp
from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

set_tracing_disabled(True)

weather = MCPServerStreamableHttp({"url": os.environ["WEATHER_MCP"]}, name="weather")
planner = Agent(
    name="planner",
    instructions="You plan trips. Check the weather first.",
    mcp_servers=[weather],
)
sessions: dict[str, SQLiteSession] = defaultdict(lambda: SQLiteSession("chat"))


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    async with weather:
        yield


app = FastAPI(lifespan=lifespan)


class Question(BaseModel):
    session: str
    text: str


def event(name: str, **data: str) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


async def answer(question: Question) -> AsyncIterator[str]:
    run = Runner.run_streamed(planner, question.text, session=sessions[question.session])
    try:
        async for step in run.stream_events():
            if step.type == "raw_response_event" and step.data.type == "response.output_text.delta":
                yield event("delta", text=step.data.delta)
    except Exception as error:
        yield event("error", message=str(error))
    else:
        yield event("done")


@app.post("/chat")
async def chat(question: Question) -> StreamingResponse:
    return StreamingResponse(answer(question), media_type="text/event-stream")
