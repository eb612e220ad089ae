"""The tour of the official OpenAI SDK, in Chat Completions and in Responses."""

import json
from typing import Any

from openai import OpenAI
from openai.types.chat import ChatCompletion
from openai.types.responses import Response

from tour import KEY, ORIGIN, PARAMETERS, SYSTEM, TEXTS, Seen, Trip, run

MODEL = "gpt-5.6-luna"
FUNCTION = {"name": "forecast", "parameters": PARAMETERS, "strict": True}
client = OpenAI(base_url=f"{ORIGIN}/v1", api_key=KEY, max_retries=0)


def complete(streamed: bool, **request: Any) -> ChatCompletion:  # noqa: ANN401
    if not streamed:
        whole = client.chat.completions.create(**request)
        return ChatCompletion.model_validate(whole.to_dict())  # the SDK itself takes any shape
    with client.chat.completions.stream(
        stream_options={"include_usage": True}, **request
    ) as stream:
        return stream.get_final_completion()


def chat(prompt: str, streamed: bool) -> Seen:
    seen, tools = Seen(), [{"type": "function", "function": FUNCTION}]
    messages: list[object] = [
        {"role": "system", "content": SYSTEM},
        {"role": "user", "content": prompt},
    ]
    while True:
        reply = complete(streamed, model=MODEL, messages=messages, tools=tools)
        message = reply.choices[0].message
        seen.reasoning += getattr(message, "reasoning_content", None) or ""
        messages.append(message)
        for call in message.tool_calls or []:
            assert call.type == "function"
            result = seen.call(call.function.name, json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        if not message.tool_calls:
            seen.text, seen.finish = message.content or "", reply.choices[0].finish_reason
            if (used := reply.usage) and (details := used.prompt_tokens_details):
                seen.usage = [used.prompt_tokens, used.completion_tokens, details.cached_tokens]
            return seen


def respond(streamed: bool, **request: Any) -> Response:  # noqa: ANN401
    if not streamed:
        return Response.model_validate(client.responses.create(**request).to_dict())
    with client.responses.stream(**request) as stream:
        for event in stream:
            if event.type in ("response.failed", "response.incomplete"):
                return event.response
        return stream.get_final_response()


def responses(prompt: str, streamed: bool) -> Seen:
    """A stream leaves the conversation with the server. A whole reply is sent back."""
    seen = Seen()
    items: list[object] = [{"role": "user", "content": prompt}]
    request: dict[str, object] = {
        "model": MODEL,
        "instructions": SYSTEM,
        "tools": [{"type": "function"} | FUNCTION],
        "reasoning": {"effort": "low", "summary": "auto"},
    }
    if not streamed:
        request |= {"store": False, "include": ["reasoning.encrypted_content"]}
    while True:
        reply = respond(streamed, input=items, **request)
        if streamed:
            items, request["previous_response_id"] = [], reply.id
        else:
            items += reply.output
        for item in reply.output:
            if item.type == "reasoning":
                seen.reasoning += "".join(part.text for part in item.summary)
            elif item.type == "function_call":
                result = seen.call(item.name, json.loads(item.arguments))
                items.append(
                    {"type": "function_call_output", "call_id": item.call_id, "output": result}
                )
        if all(item.type != "function_call" for item in reply.output):
            seen.text, seen.finish = reply.output_text, reply.status
            if used := reply.usage:
                cached = used.input_tokens_details.cached_tokens
                seen.usage = [used.input_tokens, used.output_tokens, cached]
            return seen


def chat_trip() -> object:
    reply = client.chat.completions.parse(
        model=MODEL, messages=[{"role": "user", "content": "structured"}], response_format=Trip
    )
    return dict(reply.choices[0].message.parsed or {})


run(
    "chat",
    chat,
    structured=chat_trip,
    refusal=lambda: (
        client.chat.completions.create(
            model=MODEL, messages=[{"role": "tool", "tool_call_id": "none", "content": ""}]
        ).id
    ),
    models=lambda: [model.id for model in client.models.list()],
    embeddings=lambda: [
        row.embedding
        for row in client.embeddings.create(
            model="text-embedding-3-small", input=TEXTS, dimensions=8
        ).data
    ],
    key=lambda: (
        client.with_options(api_key="wrong")
        .chat.completions.create(model=MODEL, messages=[{"role": "user", "content": "Hi"}])
        .id
    ),
)
run(
    "responses",
    responses,
    key=lambda: client.with_options(api_key="wrong").responses.create(model=MODEL, input="Hi").id,
    structured=lambda: dict(
        client.responses.parse(model=MODEL, input="structured", text_format=Trip).output_parsed
        or {}
    ),
    tokens=lambda: client.responses.input_tokens.count(model=MODEL, input=SYSTEM).input_tokens,
    refusal=lambda: (
        client.responses.create(
            model=MODEL, input=[{"type": "function_call_output", "call_id": "none", "output": ""}]
        ).id
    ),
)
