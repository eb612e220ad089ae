/* `assay mock`: the choice of a kind, and the LLM. */
#include "harness/cli/cli.h"
#include "harness/cli/mock_kinds.h"
#include "harness/cli/mock_serve.h"
#include "harness/cli/mock_spec.h"
#include "mocks/llm/spec.h"

#define PACE_MAX_MS 60000

static int mock_llm(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock llm"};
    const char *say = NULL, *script = NULL, *like = NULL;
    const struct command_line line = {
        .name = settings.command,
        .about = "Serves Chat Completions, streamed or not, and prints the base URL.",
        .options =
            (const struct option_spec[]){
                {"say", "TEXT", "Answers every request with TEXT", .text = &say},
                {"script", "FILE", "Answers with the file's replies, in order", .text = &script},
                {"loop", NULL, "Starts the script again when it ends", .flag = &settings.repeats},
                {"api-key", "KEY", "Refuses requests without this key", .text = &settings.api_key},
                {"pace-ms", "N", "Waits this long before a stream's finish",
                 .integer = &settings.pace_ms, .max = PACE_MAX_MS},
                {"window", "N", "Refuses requests of more than N tokens",
                 .integer = &settings.provider.window, .min = 1, .max = INT32_MAX},
                {"like", "openai|openrouter|bedrock", "Refuses what this provider refuses",
                 .text = &like},
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .examples = "assay mock llm --say 'Hello there' --port 8080\n"
                    "assay mock llm --script replies.yaml --journal requests.jsonl\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    if (!say == !script)
        return options_refuse(line.name, "give either --say TEXT or --script FILE");
    if (like && !llm_likeness_named(like, &settings.provider.like))
        return options_refuse(line.name, "--like takes openai, openrouter or bedrock");
    json_t *replies = say ? json_pack("[o]", jsonx_string(span_of(say)))
                          : mock_spec_load_replies(script, &llm_reply_shape);
    if (!replies)
        return CLI_EXIT_USAGE;
    settings.replies = replies;
    settings.repeats = settings.repeats || say;
    status = mock_serve_llm(&settings);
    json_decref(replies);
    return status;
}

static const struct command kinds[] = {
    {"llm", mock_llm, "A Chat Completions endpoint with scripted replies"},
    {"echo", cli_mock_echo, "An agent that repeats each message"},
    {"script", cli_mock_script, "An agent that answers from a file"},
    {"payment", cli_mock_payment, "An agent that demands payment, and checks it"},
    {"replay", cli_mock_replay, "An agent that serves a recording"},
    {"hydra", cli_mock_hydra, "An OAuth 2 server"},
    {"facilitator", cli_mock_facilitator, "An x402 facilitator"},
    {"sink", cli_mock_sink, "A server that takes any request"},
    {"mcp", cli_mock_mcp, "An MCP server with tools"},
    {"catalog", cli_mock_catalog, "An MCP server with skills and automations"},
    {0},
};

int cli_mock(int argc, char **argv)
{
    static const struct command_line line = {
        .name = "assay mock",
        .synopsis = "KIND [ARGUMENT...]",
        .about = "Serves one mock on 127.0.0.1 until it is interrupted.\n"
                 "`assay mock KIND --help` has each kind's options and examples.",
        .commands = kinds,
        .examples = "assay mock llm --say 'Hello there' --port 8080\n"
                    "assay mock echo --dialect 1.0 --port 9999\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    return options_refuse(line.name, "name a kind first, such as llm or echo");
}
