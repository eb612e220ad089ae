"""An agent on the official Python SDK for A2A 0.3: sdk_agent_0_3.py PORT.

ci/peers/sdk_agent_1_0.py lists what it does for each first word.
"""

import asyncio
import sys

import httpx
import uvicorn
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.apps import A2AFastAPIApplication, A2ARESTFastAPIApplication
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import (
    BasePushNotificationSender,
    InMemoryPushNotificationConfigStore,
    InMemoryTaskStore,
    TaskUpdater,
)
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Part, TextPart
from a2a.utils import new_agent_text_message, new_task

WORK_SECONDS = {"slow": 0.5, "wait": 600}


def text_parts(text: str) -> list[Part]:
    return [Part(root=TextPart(text=text))]


class Echo(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        text = context.get_user_input()
        resumed = context.current_task
        word = "" if resumed else text.partition(" ")[0]
        if word == "direct":
            reply = new_agent_text_message(f"echo: {text}", context.context_id)
            await event_queue.enqueue_event(reply)
            return

        task = resumed or new_task(context.message)
        if not resumed:
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()
        if word == "ask":
            question = updater.new_agent_message(text_parts("Which city?"))
            await updater.requires_input(question, final=True)
        elif word == "fail":
            await updater.failed(updater.new_agent_message(text_parts("failed on request")))
        else:
            await asyncio.sleep(WORK_SECONDS.get(word, 0))
            answer = f"city: {text}" if resumed else f"echo: {text}"
            await updater.add_artifact(text_parts(answer), name="result", last_chunk=True)
            await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.task_id and context.context_id
        print(f"canceled {context.task_id}", flush=True)
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def main() -> None:
    port = int(sys.argv[1])
    url = f"http://127.0.0.1:{port}"
    card = AgentCard(
        name="echo",
        description="Echoes its input.",
        version="1.0.0",
        url=f"{url}/",
        additional_interfaces=[
            AgentInterface(url=f"{url}/", transport="JSONRPC"),
            AgentInterface(url=f"{url}/rest", transport="HTTP+JSON"),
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
        push_config_store=webhooks,
        push_sender=BasePushNotificationSender(httpx.AsyncClient(), webhooks),
    )
    app = A2AFastAPIApplication(card, handler).build()
    app.mount("/rest", A2ARESTFastAPIApplication(card, handler).build())
    uvicorn.run(app, host="127.0.0.1", port=port)


if __name__ == "__main__":
    main()
