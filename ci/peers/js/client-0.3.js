// The official JavaScript client for A2A 0.3: node client-0.3.js URL BINDING TEXT LONG_TEXT.
// It takes the tour that client_checks.py describes.

import { randomUUID } from "node:crypto";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "a2a-sdk-0.3/client";

/** @import { MessageSendParams, Task } from "a2a-sdk-0.3" */

const [url, binding, text, longText] = process.argv.slice(2);

/** @type {(step: string, value: unknown) => void} */
const show = (step, value) => console.log(step, JSON.stringify(value));

/** @type {(text: string, blocking?: boolean) => MessageSendParams} */
const request = (text, blocking = true) => ({
  message: {
    kind: "message",
    messageId: randomUUID(),
    role: "user",
    parts: [{ kind: "text", text }],
  },
  configuration: { blocking },
});

const card = await new DefaultAgentCardResolver().resolve(url);
show("card", card);
const transports = [new JsonRpcTransportFactory(), new RestTransportFactory()].filter(
  ({ protocolName }) => protocolName === binding,
);
const client = await new ClientFactory({ transports }).createFromAgentCard(card);

/** @type {(request: MessageSendParams) => Promise<Task>} */
const send = async (request) => {
  const reply = await client.sendMessage(request);
  if (reply.kind === "task") return reply;
  throw new Error(`expected a task, found ${JSON.stringify(reply)}`);
};

const sent = await send(request(text));
show("send", sent);
show("get", await client.getTask({ id: sent.id }));
for await (const event of client.sendMessageStream(request(text))) show("stream", event);
const { id } = await send(request(longText, false));
show("cancel", await client.cancelTask({ id }));
