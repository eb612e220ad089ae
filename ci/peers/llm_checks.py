"""The official SDKs of OpenAI, Anthropic and Google use the mock LLM, with one script for all.

A tour is one process: `TOUR ORIGIN PROMPT...`. For each prompt it runs a tool loop, whole and
streamed, and then it makes the side calls that its API has. It prints one line for each, `[name,
what the SDK showed]`, where a name is like `gemini/streamed/loop`. An exception is shown as
`{error, said, retry_after}`.
"""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from peers import TEXT, Check, PeerError, expect, output_of, running_mock

CALLS = [{"call": "forecast", "with": {"city": city}} for city in ("Rome", TEXT)]
TRIP = {"city": TEXT, "nights": 2}
FAULTS: dict[str, dict[str, object]] = {
    "429": {"status": 429, "message": "Slow down", "retry_after": 7},
    "500": {"status": 500, "message": "Broken"},
    "error": {"text": "Half", "then": "error", "message": "Overloaded"},
    "close": {"text": "Half", "then": "close"},
    "end": {"text": "Half", "then": "end"},
}
SCRIPT = [
    {
        "when": {"tool_results": [{"contains": "Sunny in Rome"}, {"contains": f"Sunny in {TEXT}"}]},
        "reasoning": " Both are fine.",
        "text": TEXT,
        "usage": {"prompt": 12, "completion": 7, "cached": 3},
        "chars_per_delta": 2,
    },
    {
        "when": {
            "user": "loop",
            "system": "You plan trips.",
            "tools": ["forecast"],
            "tool_results": [],
        },
        "reasoning": "Two cities.",
        "calls": CALLS,
        "chars_per_delta": 3,
    },
    {"when": {"user": "structured"}, "json": TRIP},
    *({"when": {"user": prompt}} | fault for prompt, fault in FAULTS.items()),
]

FINISHES = {"chat": "stop", "responses": "completed", "anthropic": "end_turn", "gemini": "STOP"}

Shown = dict[str, Any]  # a tour's lines, by name


def statuses(prefix: str = "") -> list[str]:
    """The errors that the SDKs of OpenAI and Anthropic share."""
    return [
        f"{prefix}{name}Error"
        for name in ("RateLimit", "InternalServer", "Authentication", "BadRequest")
    ]


@dataclass(frozen=True)
class Sdk:
    """The APIs that it speaks, and what it raises."""

    apis: list[str]
    by_status: list[str]  # for a 429, a 500, a wrong key and a request that is refused
    in_stream: str  # for an error event
    cut: str  # for a connection that closes; Google's pass on their HTTP library's error


GOOGLE_STATUSES = [f"google.{side}Error" for side in ("Client", "Server", "Client", "Client")]
SDKS = {
    "openai-python": Sdk(
        ["chat", "responses"], statuses("openai."), "openai.APIError", "openai.APIConnectionError"
    ),
    "openai-js": Sdk(["chat", "responses"], statuses(), "APIError", "OpenAIError"),
    "anthropic-python": Sdk(
        ["anthropic"],
        statuses("anthropic."),
        "anthropic.APIStatusError",
        "anthropic.APIConnectionError",
    ),
    "anthropic-js": Sdk(["anthropic"], statuses(), "APIError", "APIConnectionError"),
    "google-python": Sdk(
        ["gemini"], GOOGLE_STATUSES, "google.ServerError", "httpx2.RemoteProtocolError"
    ),
    "google-js": Sdk(["gemini"], ["ApiError"] * 4, "ApiError", "TypeError"),
}


@cache
def tour(build: Path, name: str) -> Shown:
    maker, language = name.split("-")
    command = {
        "python": ["{peers}/driver/bin/python", "-B", f"{{here}}/tours/{maker}_client.py"],
        "js": ["node", f"{{peers}}/js/tour-{maker}.js"],
    }[language]
    with running_mock(build, {"replies": SCRIPT}, "llm", "--api-key", "key", "--script") as url:
        output = output_of(build, [*command, url.removesuffix("/v1"), "loop", *FAULTS])
    return dict(json.loads(line) for line in output.splitlines())


def expect_error(shown: Shown, kind: str, words: str = "") -> None:
    if shown.get("error") != kind or words not in shown["said"]:
        raise PeerError(f"expected {kind} with {words!r}, found {shown}")


def tool_loop(shown: Shown, name: str, api: str) -> None:
    wanted = {
        "reasoning": "Two cities. Both are fine.",
        "calls": [[call["call"], call["with"]] for call in CALLS],
        "text": TEXT,
        "finish": FINISHES[api],
        "usage": [12, 7, 3],
    }
    for form in ("whole", "streamed"):
        expect({form: shown[f"{api}/{form}/loop"]}, {form: wanted})


def http_errors(shown: Shown, name: str, api: str) -> None:
    rate_limit, server, key, refusal = SDKS[name].by_status
    for form in ("whole", "streamed"):
        expect_error(shown[f"{api}/{form}/429"], rate_limit, "Slow down")
        expect_error(shown[f"{api}/{form}/500"], server, "Broken")
        if name != "google-js":  # whose error has no headers
            expect(shown[f"{api}/{form}/429"]["retry_after"], "7")
    expect_error(shown[f"{api}/key"], key, "API key")
    expect_error(shown[f"{api}/refusal"], refusal)


def broken_streams(shown: Shown, name: str, api: str) -> None:
    expect_error(shown[f"{api}/streamed/error"], SDKS[name].in_stream, "Overloaded")
    expect_error(shown[f"{api}/streamed/close"], SDKS[name].cut)
    ended = shown[f"{api}/streamed/end"]  # an SDK raises, or gives the fragment with no finish
    if "error" not in ended:
        expect((ended["text"], ended["finish"] in (None, "in_progress")), ("Half", True))


def side_calls(shown: Shown, name: str, api: str) -> None:
    expect(shown[f"{api}/structured"], TRIP)
    if api != "responses":
        expect(shown[f"{api}/models"], ["models/mock" if api == "gemini" else "mock"])
    if api != "chat":
        count = shown[f"{api}/tokens"]
        expect((count, isinstance(count, int) and count > 0), (count, True))
    if api in ("chat", "gemini"):
        rome, oslo, rome_again = shown[f"{api}/embeddings"]
        expect((len(rome), rome, rome != oslo), (8, rome_again, True))
        expect(round(math.hypot(*rome), 4), 1)


def check(build: Path, judge: Callable[[Shown, str, str], None], name: str, api: str) -> None:
    judge(tour(build, name), name, api)


def checks(build: Path) -> Iterator[Check]:
    for name, sdk in SDKS.items():
        for api in sdk.apis:
            for judge in (tool_loop, http_errors, broken_streams, side_calls):
                title = judge.__name__.replace("_", "-")
                yield f"llm/{name}/{api}/{title}", partial(check, build, judge, name, api)
