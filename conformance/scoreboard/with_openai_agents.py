"""openai-agents with its defaults."""

import asyncio

import openai
from agents import Agent, AgentsException, OpenAIChatCompletionsModel, Runner, function_tool
from common import MAX_STEPS, MODEL, OVER_CHAT, QUESTION, STREAM, answer, get_current_weather

model = OpenAIChatCompletionsModel(MODEL, openai.AsyncOpenAI()) if OVER_CHAT else MODEL
agent = Agent(name="weather", model=model, tools=[function_tool(get_current_weather)])


async def ask():
    if not STREAM:
        return (await Runner.run(agent, QUESTION, max_turns=MAX_STEPS)).final_output
    result = Runner.run_streamed(agent, QUESTION, max_turns=MAX_STEPS)
    async for _event in result.stream_events():
        pass
    return result.final_output


answer(lambda: asyncio.run(ask()), AgentsException, openai.OpenAIError)
