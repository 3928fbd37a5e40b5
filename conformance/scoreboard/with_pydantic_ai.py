"""pydantic-ai with its defaults."""

import openai
from common import MAX_STEPS, MODEL, OVER_CHAT, QUESTION, STREAM, answer, get_current_weather
from pydantic_ai import Agent, AgentRunError, UsageLimits
from pydantic_ai.models.openai import OpenAIChatModel

model = OpenAIChatModel(MODEL) if OVER_CHAT else f"openai:{MODEL}"
agent = Agent(model, tools=[get_current_weather])


async def watch(_context, events):
    async for _event in events:
        pass


def ask():
    limits, handler = UsageLimits(request_limit=MAX_STEPS), watch if STREAM else None
    return agent.run_sync(QUESTION, usage_limits=limits, event_stream_handler=handler).output


answer(ask, AgentRunError, openai.OpenAIError)
