"""The official gRPC clients use the echo mock, and the codec is held to Python's protobuf."""

from functools import partial
from pathlib import Path

from client_checks import LONG_WORK_MS, judge, tour
from peers import Check, output_of, running_assay


def check_client(build: Path, client: str) -> None:
    options = ["--dialect", "1.0", "--binding", "grpc", "--work-ms", str(LONG_WORK_MS)]
    with running_assay(build, "mock", "echo", *options) as url:
        judge(tour(build, client, url, "GRPC"))


def check_codec(build: Path) -> None:
    python = "{peers}/python-1.0/bin/python"
    output_of(build, [python, "{here}/sdk_codec_1_0.py", str(build.resolve() / "codec")])


def checks(build: Path) -> list[Check]:
    clients: list[Check] = [
        (f"grpc/clients/{client}", partial(check_client, build, client))
        for client in ("go-1.0", "js-1.0", "python-1.0")
    ]
    return [*clients, ("grpc/codec", partial(check_codec, build))]
