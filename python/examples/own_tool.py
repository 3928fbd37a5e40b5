"""An agent with a tool of your own. Run: scripts/run python/examples/own_tool.py"""

from triloop import Agent, Tool, ToolError

STOCK = {"umbrella": 12, "raincoat": 0}


def count_stock(product: str) -> int:
    if product not in STOCK:
        raise ToolError(f"The products are: {', '.join(STOCK)}.")
    return STOCK[product]


stock = Tool(
    name="count_stock",
    description="Count how many of one product are in the shop.",
    parameters={
        "type": "object",
        "properties": {"product": {"type": "string", "examples": ["umbrella"]}},
        "required": ["product"],
        "additionalProperties": False,
    },
    function=count_stock,
)

agent = Agent({"tools": []}, tools=[stock])
result = agent.ask("Are there any umbrellas left?")
print(result.answer or result.error or result.stop)
