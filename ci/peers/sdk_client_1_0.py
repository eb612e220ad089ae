"""The official Python client for A2A 1.0: sdk_client_1_0.py URL BINDING TEXT LONG_TEXT.

It takes the tour that client_checks.py describes.
"""

import asyncio
import json
import sys

import grpc
import httpx
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.helpers import new_text_message
from a2a.types import CancelTaskRequest, GetTaskRequest, Role, SendMessageRequest, StreamResponse
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message as Proto


def show(step: str, value: Proto) -> None:
    print(step, json.dumps(MessageToDict(value)), flush=True)


async def tour(url: str, binding: str, text: str, long_text: str) -> None:
    http = httpx.AsyncClient(timeout=None)
    card = await A2ACardResolver(http, url).get_agent_card()
    show("card", card)

    def factory(streaming: bool = False, polling: bool = False) -> ClientFactory:
        config = ClientConfig(streaming, polling, http, supported_protocol_bindings=[binding])
        config.grpc_channel_factory = grpc.aio.insecure_channel
        return ClientFactory(config)

    async def send(clients: ClientFactory, text: str) -> list[StreamResponse]:
        request = SendMessageRequest(message=new_text_message(text, role=Role.ROLE_USER))
        return [event async for event in clients.create(card).send_message(request)]

    client = factory().create(card)
    (sent,) = await send(factory(), text)
    show("send", sent.task)
    show("get", await client.get_task(GetTaskRequest(id=sent.task.id)))
    for event in await send(factory(streaming=True), text):
        show("stream", event.ListFields()[0][1])
    (waiting,) = await send(factory(polling=True), long_text)
    show("cancel", await client.cancel_task(CancelTaskRequest(id=waiting.task.id)))


if __name__ == "__main__":
    asyncio.run(tour(*sys.argv[1:]))
