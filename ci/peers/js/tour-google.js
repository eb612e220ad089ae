// The tour of the official Google Gen AI SDK.
import { GoogleGenAI, Type } from "@google/genai";
import { KEY, ORIGIN, PARAMETERS, run, Seen, SYSTEM, TEXTS } from "./tour.js";

const model = "gemini-3.5-flash";
const config = {
  systemInstruction: SYSTEM,
  tools: [{ functionDeclarations: [{ name: "forecast", parametersJsonSchema: PARAMETERS }] }],
  thinkingConfig: { includeThoughts: true },
};
const client = new GoogleGenAI({ apiKey: KEY, httpOptions: { baseUrl: ORIGIN } });
const stranger = new GoogleGenAI({ apiKey: "wrong", httpOptions: { baseUrl: ORIGIN } });

/**
 * @param {string} prompt
 * @param {boolean} streamed
 */
async function loop(prompt, streamed) {
  const seen = new Seen();
  const chat = client.chats.create({ model, config });
  /** @type {import("@google/genai").PartUnion[]} */
  let message = [prompt];
  while (message.length) {
    const chunks = streamed
      ? await chat.sendMessageStream({ message })
      : [await chat.sendMessage({ message })];
    message = [];
    for await (const { candidates, usageMetadata } of chunks) {
      for (const { functionCall, thought, text } of candidates?.[0].content?.parts ?? []) {
        if (functionCall) {
          const { name, args } = functionCall;
          message.push({ functionResponse: { name, response: { output: seen.call(name, args) } } });
        } else {
          seen[thought ? "reasoning" : "text"] += text ?? "";
        }
      }
      seen.finish = candidates?.[0].finishReason ?? null;
      seen.usage = [
        usageMetadata?.promptTokenCount,
        usageMetadata?.candidatesTokenCount,
        usageMetadata?.cachedContentTokenCount,
      ];
    }
  }
  return seen;
}

await run("gemini", loop, {
  async structured() {
    const properties = { city: { type: Type.STRING }, nights: { type: Type.INTEGER } };
    const responseSchema = { type: Type.OBJECT, properties };
    const config = { responseMimeType: "application/json", responseSchema };
    const reply = await client.models.generateContent({ model, contents: "structured", config });
    return JSON.parse(reply.text ?? "");
  },
  async embeddings() {
    const config = { outputDimensionality: 8 };
    const request = { model: "gemini-embedding-001", contents: TEXTS, config };
    return (await client.models.embedContent(request)).embeddings?.map((row) => row.values);
  },
  models: async () => (await client.models.list()).page.map(({ name }) => name),
  tokens: async () => (await client.models.countTokens({ model, contents: SYSTEM })).totalTokens,
  key: () => stranger.models.generateContent({ model, contents: "Hi" }),
  refusal: () =>
    client.models.generateContent({
      model,
      contents: { role: "user", parts: [{ functionResponse: { name: "none", response: {} } }] },
    }),
});
