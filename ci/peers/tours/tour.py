"""What the tours of the LLM SDKs share. llm_checks.py says what a tour does and prints."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial

from pydantic import BaseModel

ORIGIN, *PROMPTS = sys.argv[1:]
KEY = "key"
SYSTEM = "You plan trips."
PARAMETERS: dict[str, object] = {
    "type": "object",
    "properties": {"city": {"type": "string"}},
    "required": ["city"],
    "additionalProperties": False,
}
TEXTS = ["Rome", "Oslo", "Rome"]  # to embed


class Trip(BaseModel):
    city: str
    nights: int


@dataclass
class Seen:
    """What an SDK showed in one tool loop."""

    reasoning: str = ""
    calls: list[object] = field(default_factory=list)
    text: str = ""
    finish: object = None
    usage: object = None

    def call(self, name: str | None, arguments: Mapping[str, object] | None) -> str:
        """Notes a call, and gives its result."""
        self.calls.append([name, arguments])
        return f"Sunny in {(arguments or {})['city']}"


def report(name: str, step: Callable[[], object]) -> None:
    seen: object
    try:
        seen = step()
    except Exception as error:  # which one is what the tour is there to show
        package = type(error).__module__.partition(".")[0]
        headers = getattr(getattr(error, "response", None), "headers", {})
        seen = {
            "error": f"{package}.{type(error).__name__}",
            "said": str(error),
            "retry_after": headers.get("Retry-After"),
        }
    print(json.dumps([name, asdict(seen) if isinstance(seen, Seen) else seen]))


def run(api: str, loop: Callable[[str, bool], Seen], **sides: Callable[[], object]) -> None:
    for prompt in PROMPTS:
        report(f"{api}/whole/{prompt}", partial(loop, prompt, False))
        report(f"{api}/streamed/{prompt}", partial(loop, prompt, True))
    for name, side in sides.items():
        report(f"{api}/{name}", side)
