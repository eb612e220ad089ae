// An agent on the official JavaScript SDK for A2A 1.0: node agent-1.0.js PORT.
// ci/peers/sdk_agent_1_0.py lists what it does for each first word.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskState } from "a2a-sdk-1.0";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "a2a-sdk-1.0/server";
import {
  agentCardHandler,
  jsonRpcHandler,
  restHandler,
  UserBuilder,
} from "a2a-sdk-1.0/server/express";
import { A2AService, UserBuilder as GrpcUserBuilder, grpcService } from "a2a-sdk-1.0/server/grpc";
import express from "express";

/** @import { AgentExecutor, ExecutionEventBus } from "a2a-sdk-1.0/server" */
/** @typedef {{taskId: string, contextId: string}} Ids */

const WORK_MS = new Map([
  ["slow", 500],
  ["second", 1000],
  ["wait", 600_000],
]);
const port = Number(process.argv[2]);
const url = `http://127.0.0.1:${port}`;

const card = AgentCard.fromJSON({
  name: "echo",
  description: "Echoes its input.",
  version: "1.0.0",
  supportedInterfaces: [
    { url: `${url}/`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
    { url: `${url}/rest`, protocolBinding: "HTTP+JSON", protocolVersion: "1.0" },
  ],
  capabilities: { streaming: true, pushNotifications: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "echo", name: "echo", description: "Echo text.", tags: ["test"] }],
});

/** @type {Map<string, {contextId: string, stop: AbortController}>} */
const unfinished = new Map();

/** @type {(text: string, ids: Partial<Ids>) => Message} */
const say = (text, ids) =>
  Message.fromJSON({ messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text }], ...ids });

/** @type {(bus: ExecutionEventBus, ids: Ids, state: TaskState, text?: string) => void} */
const report = (bus, ids, state, text) => {
  const message = text ? say(text, ids) : undefined;
  const status = { state, message, timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.statusUpdate({ ...ids, status, metadata: undefined }));
  if (state !== TaskState.TASK_STATE_WORKING && state !== TaskState.TASK_STATE_INPUT_REQUIRED) {
    unfinished.delete(ids.taskId);
  }
};

/** @type {AgentExecutor} */
const executor = {
  async execute({ userMessage, taskId, contextId, task }, bus) {
    const ids = { taskId, contextId };
    const text = userMessage.parts
      .map(({ content }) => (content?.$case === "text" ? content.value : ""))
      .join("");
    const word = task ? "" : text.split(" ")[0];
    if (word === "direct") {
      return bus.publish(AgentEvent.message(say(`echo: ${text}`, { contextId })));
    }

    const stop = new AbortController();
    unfinished.set(taskId, { contextId, stop });
    // Every turn must begin with a Task, so a reply to an answer still says input-required.
    const fresh = { id: taskId, contextId, status: { state: "TASK_STATE_SUBMITTED" } };
    bus.publish(AgentEvent.task(task ?? { ...Task.fromJSON(fresh), history: [userMessage] }));
    report(bus, ids, TaskState.TASK_STATE_WORKING);
    if (word === "ask") return report(bus, ids, TaskState.TASK_STATE_INPUT_REQUIRED, "Which city?");
    if (word === "fail") return report(bus, ids, TaskState.TASK_STATE_FAILED, "failed on request");
    await sleep(WORK_MS.get(word) ?? 0, null, { signal: stop.signal }).catch(() => null);
    if (stop.signal.aborted) return;

    const parts = [{ text: task ? `city: ${text}` : `echo: ${text}` }];
    const artifact = { artifactId: randomUUID(), name: "result", parts };
    const update = TaskArtifactUpdateEvent.fromJSON({ ...ids, artifact, lastChunk: true });
    bus.publish(AgentEvent.artifactUpdate(update));
    report(bus, ids, TaskState.TASK_STATE_COMPLETED);
  },

  async cancelTask(taskId, bus) {
    const work = unfinished.get(taskId);
    if (!work) return;
    work.stop.abort();
    console.log(`canceled ${taskId}`);
    report(bus, { taskId, contextId: work.contextId }, TaskState.TASK_STATE_CANCELED);
  },
};

const server = new Server();
const grpcPort = await new Promise((resolve, reject) =>
  server.bindAsync("127.0.0.1:0", ServerCredentials.createInsecure(), (error, bound) =>
    error ? reject(error) : resolve(bound),
  ),
);
const grpc = {
  ...card.supportedInterfaces[0],
  url: `127.0.0.1:${grpcPort}`,
  protocolBinding: "GRPC",
};
const grpcCard = { ...card, supportedInterfaces: [grpc, ...card.supportedInterfaces] };
const requestHandler = new DefaultRequestHandler(grpcCard, new InMemoryTaskStore(), executor);
server.addService(
  A2AService,
  grpcService({ requestHandler, userBuilder: GrpcUserBuilder.noAuthentication }),
);
const options = { requestHandler, userBuilder: UserBuilder.noAuthentication };
express()
  .use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: async () => card }))
  .use("/grpc/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }))
  .use("/rest", restHandler(options))
  .use("/", jsonRpcHandler(options))
  .listen(port, "127.0.0.1");
