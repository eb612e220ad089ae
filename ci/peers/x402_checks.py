"""The gateway buys from the official x402 middleware, with payments that the official client signs.

Each purchase has a facilitator, an SDK agent and a paywall of its own. It is made again from the
payment mock's form `route`, which must give the same outcome.
"""

import base64
import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from clients import Json
from peers import (
    PATIENCE_SECONDS,
    PEERS,
    Check,
    Peer,
    PeerError,
    expand,
    expect,
    launch,
    running_assay,
    wait_until,
)


@dataclass(frozen=True)
class Purchase:
    """One payment, which is sent once for each of its `outcomes`."""

    dialect: str
    text: str
    outcomes: tuple[str, ...]
    settle: str = "ok"  # the facilitator's faults
    settle_calls: int = 1
    settlement: str | None = None  # the same fault, as the payment mock names it


# The middleware asks once more about a settlement that is pending.
PURCHASES = {
    "quick-0.3": Purchase("0.3", "hello", ("settled",)),
    "quick-1.0": Purchase("1.0", "hello", ("settled",)),
    "one-second-0.3": Purchase("0.3", "second", ("settled",)),
    "one-second-1.0": Purchase("1.0", "second", ("settled",)),
    "pending": Purchase("1.0", "hello", ("unknown",), "pending", 2, "pending"),
    "pending-sent-again": Purchase("1.0", "hello", ("unknown", "settled"), "pending,pending,ok", 3),
    "settled-sent-again": Purchase("1.0", "hello", ("settled", "unknown")),
    "reverted": Purchase("1.0", "hello", ("unknown",), "reverted", settlement="reverted"),
    "settle-lost": Purchase("1.0", "hello", ("unknown",), "close", settlement="lost"),
    "settle-504": Purchase("1.0", "hello", ("unknown",), "504", settlement="timeout"),
    "unfunded": Purchase("1.0", "hello", ("refused",), "unfunded", settlement="unfunded"),
}


def terms_of(url: str) -> Json:
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)) as http:
        http.request("POST", "/", "{}", {"Content-Type": "application/json"})
        reply = http.getresponse()
        expect(reply.status, 402)
        terms: Json = json.loads(base64.b64decode(reply.headers["PAYMENT-REQUIRED"]))
    return terms


def sign(build: Path, terms: Json) -> Json:
    command = [*expand(["node", "{peers}/js/x402-sign.js"], build), json.dumps(terms)]
    payment: Json = json.loads(subprocess.check_output(command, timeout=PATIENCE_SECONDS))
    return payment


def scenario_of(purchase: Purchase, url: str, terms: Json, payment: Json) -> Json:
    agents = [{"name": "shop", "endpoint": url, "skills": [{"id": "echo"}]}]

    def step(finished: Json, **request: Json) -> Json:
        call = {"call": "call_shop_echo", "with": {"input": purchase.text}}
        return {
            "plan": {"question": "Buy it", "agents": agents, **request},
            "llm": [{"reply": call}, {"reply": "Done."}],
            "tasks": [finished],
        }

    pause = step({"state": "payment-required", "payment": {"required": {"equals": terms}}})
    steps = [pause | {"capture": {"paused": "events.task.finished.resume"}}]
    for outcome in purchase.outcomes:
        goods = {"state": "completed", "content": {"contains": f"echo: {purchase.text}"}}
        finished: Json = goods if outcome == "settled" else {"state": "failed"}
        resume = {"shop": {"from": "${paused}", "payment": payment}}
        steps.append(step(finished | {"payment": {"outcome": outcome}}, resume=resume))
    return {"name": "A purchase", "basis": {"policy": "docs/gateway/payments.md"}, "steps": steps}


def buy(build: Path, name: str, purchase: Purchase, url: str) -> None:
    terms = terms_of(url)
    folder = build / "interop" / "x402"
    folder.mkdir(parents=True, exist_ok=True)
    scenario = folder / f"{name}.yaml"
    scenario.write_text(json.dumps(scenario_of(purchase, url, terms, sign(build, terms)), indent=2))
    command = [str(build / "assay"), "run", str(scenario), "--timeout-scale", "4"]
    command += ["--results", str(folder / "results" / name)]
    run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if run.returncode:
        raise PeerError(run.stdout)


@contextmanager
def paywall(build: Path, dialect: str, facilitator: str) -> Iterator[str]:
    with ExitStack() as stack:
        agent = launch(stack, build, "x402-agent", PEERS[f"js-{dialect}"])
        command = ["node", "{peers}/js/x402-paywall.js", "--agent", agent.url]
        peer = Peer([*command, "--facilitator", facilitator], dialect)
        wall = launch(stack, build, "x402-paywall", peer)
        wait_until(lambda: agent.is_listening() and wall.is_listening(), "the paywall to listen")
        yield wall.url


def buy_from_middleware(build: Path, name: str, purchase: Purchase) -> None:
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as journal:
        options = ["--faults", f"settle={purchase.settle}", "--journal", journal.name]
        with (
            running_assay(build, "mock", "facilitator", *options) as facilitator,
            paywall(build, purchase.dialect, facilitator) as url,
        ):
            buy(build, name, purchase, url)
        calls = [json.loads(line)["message"]["operation"] for line in journal]
    expect(calls.count("verify"), len(purchase.outcomes))
    expect(calls.count("settle"), purchase.settle_calls)


def buy_from_mock(build: Path, name: str, purchase: Purchase) -> None:
    options = ["--form", "route", "--dialect", purchase.dialect]
    options += ["--result", f"echo: {purchase.text}"]
    options += ["--settlement", purchase.settlement] if purchase.settlement else []
    with running_assay(build, "mock", "payment", *options) as url:
        buy(build, f"mock-{name}", purchase, url)


def checks(build: Path) -> list[Check]:
    found: list[Check] = []
    for name, purchase in PURCHASES.items():
        found.append((f"x402/{name}", partial(buy_from_middleware, build, name, purchase)))
        if purchase.settle == "ok" or purchase.settlement:
            found.append((f"x402/mock-{name}", partial(buy_from_mock, build, name, purchase)))
    return found
