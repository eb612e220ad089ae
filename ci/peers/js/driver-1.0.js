// The official JavaScript client for A2A 1.0, as `assay check-client` drives one.
// "a2a-sdk-1.0" is an alias. In your own copy, import from "@a2a-js/sdk".

import { setTimeout as sleep } from "node:timers/promises";
import { GetTaskRequest, SendMessageRequest, Task, TaskState } from "a2a-sdk-1.0";
import { ClientFactory } from "a2a-sdk-1.0/client";

const { A2A_TEXT, A2A_REPLY, A2A_TOKEN } = process.env;
const options = A2A_TOKEN ? { serviceParameters: { Authorization: `Bearer ${A2A_TOKEN}` } } : {};
const client = await new ClientFactory().createFromUrl(`${process.argv.at(-1)}/`);
const running = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];

let task = Task.fromJSON({});
let direct;
do {
  const parts = [{ text: task.id ? A2A_REPLY : A2A_TEXT }];
  const ids = { messageId: crypto.randomUUID(), taskId: task.id, contextId: task.contextId };
  const request = SendMessageRequest.fromJSON({ message: { ...ids, role: "ROLE_USER", parts } });
  for await (const { payload } of client.sendMessageStream(request, options)) {
    if (payload?.$case === "message") direct = payload.value;
    if (payload?.$case === "task") task = payload.value;
    if (payload?.$case === "statusUpdate") task.status = payload.value.status;
    if (payload?.$case !== "artifactUpdate" || !payload.value.artifact) continue;
    const { artifact, append } = payload.value;
    const old = task.artifacts.find(({ artifactId }) => artifactId === artifact.artifactId);
    if (old) old.parts = append ? [...old.parts, ...artifact.parts] : artifact.parts;
    else task.artifacts.push(artifact);
  }
  while (task.status && running.includes(task.status.state)) {
    await sleep(100);
    task = await client.getTask(GetTaskRequest.fromJSON({ id: task.id }), options);
  }
} while (!direct && task.status?.state === TaskState.TASK_STATE_INPUT_REQUIRED);

if (!direct && task.status?.state !== TaskState.TASK_STATE_COMPLETED) {
  throw new Error(JSON.stringify(task.status));
}
for (const holder of task.artifacts.length ? task.artifacts : [direct ?? task.status?.message]) {
  const values = holder?.parts.map(({ content }) => content?.value) ?? [];
  console.log(values.map((v) => (typeof v === "string" ? v : JSON.stringify(v))).join(""));
}
