"""A trip planner on Google's ADK, served over A2A. Another agent finds its hotels."""

import os

from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import Agent
from google.adk.agents.remote_a2a_agent import RemoteA2aAgent
from google.adk.tools.agent_tool import AgentTool

FORECASTS = {"Rome": "Sunny", "Oslo": "Snow"}


def forecast(city: str) -> str:
    """Gives a city's weather."""
    return FORECASTS.get(city, f"There is no forecast for {city}.")


hotels = RemoteA2aAgent(
    name="hotels",
    description="Finds a hotel in a city.",
    agent_card=f"{os.environ['HOTELS_URL'].rstrip('/')}/.well-known/agent-card.json",
)

root_agent = Agent(
    name="planner",
    model="gemini-3.5-flash",
    description="Plans trips.",
    instruction="You plan trips. Check the weather, and ask for a hotel.",
    tools=[forecast, AgentTool(hotels)],
)

app = to_a2a(root_agent, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
