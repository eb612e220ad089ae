// An agent on the official JavaScript SDK for A2A 0.3: node agent-0.3.js PORT.
// ci/peers/sdk_agent_1_0.py lists what it does for each first word.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DefaultRequestHandler, InMemoryTaskStore } from "a2a-sdk-0.3/server";
import {
  agentCardHandler,
  jsonRpcHandler,
  restHandler,
  UserBuilder,
} from "a2a-sdk-0.3/server/express";
import express from "express";

/** @import { AgentCard, Message, TaskState } from "a2a-sdk-0.3" */
/** @import { AgentExecutor, ExecutionEventBus } from "a2a-sdk-0.3/server" */
/** @typedef {{taskId: string, contextId: string}} Ids */

const WORK_MS = new Map([
  ["slow", 500],
  ["second", 1000],
  ["wait", 600_000],
]);
const port = Number(process.argv[2]);
const url = `http://127.0.0.1:${port}`;

/** @type {AgentCard} */
const card = {
  name: "echo",
  description: "Echoes its input.",
  version: "1.0.0",
  protocolVersion: "0.3.0",
  url: `${url}/`,
  preferredTransport: "JSONRPC",
  additionalInterfaces: [
    { url: `${url}/`, transport: "JSONRPC" },
    { url: `${url}/rest`, transport: "HTTP+JSON" },
  ],
  capabilities: { streaming: true, pushNotifications: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "echo", name: "echo", description: "Echo text.", tags: ["test"] }],
};

/** @type {Map<string, {contextId: string, stop: AbortController}>} */
const unfinished = new Map();

/** @type {(text: string, ids: Partial<Ids>) => Message} */
const say = (text, ids) => ({
  kind: "message",
  messageId: randomUUID(),
  role: "agent",
  parts: [{ kind: "text", text }],
  ...ids,
});

/** @type {(bus: ExecutionEventBus, ids: Ids, state: TaskState, text?: string) => void} */
const report = (bus, ids, state, text) => {
  const message = text ? say(text, ids) : undefined;
  const status = { state, message, timestamp: new Date().toISOString() };
  const final = state !== "working";
  bus.publish({ kind: "status-update", ...ids, status, final });
  if (final && state !== "input-required") unfinished.delete(ids.taskId);
  if (final) bus.finished();
};

/** @type {AgentExecutor} */
const executor = {
  async execute({ userMessage, taskId, contextId, task }, bus) {
    const ids = { taskId, contextId };
    const text = userMessage.parts.map((part) => (part.kind === "text" ? part.text : "")).join("");
    const word = task ? "" : text.split(" ")[0];
    if (word === "direct") {
      bus.publish(say(`echo: ${text}`, { contextId }));
      return bus.finished();
    }

    const stop = new AbortController();
    unfinished.set(taskId, { contextId, stop });
    bus.publish({
      kind: "task",
      id: taskId,
      contextId,
      history: [userMessage],
      ...task,
      status: { state: "submitted", timestamp: new Date().toISOString() },
    });
    report(bus, ids, "working");
    if (word === "ask") return report(bus, ids, "input-required", "Which city?");
    if (word === "fail") return report(bus, ids, "failed", "failed on request");
    await sleep(WORK_MS.get(word) ?? 0, null, { signal: stop.signal }).catch(() => null);
    if (stop.signal.aborted) return;

    const answer = task ? `city: ${text}` : `echo: ${text}`;
    bus.publish({
      kind: "artifact-update",
      ...ids,
      artifact: {
        artifactId: randomUUID(),
        name: "result",
        parts: [{ kind: "text", text: answer }],
      },
      lastChunk: true,
    });
    report(bus, ids, "completed");
  },

  async cancelTask(taskId, bus) {
    const work = unfinished.get(taskId);
    if (!work) return;
    work.stop.abort();
    console.log(`canceled ${taskId}`);
    report(bus, { taskId, contextId: work.contextId }, "canceled");
  },
};

const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
const options = { requestHandler, userBuilder: UserBuilder.noAuthentication };
express()
  .use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }))
  .use("/rest", restHandler(options))
  .use("/", jsonRpcHandler(options))
  .listen(port, "127.0.0.1");
