"""Compares Assay's codec with Python's protobuf: sdk_codec_1_0.py CODEC [SEED].

Random messages of every type that the service takes or returns must give the same JSON, and be
written back as equal messages. So must two of them joined, and those with one byte replaced, unless
both sides refuse.
"""

import base64
import json
import random
import subprocess
import sys
from typing import Any

from a2a.types import a2a_pb2
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.json_format import Error, MessageToDict, ParseDict
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.unknown_fields import UnknownFieldSet

EACH = 150  # messages of each type
TEXTS = ["", "a", "Grüße, 世界 🌍", "nul\0within", "x" * 200]
NUMBERS = [0, 1, -1, 127, 128, 2**31 - 1, -(2**31)]
UNKNOWN_FIELD = b"\xf8\x07\x01"


def random_json(depth: int) -> object:
    kind = random.randrange(3 if depth else 1)
    if kind == 1:
        return [random_json(depth - 1) for _ in range(random.randrange(3))]
    if kind == 2:
        return {key: random_json(depth - 1) for key in random.sample(TEXTS, random.randrange(3))}
    return random.choice([None, True, False, 0.1, -1e300, 2.0**53, 2.0**60, *NUMBERS, *TEXTS])


def random_scalar(field: Field) -> object:
    choices: dict[int, list[Any]] = {
        Field.TYPE_STRING: TEXTS,
        Field.TYPE_BYTES: [random.randbytes(random.randrange(6))],
        Field.TYPE_BOOL: [False, True],
        Field.TYPE_INT32: NUMBERS,
        Field.TYPE_ENUM: [*range(10), -1],
    }
    return random.choice(choices[field.type])


def is_map(field: Field | None) -> bool:
    return bool(field and field.message_type and field.message_type.GetOptions().map_entry)


def fill_field(message: Message, field: Field) -> None:
    holder = getattr(message, field.name)
    if is_map(field):
        value = field.message_type.fields_by_name["value"]
        for key in random.sample(TEXTS, 2):
            if value.message_type:
                fill(holder[key])
            else:
                holder[key] = random_scalar(value)
    elif field.is_repeated:
        for _ in range(random.randrange(1, 4)):
            if field.message_type:
                fill(holder.add())
            else:
                holder.append(random_scalar(field))
    elif field.message_type:
        holder.SetInParent()
        fill(holder)
    else:
        setattr(message, field.name, random_scalar(field))


def fill(message: Message) -> None:
    name = message.DESCRIPTOR.full_name
    if name == "google.protobuf.Value":
        ParseDict(random_json(3), message)
    elif name == "google.protobuf.Struct":
        ParseDict({key: random_json(3) for key in random.sample(TEXTS, 2)}, message)
    elif name == "google.protobuf.Timestamp":
        message.seconds = random.randrange(-62135596800, 253402300800)
        message.nanos = random.choice([0, 5_000_000, 7_000, 999_999_999])
    else:
        fields = message.DESCRIPTOR.fields
        for field in random.sample(list(fields), random.randint(0, len(fields))):
            fill_field(message, field)


def random_bytes(kind: type[Message]) -> bytes:
    message = kind()
    fill(message)
    return bytes(message.SerializeToString(deterministic=True)) + UNKNOWN_FIELD


def variants(kind: type[Message]) -> list[bytes]:
    whole = random_bytes(kind)
    at = random.randrange(len(whole))
    return [whole, whole + random_bytes(kind), whole[:at] + random.randbytes(1) + whole[at + 1 :]]


def read(kind: type[Message], data: bytes) -> object:
    try:
        return MessageToDict(kind.FromString(data))
    except (DecodeError, Error, ValueError):
        return None


def lost_an_entry(message: Message) -> bool:
    """Python's parser sets a map's entry aside if that has an unknown field. Go's keeps it."""
    known = message.DESCRIPTOR.fields_by_number
    if any(
        f.wire_type == 2 and is_map(known.get(f.field_number)) for f in UnknownFieldSet(message)
    ):
        return True
    for field, value in message.ListFields():
        items = value.values() if is_map(field) else value if field.is_repeated else [value]
        if any(isinstance(item, Message) and lost_an_entry(item) for item in items):
            return True
    return False


def has_odd_entry(kind: type[Message], data: bytes) -> bool:
    try:
        return lost_an_entry(kind.FromString(data))
    except DecodeError:
        return False


def same(a: object, b: object) -> bool:
    """Python takes 1 for True, and 1 for 1.0; only the second is wanted."""
    texts = [json.dumps(json.loads(json.dumps(v), parse_int=float), sort_keys=True) for v in (a, b)]
    return texts[0] == texts[1]


def main(codec: str, seed: str = "1") -> None:
    random.seed(seed)
    methods = a2a_pb2.DESCRIPTOR.services_by_name["A2AService"].methods
    types = {t.full_name: t for m in methods for t in (m.input_type, m.output_type)}
    kinds = [GetMessageClass(descriptor) for descriptor in types.values()]
    cases = [(kind, data) for kind in kinds for _ in range(EACH) for data in variants(kind)]
    cases = [case for case in cases if not has_odd_entry(*case)]
    lines = "".join(f"{k.DESCRIPTOR.full_name} {base64.b64encode(d).decode()}\n" for k, d in cases)
    output = subprocess.run([codec], input=lines.encode(), capture_output=True, check=True).stdout
    refused = 0
    for (kind, data), line in zip(cases, output.splitlines(), strict=True):
        theirs, ours = read(kind, data), json.loads(line)
        again = read(kind, base64.b64decode(ours["bytes"])) if "bytes" in ours else None
        if not same(ours.get("json"), theirs) or not same(again, theirs):
            sys.exit(f"{kind.__name__} {data.hex()}\nPython: {theirs}\nAssay: {ours}")
        refused += theirs is None
    print(f"{len(cases)} messages, of which both refused {refused}")


if __name__ == "__main__":
    main(*sys.argv[1:])
