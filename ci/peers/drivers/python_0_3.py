"""The official Python client for A2A 0.3, as `assay check-client` drives one."""

import asyncio
import os
import sys

import httpx
from a2a.client import ClientConfig, ClientFactory, create_text_message_object
from a2a.types import Message, Part, Task, TaskQueryParams, TaskState


def show(parts: list[Part]) -> None:
    print("".join(p.root.text if p.root.kind == "text" else p.model_dump_json() for p in parts))


async def main(url: str) -> None:
    token = os.environ.get("A2A_TOKEN")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    http = httpx.AsyncClient(headers=headers, timeout=60, follow_redirects=True)
    config = ClientConfig(httpx_client=http, supported_transports=["JSONRPC", "HTTP+JSON"])
    client = await ClientFactory.connect(url, config)
    task: Task | None = None
    while not task or task.status.state == TaskState.input_required:
        message = create_text_message_object(
            content=os.environ["A2A_REPLY" if task else "A2A_TEXT"]
        )
        if task:
            message.task_id, message.context_id = task.id, task.context_id
        async for event in client.send_message(message):
            if isinstance(event, Message):
                show(event.parts)
                return
            task = event[0]
        if not task:
            sys.exit("no task came")
        while task.status.state in (TaskState.submitted, TaskState.working):
            await asyncio.sleep(0.1)
            task = await client.get_task(TaskQueryParams(id=task.id))
    if task.status.state != TaskState.completed:
        sys.exit(str(task.status))
    for artifact in task.artifacts or []:
        show(artifact.parts)
    if not task.artifacts and task.status.message:
        show(task.status.message.parts)


asyncio.run(main(sys.argv[-1]))
