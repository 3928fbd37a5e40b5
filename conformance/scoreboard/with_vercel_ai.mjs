// The Vercel AI SDK with its defaults, on its OpenAI provider.
import { openai } from "@ai-sdk/openai";
import { AISDKError, generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

const get_current_weather = tool({
  description: "Get today's weather in one city.",
  inputSchema: z.object({ city: z.string() }),
  async execute(input) {
    const reply = await fetch(process.env.LOOPCHECK_TOOL_URL, { method: "POST", body: JSON.stringify(input) });
    return reply.text();
  },
});

const settings = {
  model: openai(process.env.LLM_MODEL),
  prompt: process.argv.at(-1),
  tools: { get_current_weather },
  stopWhen: stepCountIs(10),
};

function refuse(error) {
  console.error(`${error.name ?? "Error"}: ${error.message ?? JSON.stringify(error)}`);
  process.exit(1);
}

// A stream reports its errors to a callback, and throws none.
async function ask() {
  const streams = process.argv.slice(2, -1).includes("--stream");
  const result = streams ? streamText({ ...settings, onError: ({ error }) => refuse(error) }) : await generateText(settings);
  const last = (await result.steps).at(-1);
  if (last.toolCalls.length > 0) refuse(new Error("The last reply still has calls."));
  return last.text;
}

// An error of the library's own classes is a refusal. Any other is left to crash.
try {
  console.log(await ask());
} catch (error) {
  if (!AISDKError.isInstance(error)) throw error;
  refuse(error);
}
