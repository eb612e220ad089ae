// The official JavaScript client for A2A 1.0: node client-1.0.js URL BINDING TEXT LONG_TEXT.
// It takes the tour that client_checks.py describes.

import { randomUUID } from "node:crypto";
import {
  AgentCard,
  CancelTaskRequest,
  GetTaskRequest,
  SendMessageRequest,
  StreamResponse,
  Task,
} from "a2a-sdk-1.0";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "a2a-sdk-1.0/client";
import { GrpcTransportFactory } from "a2a-sdk-1.0/client/grpc";

const [url, binding, text, longText] = process.argv.slice(2);

/** @type {(step: string, value: unknown) => void} */
const show = (step, value) => console.log(step, JSON.stringify(value));

/** @type {(text: string, returnImmediately?: boolean) => SendMessageRequest} */
const request = (text, returnImmediately) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] },
    configuration: { returnImmediately },
  });

const card = await new DefaultAgentCardResolver().resolve(url);
show("card", AgentCard.toJSON(card));
const transports = [
  new JsonRpcTransportFactory(),
  new RestTransportFactory(),
  new GrpcTransportFactory(),
].filter(({ protocolName }) => protocolName === binding);
const client = await new ClientFactory({ transports }).createFromAgentCard(card);

/** @type {(request: SendMessageRequest) => Promise<Task>} */
const send = async (request) => {
  const reply = await client.sendMessage(request);
  if ("status" in reply) return reply;
  throw new Error(`expected a task, found ${JSON.stringify(reply)}`);
};

const sent = await send(request(text));
show("send", Task.toJSON(sent));
show("get", Task.toJSON(await client.getTask(GetTaskRequest.fromJSON({ id: sent.id }))));
for await (const event of client.sendMessageStream(request(text))) {
  show("stream", Object.values(Object(StreamResponse.toJSON(event)))[0]);
}
const { id } = await send(request(longText, true));
show("cancel", Task.toJSON(await client.cancelTask(CancelTaskRequest.fromJSON({ id }))));
