// The official TypeScript client, driven by one JSON object a line. Usage: bridge.mjs SETTINGS
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const { command, args, modern, dialogs } = JSON.parse(process.argv[2]);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value ?? "null");
const write = (value) => console.log(JSON.stringify(value));

const client = new Client(
  { name: "quod-tests", version: "0" },
  {
    capabilities: dialogs ? { elicitation: { form: {} } } : {},
    ...(modern ? { versionNegotiation: { mode: "auto" } } : {}),
  },
);
if (dialogs) {
  client.setRequestHandler("elicitation/create", async ({ params }) => {
    write({ dialog: params });
    return read();
  });
}
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
// Listing the tools makes the client check each later result against its tool's output schema.
write({ revision: client.getNegotiatedProtocolVersion(), tools: (await client.listTools()).tools });

for (let call; (call = await read()); ) {
  await client.callTool(call, { timeout: 300_000 }).then(
    (result) => write({ result }),
    (error) => write({ error: String(error) }),
  );
}
await client.close();
