"""The official Python client for A2A 0.3: sdk_client_0_3.py URL BINDING TEXT LONG_TEXT.

It takes the tour that client_checks.py describes.
"""

import asyncio
import sys
from collections.abc import AsyncIterator

import httpx
from a2a.client import A2ACardResolver, Client, ClientConfig, ClientEvent, ClientFactory
from a2a.client.helpers import create_text_message_object
from a2a.types import TaskIdParams, TaskQueryParams
from pydantic import BaseModel


def show(step: str, value: BaseModel) -> None:
    print(step, value.model_dump_json(exclude_none=True), flush=True)


async def send(client: Client, text: str) -> AsyncIterator[ClientEvent]:
    async for event in client.send_message(create_text_message_object(content=text)):
        assert isinstance(event, tuple), f"expected a task, found {event}"
        yield event


async def tour(url: str, binding: str, text: str, long_text: str) -> None:
    http = httpx.AsyncClient(timeout=None)
    card = await A2ACardResolver(http, url).get_agent_card()
    show("card", card)

    def client(streaming: bool = False, polling: bool = False) -> Client:
        config = ClientConfig(streaming, polling, http, supported_transports=[binding])
        return ClientFactory(config).create(card)

    sent, _ = await anext(send(client(), text))
    show("send", sent)
    show("get", await client().get_task(TaskQueryParams(id=sent.id)))
    async for task, update in send(client(streaming=True), text):
        show("stream", update or task)
    waiting, _ = await anext(send(client(polling=True), long_text))
    show("cancel", await client().cancel_task(TaskIdParams(id=waiting.id)))


if __name__ == "__main__":
    asyncio.run(tour(*sys.argv[1:]))
