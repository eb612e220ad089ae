"""Just enough of each A2A dialect to record an agent, and to ask it what became of a task."""

import json
import uuid
from contextlib import closing
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from peers import PATIENCE_SECONDS, PeerError

Json = dict[str, Any]


def stable_id(*words: str) -> str:
    """A UUID that is the same in every recording, which keeps their differences small."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, " ".join(words)))


def state_of(task: Json) -> str:
    """The state of a task or a status update, as 0.3 spells it."""
    return str(task["status"]["state"]).removeprefix("TASK_STATE_").lower().replace("_", "-")


class Client:
    """JSON over HTTP, with `headers` on every request."""

    def __init__(self, url: str, headers: dict[str, str] | None = None) -> None:
        self.url = url
        self.headers = headers or {}

    def call(self, path: str, body: str | None = None, status: int = 200) -> Json:
        headers = {"Accept": "application/json"}
        if body is not None:
            headers["Content-Type"] = "application/json"
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_SECONDS)) as http:
            http.request("GET" if body is None else "POST", path, body, headers | self.headers)
            reply = http.getresponse()
            text = reply.read().decode()
        if reply.status != status:
            raise PeerError(f"{path} gave HTTP {reply.status}, not {status}: {text}")
        result: Json = json.loads(text)
        return result

    def rpc(self, method: str, params: Json, status: int = 200) -> Json:
        call_id = stable_id(method, json.dumps(params))
        body = {"jsonrpc": "2.0", "method": method, "id": call_id, "params": params}
        return self.call("/", json.dumps(body, separators=(",", ":")), status)

    def result(self, method: str, params: Json) -> Json:
        reply = self.rpc(method, params)
        if "result" not in reply:
            raise PeerError(f"{method} gave {reply}")
        result: Json = reply["result"]
        return result


class BinduClient(Client):
    """Bindu's dialect, in which the client names a task: here, after its text."""

    def card(self) -> Json:
        return self.call("/.well-known/agent.json")

    def send(self, text: str, status: int = 200) -> Json:
        message = {
            "messageId": stable_id("message", text),
            "contextId": stable_id("context", text),
            "taskId": stable_id("task", text),
            "kind": "message",
            "role": "user",
            "parts": [{"kind": "text", "text": text}],
        }
        configuration = {"acceptedOutputModes": ["text/plain", "application/json"]}
        return self.rpc(
            "message/send", {"message": message, "configuration": configuration}, status
        )

    def state(self, text: str) -> str:
        return str(self.result("tasks/get", {"taskId": stable_id("task", text)})["status"]["state"])


class SdkClient(Client):
    """A2A 0.3 or 1.0 over JSON-RPC. States are given as 0.3 spells them."""

    def __init__(self, url: str, dialect: str) -> None:
        self.is_1_0 = dialect == "1.0"
        super().__init__(url, {"A2A-Version": "1.0"} if self.is_1_0 else {})

    def card(self) -> Json:
        return self.call("/.well-known/agent-card.json")

    def send(self, text: str, task: Json | None = None) -> Json:
        """Starts a task or continues `task`, without waiting. Gives the Task or the Message."""
        message: Json = {"messageId": stable_id("message", text)}
        if task:
            message |= {"taskId": task["id"], "contextId": task["contextId"]}
        if self.is_1_0:
            message |= {"role": "ROLE_USER", "parts": [{"text": text}]}
            params = {"message": message, "configuration": {"returnImmediately": True}}
            reply: Json = next(iter(self.result("SendMessage", params).values()))
            return reply
        message |= {"kind": "message", "role": "user", "parts": [{"kind": "text", "text": text}]}
        params = {"message": message, "configuration": {"blocking": False}}
        return self.result("message/send", params)

    def state(self, task_id: str) -> str:
        return state_of(self.result("GetTask" if self.is_1_0 else "tasks/get", {"id": task_id}))

    def cancel(self, task_id: str) -> None:
        self.result("CancelTask" if self.is_1_0 else "tasks/cancel", {"id": task_id})
