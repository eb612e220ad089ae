// The tour of the official OpenAI SDK, in Chat Completions and in Responses.
import OpenAI from "openai";
import { zodResponseFormat, zodTextFormat } from "openai/helpers/zod";
import { z } from "zod";
import { KEY, ORIGIN, PARAMETERS, run, Seen, SYSTEM, TEXTS } from "./tour.js";

const model = "gpt-5.6-luna";
const forecast = { name: "forecast", parameters: PARAMETERS, strict: true };
const Trip = z.object({ city: z.string(), nights: z.number() });
const client = new OpenAI({ baseURL: `${ORIGIN}/v1`, apiKey: KEY, maxRetries: 0, logLevel: "off" });

/**
 * @param {string} prompt
 * @param {boolean} streamed
 */
async function chat(prompt, streamed) {
  const seen = new Seen();
  /** @type {OpenAI.ChatCompletionMessageParam[]} */
  const messages = [
    { role: "system", content: SYSTEM },
    { role: "user", content: prompt },
  ];
  /** @type {OpenAI.ChatCompletionTool[]} */
  const tools = [{ type: "function", function: forecast }];
  /** @param {object} piece A message or a delta; the SDK does not join the deltas' reasoning */
  const think = (piece) => {
    if ("reasoning_content" in piece) seen.reasoning += piece.reasoning_content;
  };
  for (;;) {
    const reply = streamed
      ? await client.chat.completions
          .stream({ model, messages, tools, stream_options: { include_usage: true } })
          .on("chunk", (chunk) => think(chunk.choices[0]?.delta ?? {}))
          .finalChatCompletion()
      : await client.chat.completions.create({ model, messages, tools });
    const { message, finish_reason } = reply.choices[0];
    if (!streamed) think(message);
    messages.push(message);
    for (const call of message.tool_calls ?? []) {
      if (call.type !== "function") throw new Error(`a call of type ${call.type}`);
      const content = seen.call(call.function.name, JSON.parse(call.function.arguments));
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
    if (!message.tool_calls?.length) {
      const used = reply.usage;
      const cached = used?.prompt_tokens_details?.cached_tokens;
      const usage = [used?.prompt_tokens, used?.completion_tokens, cached];
      return Object.assign(seen, { text: message.content, finish: finish_reason, usage });
    }
  }
}

/**
 * The conversation stays with the server: a stream names the last response, and a whole request
 * names each of its items.
 * @param {string} prompt
 * @param {boolean} streamed
 */
async function responses(prompt, streamed) {
  const seen = new Seen();
  /** @type {OpenAI.Responses.ResponseInputItem[]} */
  const input = [{ role: "user", content: prompt }];
  /** @type {Omit<OpenAI.Responses.ResponseCreateParamsNonStreaming, "stream">} */
  const request = {
    model,
    input,
    instructions: SYSTEM,
    tools: [{ type: "function", ...forecast }],
    reasoning: { effort: "low", summary: "auto" },
  };
  for (;;) {
    const reply = streamed
      ? await client.responses.stream(request).finalResponse()
      : await client.responses.create(request);
    if (streamed) {
      input.length = 0;
      request.previous_response_id = reply.id;
    } else {
      for (const { id } of reply.output) input.push({ type: "item_reference", id: id ?? "" });
    }
    for (const item of reply.output) {
      if (item.type === "reasoning") seen.reasoning += item.summary.map((p) => p.text).join("");
      if (item.type !== "function_call") continue;
      const output = seen.call(item.name, JSON.parse(item.arguments));
      input.push({ type: "function_call_output", call_id: item.call_id, output });
    }
    if (reply.output.every((item) => item.type !== "function_call")) {
      const used = reply.usage;
      const cached = used?.input_tokens_details.cached_tokens;
      const usage = [used?.input_tokens, used?.output_tokens, cached];
      return Object.assign(seen, { text: reply.output_text, finish: reply.status, usage });
    }
  }
}

/** @type {(content: string) => OpenAI.ChatCompletionMessageParam[]} */
const question = (content) => [{ role: "user", content }];

await run("chat", chat, {
  refusal: () =>
    client.chat.completions.create({
      model,
      messages: [{ role: "tool", tool_call_id: "none", content: "" }],
    }),
  async structured() {
    const response_format = zodResponseFormat(Trip, "trip");
    const messages = question("structured");
    const reply = await client.chat.completions.parse({ model, messages, response_format });
    return reply.choices[0].message.parsed;
  },
  models: async () => (await client.models.list()).data.map(({ id }) => id),
  async embeddings() {
    const request = { model: "text-embedding-3-small", input: TEXTS, dimensions: 8 };
    return (await client.embeddings.create(request)).data.map((row) => row.embedding);
  },
  key: () =>
    client
      .withOptions({ apiKey: "wrong" })
      .chat.completions.create({ model, messages: question("Hi") }),
});
await run("responses", responses, {
  key: () => client.withOptions({ apiKey: "wrong" }).responses.create({ model, input: "Hi" }),
  async structured() {
    const text = { format: zodTextFormat(Trip, "trip") };
    return (await client.responses.parse({ model, input: "structured", text })).output_parsed;
  },
  tokens: async () =>
    (await client.responses.inputTokens.count({ model, input: SYSTEM })).input_tokens,
  refusal: () =>
    client.responses.create({
      model,
      input: [{ type: "function_call_output", call_id: "none", output: "" }],
    }),
});
