"""LangChain's create_agent with its defaults."""

import openai
from common import MAX_STEPS, MODEL, QUESTION, STREAM, answer, get_current_weather
from langchain.agents import create_agent
from langchain_core.exceptions import LangChainException
from langchain_openai import ChatOpenAI
from langgraph.errors import GraphRecursionError

agent = create_agent(ChatOpenAI(model=MODEL, streaming=STREAM), tools=[get_current_weather])


def ask():
    question = {"messages": [{"role": "user", "content": QUESTION}]}
    return agent.invoke(question, {"recursion_limit": 2 * MAX_STEPS})["messages"][-1].text


answer(ask, LangChainException, GraphRecursionError, openai.OpenAIError)
