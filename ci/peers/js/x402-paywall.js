// The official x402 middleware, in front of an agent: it charges for every POST.
// node x402-paywall.js --agent URL --facilitator URL PORT

import { parseArgs } from "node:util";
import { HTTPFacilitatorClient } from "@x402/core/server";
import { ExactEvmScheme } from "@x402/evm/exact/server";
import { paymentMiddleware, x402ResourceServer } from "@x402/express";
import express from "express";

const NETWORK = "eip155:84532";
const { values, positionals } = parseArgs({
  options: { agent: { type: "string" }, facilitator: { type: "string" } },
  allowPositionals: true,
});

// With no URL, the package would use a public facilitator.
for (const url of [values.agent, values.facilitator]) {
  if (!url || new URL(url).hostname !== "127.0.0.1") throw new Error(`not on loopback: ${url}`);
}

const facilitator = new HTTPFacilitatorClient({ url: values.facilitator });
const seller = new x402ResourceServer(facilitator).register(NETWORK, new ExactEvmScheme());
const payTo = `0x${"11".repeat(20)}`;
const paywall = paymentMiddleware(
  { "POST /": { accepts: { scheme: "exact", price: "$0.01", network: NETWORK, payTo } } },
  seller,
);

/** @type {(request: express.Request, response: express.Response) => Promise<void>} */
const forward = async (request, response) => {
  const version = request.get("A2A-Version");
  const reply = await fetch(`${values.agent}${request.path}`, {
    method: request.method,
    headers: { "Content-Type": "application/json", ...(version && { "A2A-Version": version }) },
    body: request.body,
  });
  response
    .status(reply.status)
    .type("json")
    .send(await reply.text());
};

express()
  .use(paywall, express.text({ type: "application/json" }), forward)
  .listen(Number(positionals[0]), "127.0.0.1");
