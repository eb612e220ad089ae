// A trip planner on the Vercel AI SDK: node chat.js [--history FILE] QUESTION
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { openai } from "@ai-sdk/openai";
import { stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

const forecasts = new Map([
  ["Rome", "Sunny"],
  ["Oslo", "Snow"],
]);

const forecast = tool({
  description: "Gives a city's weather",
  inputSchema: z.object({ city: z.string() }),
  execute: async ({ city }) => {
    if (!forecasts.has(city)) throw new Error(`There is no forecast for ${city}.`);
    return forecasts.get(city);
  },
});

const { values, positionals } = parseArgs({
  options: { history: { type: "string" } },
  allowPositionals: true,
});

/** @type {import("ai").ModelMessage[]} */
const messages =
  values.history && existsSync(values.history)
    ? JSON.parse(readFileSync(values.history, "utf8"))
    : [];
messages.push({ role: "user", content: positionals.join(" ") });

const result = streamText({
  model: openai("gpt-5.6-luna"),
  instructions: "You plan trips. Check the weather first.",
  messages,
  tools: { forecast },
  stopWhen: stepCountIs(5),
});
for await (const text of result.textStream) process.stdout.write(text);

const reason = await result.finishReason;
if (reason !== "stop") {
  console.error(`The answer is not complete: ${reason}`);
  process.exit(1);
}
messages.push(...(await result.responseMessages));
if (values.history) writeFileSync(values.history, JSON.stringify(messages));
