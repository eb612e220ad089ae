"""A trip planner on pydantic-ai and Anthropic's models, served over A2A."""

import os

from fasta2a.pydantic_ai import agent_to_a2a
from pydantic_ai import Agent, ModelRetry

FORECASTS = {"Rome": "Sunny", "Oslo": "Snow"}

agent = Agent(
    "anthropic:claude-sonnet-4-6",
    name="planner",
    instructions="You plan trips. Check the weather first.",
)


@agent.tool_plain
def forecast(city: str) -> str:
    """Gives a city's weather."""
    if city not in FORECASTS:
        raise ModelRetry(f"There is no forecast for {city}.")
    return FORECASTS[city]


app = agent_to_a2a(agent, url=f"http://127.0.0.1:{os.environ.get('PORT', '8000')}")
