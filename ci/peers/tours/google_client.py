"""The tour of the official Google Gen AI SDK."""

from google.genai import Client, types

from tour import KEY, ORIGIN, PARAMETERS, SYSTEM, TEXTS, Seen, Trip, run

MODEL = "gemini-3.5-flash"
FORECAST = types.FunctionDeclaration(name="forecast", parameters_json_schema=PARAMETERS)
CONFIG = types.GenerateContentConfig(
    system_instruction=SYSTEM,
    tools=[types.Tool(function_declarations=[FORECAST])],
    thinking_config=types.ThinkingConfig(include_thoughts=True),
)
client = Client(api_key=KEY, http_options=types.HttpOptions(base_url=ORIGIN))
stranger = Client(api_key="wrong", http_options=types.HttpOptions(base_url=ORIGIN))


def loop(prompt: str, streamed: bool) -> Seen:
    seen, chat = Seen(), client.chats.create(model=MODEL, config=CONFIG)
    message: list[types.PartUnionDict] = [prompt]
    while message:
        chunks = (
            list(chat.send_message_stream(message)) if streamed else [chat.send_message(message)]
        )
        message = []
        for part in (part for chunk in chunks for part in chunk.parts or []):
            if call := part.function_call:
                result = {"output": seen.call(call.name, call.args)}
                message.append(
                    types.Part.from_function_response(name=call.name or "", response=result)
                )
            elif part.thought:
                seen.reasoning += part.text or ""
            else:
                seen.text += part.text or ""
    usage = chunks[-1].usage_metadata
    seen.finish = chunks[-1].candidates and chunks[-1].candidates[0].finish_reason
    seen.usage = usage and [
        usage.prompt_token_count,
        usage.candidates_token_count,
        usage.cached_content_token_count,
    ]
    return seen


def trip() -> object:
    config = types.GenerateContentConfig(
        response_mime_type="application/json", response_schema=Trip
    )
    parsed = client.models.generate_content(
        model=MODEL, contents="structured", config=config
    ).parsed
    return dict(parsed) if isinstance(parsed, Trip) else None


def embeddings() -> object:
    reply = client.models.embed_content(
        model="gemini-embedding-001", contents=[*TEXTS], config={"output_dimensionality": 8}
    )
    return [row.values for row in reply.embeddings or []]


run(
    "gemini",
    loop,
    structured=trip,
    embeddings=embeddings,
    models=lambda: [model.name for model in client.models.list()],
    tokens=lambda: client.models.count_tokens(model=MODEL, contents=SYSTEM).total_tokens,
    key=lambda: stranger.models.generate_content(model=MODEL, contents="Hi").text,
    refusal=lambda: (
        client.models.generate_content(
            model=MODEL, contents=types.Part.from_function_response(name="none", response={})
        ).text
    ),
)
