"""An agent on the official Python SDK for A2A 1.0: sdk_agent_1_0.py PORT.

Each SDK's agent acts on the first word of a message:

    ask        asks "Which city?", and completes with "city: " and the answer
    fail       fails the task
    direct     answers with a Message, and makes no task
    slow       works for half a second, then echoes
    second     works for a second, then echoes; only the JavaScript agents know it
    wait       works until it is canceled, or for ten minutes
    any other  completes with "echo: " and the text
"""

import asyncio
import sys

import grpc
import httpx
import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler, GrpcHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import (
    BasePushNotificationSender,
    InMemoryPushNotificationConfigStore,
    InMemoryTaskStore,
    TaskUpdater,
)
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, a2a_pb2_grpc
from starlette.applications import Starlette

WORK_SECONDS = {"slow": 0.5, "wait": 600}


class Echo(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        text = context.get_user_input()
        resumed = context.current_task
        word = "" if resumed else text.partition(" ")[0]
        if word == "direct":
            reply = new_text_message(f"echo: {text}", context_id=context.context_id)
            await event_queue.enqueue_event(reply)
            return

        task = resumed or new_task_from_user_message(context.message)
        if not resumed:
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()
        if word == "ask":
            await updater.requires_input(updater.new_agent_message([new_text_part("Which city?")]))
        elif word == "fail":
            await updater.failed(updater.new_agent_message([new_text_part("failed on request")]))
        else:
            await asyncio.sleep(WORK_SECONDS.get(word, 0))
            answer = f"city: {text}" if resumed else f"echo: {text}"
            await updater.add_artifact([new_text_part(answer)], name="result", last_chunk=True)
            await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.task_id and context.context_id
        print(f"canceled {context.task_id}", flush=True)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


async def main() -> None:
    port = int(sys.argv[1])
    url = f"http://127.0.0.1:{port}"
    card = AgentCard(
        name="echo",
        description="Echoes its input.",
        version="1.0.0",
        supported_interfaces=[
            AgentInterface(url=f"{url}/", protocol_binding="JSONRPC", protocol_version="1.0"),
            AgentInterface(url=f"{url}/rest", protocol_binding="HTTP+JSON", protocol_version="1.0"),
        ],
        capabilities=AgentCapabilities(streaming=True, push_notifications=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[AgentSkill(id="echo", name="echo", description="Echo text.", tags=["test"])],
    )
    webhooks = InMemoryPushNotificationConfigStore()
    handler = DefaultRequestHandler(
        Echo(),
        InMemoryTaskStore(),
        card,
        push_config_store=webhooks,
        push_sender=BasePushNotificationSender(httpx.AsyncClient(), webhooks),
    )
    server = grpc.aio.server()
    a2a_pb2_grpc.add_A2AServiceServicer_to_server(GrpcHandler(handler), server)  # type: ignore[no-untyped-call]
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    grpc_card = AgentCard()
    grpc_card.supported_interfaces.add(url=address, protocol_binding="GRPC", protocol_version="1.0")
    grpc_card.MergeFrom(card)
    routes = [
        *create_agent_card_routes(grpc_card, card_url="/grpc/.well-known/agent-card.json"),
        *create_agent_card_routes(card),
        *create_jsonrpc_routes(handler, rpc_url="/"),
        *create_rest_routes(handler, path_prefix="/rest"),
    ]
    config = uvicorn.Config(Starlette(routes=routes), host="127.0.0.1", port=port)
    await uvicorn.Server(config).serve()


if __name__ == "__main__":
    asyncio.run(main())
