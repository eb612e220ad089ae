"""The tour of the official Anthropic SDK."""

from typing import Any

from anthropic import Anthropic
from anthropic.types import Message, MessageParam

from tour import KEY, ORIGIN, PARAMETERS, SYSTEM, Seen, Trip, run

MODEL = "claude-sonnet-4-6"
client = Anthropic(base_url=ORIGIN, api_key=KEY, max_retries=0)


def question(text: str) -> list[MessageParam]:
    return [{"role": "user", "content": text}]


def create(streamed: bool, **request: Any) -> Message:  # noqa: ANN401
    if not streamed:
        whole = client.messages.create(**request)
        return Message.model_validate(whole.to_dict())  # the SDK itself takes any shape
    with client.messages.stream(**request) as stream:
        return stream.get_final_message()


def loop(prompt: str, streamed: bool) -> Seen:
    seen = Seen()
    messages: list[object] = [*question(prompt)]
    while True:
        reply = create(
            streamed,
            model=MODEL,
            max_tokens=2048,
            system=SYSTEM,
            messages=messages,
            tools=[{"name": "forecast", "input_schema": PARAMETERS}],
            thinking={"type": "enabled", "budget_tokens": 1024},
        )
        seen.reasoning += "".join(b.thinking for b in reply.content if b.type == "thinking")
        results = [
            {"type": "tool_result", "tool_use_id": b.id, "content": seen.call(b.name, b.input)}
            for b in reply.content
            if b.type == "tool_use"
        ]
        if not results:
            seen.text = "".join(b.text for b in reply.content if b.type == "text")
            seen.finish = reply.stop_reason
            cached = reply.usage.cache_read_input_tokens or 0
            seen.usage = [reply.usage.input_tokens + cached, reply.usage.output_tokens, cached]
            return seen
        messages.append({"role": "assistant", "content": reply.content})
        messages.append({"role": "user", "content": results})


def trip() -> object:
    reply = client.messages.parse(
        model=MODEL, max_tokens=64, messages=question("structured"), output_format=Trip
    )
    return dict(reply.parsed_output or {})


run(
    "anthropic",
    loop,
    structured=trip,
    models=lambda: [model.id for model in client.models.list()],
    tokens=lambda: (
        client.messages.count_tokens(model=MODEL, messages=question(SYSTEM)).input_tokens
    ),
    key=lambda: (
        client.with_options(api_key="wrong")
        .messages.create(model=MODEL, max_tokens=64, messages=question("Hi"))
        .id
    ),
    refusal=lambda: (
        client.messages.create(
            model=MODEL,
            max_tokens=64,
            messages=[
                {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "none"}]}
            ],
        ).id
    ),
)
