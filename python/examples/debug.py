"""Stop in the debugger before each tool call. Run: scripts/run python/examples/debug.py

At the prompt, try `p call`, `p agent.conversation.turn`, `call.arguments["city"] = "Tokyo"`, `c`.
"""

from triloop import Agent
from triloop.seams import Call, Outcome

agent = Agent()
run = agent.loop.run


def run_under_debugger(call: Call, last_step: bool) -> Outcome:
    breakpoint()
    return run(call, last_step)


agent.loop.run = run_under_debugger
print(agent.ask("Do I need an umbrella in Paris?").answer)
