// The tour of the official Anthropic SDK.
import Anthropic from "@anthropic-ai/sdk";
import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod";
import { z } from "zod";
import { KEY, ORIGIN, PARAMETERS, run, Seen, SYSTEM } from "./tour.js";

const model = "claude-sonnet-4-6";
const Trip = z.object({ city: z.string(), nights: z.number() });
const client = new Anthropic({ baseURL: ORIGIN, apiKey: KEY, maxRetries: 0, logLevel: "off" });

/** @type {(content: Anthropic.MessageParam["content"]) => Anthropic.MessageParam[]} */
const question = (content) => [{ role: "user", content }];

/**
 * @param {string} prompt
 * @param {boolean} streamed
 */
async function loop(prompt, streamed) {
  const seen = new Seen();
  /** @type {Anthropic.MessageCreateParamsNonStreaming} */
  const request = {
    model,
    max_tokens: 2048,
    system: SYSTEM,
    messages: question(prompt),
    tools: [{ name: "forecast", input_schema: PARAMETERS }],
    thinking: { type: "enabled", budget_tokens: 1024 },
  };
  for (;;) {
    const reply = streamed
      ? await client.messages.stream(request).finalMessage()
      : await client.messages.create(request);
    /** @type {Anthropic.ToolResultBlockParam[]} */
    const results = [];
    for (const block of reply.content) {
      if (block.type === "thinking") seen.reasoning += block.thinking;
      if (block.type === "text") seen.text += block.text;
      if (block.type !== "tool_use") continue;
      const content = seen.call(block.name, block.input);
      results.push({ type: "tool_result", tool_use_id: block.id, content });
    }
    if (!results.length) {
      const cached = reply.usage.cache_read_input_tokens ?? 0;
      const usage = [reply.usage.input_tokens + cached, reply.usage.output_tokens, cached];
      return Object.assign(seen, { finish: reply.stop_reason, usage });
    }
    request.messages.push({ role: "assistant", content: reply.content }, ...question(results));
  }
}

await run("anthropic", loop, {
  async structured() {
    const output_config = { format: zodOutputFormat(Trip) };
    const messages = question("structured");
    return (await client.messages.parse({ model, max_tokens: 64, messages, output_config }))
      .parsed_output;
  },
  models: async () => (await client.models.list()).data.map(({ id }) => id),
  tokens: async () =>
    (await client.messages.countTokens({ model, messages: question(SYSTEM) })).input_tokens,
  key: () =>
    client
      .withOptions({ apiKey: "wrong" })
      .messages.create({ model, max_tokens: 64, messages: question("Hi") }),
  refusal: () =>
    client.messages.create({
      model,
      max_tokens: 64,
      messages: question([{ type: "tool_result", tool_use_id: "none" }]),
    }),
});
