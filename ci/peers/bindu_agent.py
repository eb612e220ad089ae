"""A real Bindu echo agent, on loopback only: bindu_agent.py PORT [OPTION...].

The last user message picks the outcome: "ask..." waits for input, "fail..." fails,
"pay..." returns the handler's payment-required state; anything else is echoed.
"""

import argparse
import os
import tempfile
from typing import Any
from urllib.parse import urlsplit


def handler(messages: list[dict[str, Any]]) -> str | dict[str, str]:
    """Answer the newest message."""
    last = messages[-1]
    text = str(last.get("content") or "".join(p.get("text", "") for p in last.get("parts", [])))
    if text.startswith("ask"):
        return {"state": "input-required", "prompt": "Which city?"}
    if text.startswith("pay"):
        return {"state": "payment-required", "prompt": "Pay first."}
    if text.startswith("fail"):
        raise RuntimeError("failed on request")
    return f"echo: {text}"


def main() -> None:
    """Serve until terminated."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("--facilitator", help="loopback x402 facilitator; turns the paywall on")
    parser.add_argument("--hydra", help="loopback Hydra; turns tokens and signed requests on")
    args = parser.parse_args()
    for service in (args.facilitator, args.hydra):
        if service and urlsplit(service).hostname != "127.0.0.1":
            parser.error(f"{service} is not on 127.0.0.1")
    url = f"http://127.0.0.1:{args.port}"

    # Bindu reads the environment and ./.env at import, and several defaults are public hosts.
    os.environ.clear()
    os.environ.update(
        AUTH__ENABLED="true" if args.hydra else "false",
        AUTH__PROVIDER="hydra",
        TELEMETRY_ENABLED="false",
        X402__FACILITATOR_URL=args.facilitator or f"{url}/unused",
        HYDRA__AUTO_REGISTER_AGENTS="false",  # it calls nobody, so it needs no client of its own
        HYDRA__ADMIN_URL=args.hydra or f"{url}/unused",
        HYDRA__PUBLIC_URL=args.hydra or f"{url}/unused",
    )
    config: dict[str, Any] = {
        "author": "assay@example.com",
        "name": "echo",
        "description": "Echoes its input.",
        "deployment": {"url": url, "expose": False},
        "telemetry": False,
        "storage": {"type": "memory"},
        "scheduler": {"type": "memory"},
        "skills": [{"id": "echo", "name": "echo", "description": "Echo text.", "tags": ["test"]}],
    }
    if args.facilitator:
        config["execution_cost"] = {
            "amount": "0.01",
            "token": "USDC",
            "network": "base-sepolia",
            "pay_to_address": "0x" + "11" * 20,
        }
    with tempfile.TemporaryDirectory(prefix="bindu-agent-", dir=".") as folder:
        home = os.getcwd()
        scratch = os.path.abspath(folder)
        os.chdir(scratch)  # no .env here; logs/ and the keys land here
        try:
            from bindu.penguin.bindufy import bindufy

            bindufy(config, handler, key_dir=scratch, launch=False)
        finally:
            os.chdir(home)


if __name__ == "__main__":
    main()
