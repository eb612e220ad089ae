"""The official Python client for A2A 1.0, as `assay check-client` drives one."""

import asyncio
import os
import sys

import httpx
from a2a.client import ClientConfig, ClientFactory
from a2a.helpers import new_text_message
from a2a.server.tasks.task_manager import append_artifact_to_task
from a2a.types import GetTaskRequest, Role, SendMessageRequest, Task, TaskState


async def main(url: str) -> None:
    token = os.environ.get("A2A_TOKEN")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    http = httpx.AsyncClient(headers=headers, timeout=60, follow_redirects=True)
    config = ClientConfig(httpx_client=http, supported_protocol_bindings=["JSONRPC", "HTTP+JSON"])
    client = await ClientFactory(config).create_from_url(url)
    task, text = Task(), os.environ["A2A_TEXT"]
    while not task.id or task.status.state == TaskState.TASK_STATE_INPUT_REQUIRED:
        message = new_text_message(text, role=Role.ROLE_USER)
        message.task_id, message.context_id = task.id, task.context_id
        async for event in client.send_message(SendMessageRequest(message=message)):
            if event.HasField("message"):
                print("".join(part.text for part in event.message.parts))
                return
            if event.HasField("task"):
                task = event.task
            elif event.HasField("status_update"):
                task.status.CopyFrom(event.status_update.status)
            else:
                append_artifact_to_task(task, event.artifact_update)
        if not task.id:
            sys.exit("no task came")
        while task.status.state in (TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING):
            await asyncio.sleep(0.1)
            task = await client.get_task(GetTaskRequest(id=task.id))
        text = os.environ["A2A_REPLY"]
    if task.status.state != TaskState.TASK_STATE_COMPLETED:
        sys.exit(str(task.status))
    for parts in [artifact.parts for artifact in task.artifacts] or [task.status.message.parts]:
        print("".join(str(part.data) if part.HasField("data") else part.text for part in parts))


asyncio.run(main(sys.argv[-1]))
