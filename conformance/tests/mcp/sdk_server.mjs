// A server built with MCP's official TypeScript SDK. Given an argument, it serves HTTP and prints its port.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const item = z.object({ code: z.string().regex(/^P\d+$/), count: z.number().int().positive().default(1) });

async function serve(transport) {
  const server = new McpServer({ name: "shop", version: "1" });
  server.registerTool("total", { description: "Count the items.", inputSchema: { items: z.array(item) } }, ({ items }) => ({
    content: [{ type: "text", text: `${items.reduce((sum, { count }) => sum + count, 0)} 件` }],
  }));
  server.registerTool("fail", {}, () => {
    throw new Error("Closed.");
  });
  await server.connect(transport);
  return transport;
}

if (process.argv[2]) {
  const sessions = new Map();
  const open = () => {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    return serve(transport);
  };
  const http = createServer(async (request, response) => {
    const transport = sessions.get(request.headers["mcp-session-id"]) ?? (await open());
    await transport.handleRequest(request, response);
  });
  http.listen(0, "127.0.0.1", () => console.log(http.address().port));
} else {
  await serve(new StdioServerTransport());
}
