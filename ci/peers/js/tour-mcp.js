// The official MCP client's tour: tour-mcp.js MODE=URL... Prints what it saw of each, as JSON.
import { Client, ProtocolError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/**
 * @param {Client} client
 * @param {Record<string, string>} args
 */
async function call(client, args) {
  try {
    const result = await client.callTool({ name: "forecast", arguments: args });
    const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join("");
    return { text, json: result.structuredContent ?? null, failed: result.isError };
  } catch (error) {
    if (error instanceof ProtocolError) return { code: error.code };
    throw error;
  }
}

for (const argument of process.argv.slice(2)) {
  const [mode, url] = argument.split("=");
  const client = new Client(
    { name: "interop", version: "1" },
    { versionNegotiation: { mode: mode === "auto" ? "auto" : "legacy" } },
  );
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const { tools } = await client.listTools();
  const refused = await call(client, {});
  const results = [];
  while (results.length < 4) results.push(await call(client, { city: "Rome", region: "Süd" }));
  const listed = tools.map((tool) => [tool.name, tool.description, tool.inputSchema]);
  const version = client.getNegotiatedProtocolVersion();
  console.log(JSON.stringify({ version, tools: listed, refused, results }));
  await client.close();
}
