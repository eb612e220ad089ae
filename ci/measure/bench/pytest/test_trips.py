"""The ADK example's scenarios tool-call and second-turn, written with pytest and aimock."""

from uuid import uuid4

from conftest import Planner


def test_the_hotels_answer_and_the_weather_reach_the_model(planner: Planner) -> None:
    calls = [
        {"name": "hotels", "arguments": {"request": "A hotel in Rome"}},
        {"name": "forecast", "arguments": {"city": "Rome"}},
    ]
    planner.on({"toolCalls": calls}, hasToolResult=False)
    planner.on({"content": "Stay at Hotel Roma."}, hasToolResult=True)
    assert planner.send("Plan a trip to Rome") == ("TASK_STATE_COMPLETED", "Stay at Hotel Roma.")
    _, (*_, hotel, weather) = planner.asked()
    assert "Hotel Roma" in hotel["content"] and "Sunny" in weather["content"]


def test_a_second_turn_remembers_the_first_and_a_new_one_does_not(planner: Planner) -> None:
    planner.on({"content": "For how long?"}, userMessage="Plan a trip to Rome")
    planner.on({"content": "Booked."}, userMessage="Two nights")
    planner.on({"content": "Where to?"}, userMessage="Hello")
    context = str(uuid4())
    assert planner.send("Plan a trip to Rome", context)[1] == "For how long?"
    assert planner.send("Two nights", context)[1] == "Booked."
    planner.send("Hello")
    _, second, new = planner.asked()
    assert second == [
        {"role": "user", "content": "Plan a trip to Rome"},
        {"role": "assistant", "content": "For how long?"},
        {"role": "user", "content": "Two nights"},
    ]
    assert new == [{"role": "user", "content": "Hello"}]
