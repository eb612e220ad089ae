// The official JavaScript client for A2A 0.3, as `assay check-client` drives one.
// "a2a-sdk-0.3" is an alias. In your own copy, import from "@a2a-js/sdk".

import { setTimeout as sleep } from "node:timers/promises";
import { ClientFactory } from "a2a-sdk-0.3/client";

/** @import { Message, Task } from "a2a-sdk-0.3" */

const { A2A_TEXT = "", A2A_REPLY = "", A2A_TOKEN } = process.env;
const options = A2A_TOKEN ? { serviceParameters: { Authorization: `Bearer ${A2A_TOKEN}` } } : {};
const client = await new ClientFactory().createFromUrl(`${process.argv.at(-1)}/`);

/** @type {Task | undefined} */
let task;
let direct;
do {
  /** @type {Message} */
  const message = {
    ...{ kind: "message", role: "user", messageId: crypto.randomUUID() },
    ...{ taskId: task?.id, contextId: task?.contextId },
    parts: [{ kind: "text", text: task ? A2A_REPLY : A2A_TEXT }],
  };
  for await (const event of client.sendMessageStream({ message }, options)) {
    if (event.kind === "message") direct = event;
    if (event.kind === "task") task = event;
    if (event.kind === "status-update" && task) task.status = event.status;
    if (event.kind !== "artifact-update" || !task) continue;
    const { artifact, append } = event;
    const old = task.artifacts?.find(({ artifactId }) => artifactId === artifact.artifactId);
    if (old) old.parts = append ? [...old.parts, ...artifact.parts] : artifact.parts;
    else task.artifacts = [...(task.artifacts ?? []), artifact];
  }
  while (task && ["submitted", "working"].includes(task.status.state)) {
    await sleep(100);
    task = await client.getTask({ id: task.id }, options);
  }
} while (!direct && task?.status.state === "input-required");

if (!direct && task?.status.state !== "completed") throw new Error(JSON.stringify(task?.status));
for (const holder of task?.artifacts?.length ? task.artifacts : [direct ?? task?.status.message]) {
  const texts = holder?.parts.map((part) => ("text" in part ? part.text : JSON.stringify(part)));
  console.log(texts?.join("") ?? "");
}
