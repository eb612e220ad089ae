"""The official `openai` client reads the mock LLM. Each check gives the mock one reply."""

import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import openai
from openai.types.chat import (
    ChatCompletion,
    ChatCompletionFunctionToolParam,
    ChatCompletionMessageParam,
)

from peers import TEXT, Check, PeerError, expect, running_assay

QUESTION: list[ChatCompletionMessageParam] = [{"role": "user", "content": "Hi"}]
TOOLS: list[ChatCompletionFunctionToolParam] = [
    {"type": "function", "function": {"name": name, "parameters": {"type": "object"}}}
    for name in ("first", "second")
]


@contextmanager
def client_of(build: Path, reply: object, key: str = "key") -> Iterator[openai.OpenAI]:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".yaml") as script:
        json.dump({"replies": [reply]}, script, ensure_ascii=False)
        script.flush()
        http = openai.DefaultHttpxClient(trust_env=False)
        with (
            running_assay(build, "mock", "llm", "--script", script.name, "--api-key", "key") as url,
            openai.OpenAI(
                base_url=url, api_key=key, max_retries=0, timeout=30, http_client=http
            ) as client,
        ):
            yield client


def whole(client: openai.OpenAI) -> ChatCompletion:
    return client.chat.completions.create(model="m", messages=QUESTION, tools=TOOLS)


def streamed(client: openai.OpenAI) -> ChatCompletion:
    """The deltas, as the client's own accumulator joins them."""
    with client.chat.completions.stream(
        model="m", messages=QUESTION, tools=TOOLS, stream_options={"include_usage": True}
    ) as stream:
        return stream.get_final_completion()


Read = Callable[[openai.OpenAI], ChatCompletion]


def text_and_usage(build: Path, read: Read) -> None:
    usage = {"prompt": 12, "completion": 7, "cached": 3}
    with client_of(build, {"text": TEXT, "usage": usage, "chars_per_delta": 2}) as client:
        completion = read(client)
    ChatCompletion.model_validate(completion.to_dict())  # the client itself takes any shape
    choice, used = completion.choices[0], completion.usage
    expect((choice.message.content, choice.finish_reason), (TEXT, "stop"))
    expect(used and (used.prompt_tokens, used.completion_tokens, used.total_tokens), (12, 7, 19))
    expect(used and used.prompt_tokens_details and used.prompt_tokens_details.cached_tokens, 3)


def tool_calls(build: Path, read: Read) -> None:
    calls = [{"call": "first", "with": {"input": TEXT}}, {"call": "second", "with": {"n": 2}}]
    with client_of(build, {"calls": calls, "chars_per_delta": 3}) as client:
        choice = read(client).choices[0]
    found = [
        (call.id, call.function.name, json.loads(call.function.arguments))
        for call in choice.message.tool_calls or []
        if call.type == "function"
    ]
    expect(found, [("call_1", "first", {"input": TEXT}), ("call_2", "second", {"n": 2})])
    expect(choice.finish_reason, "tool_calls")


def error_from(build: Path, read: Read, reply: object, key: str = "key") -> openai.APIError:
    with client_of(build, reply, key) as client:
        try:
            completion = read(client)
        except openai.APIError as error:
            return error
    raise PeerError(f"expected an error, found {completion}")


def rate_limit(build: Path, read: Read) -> None:
    error = error_from(build, read, {"status": 429, "message": "Slow down", "retry_after": 7})
    if not isinstance(error, openai.RateLimitError):
        raise error
    expect(error.response.headers.get("Retry-After"), "7")
    expect(isinstance(error.body, dict) and error.body.get("message"), "Slow down")


def wrong_key(build: Path, read: Read) -> None:
    expect(type(error_from(build, read, TEXT, key="other")), openai.AuthenticationError)


def error_in_stream(build: Path) -> None:
    error = error_from(build, streamed, {"text": "Half", "then": "error", "message": "Overloaded"})
    expect(error.message, "Overloaded")


def checks(build: Path) -> Iterator[Check]:
    for check in (text_and_usage, tool_calls, rate_limit, wrong_key):
        for read in (whole, streamed):
            name = f"{check.__name__}-{read.__name__}".replace("_", "-")
            yield f"openai/{name}", partial(check, build, read)
    yield "openai/error-in-stream", partial(error_in_stream, build)
