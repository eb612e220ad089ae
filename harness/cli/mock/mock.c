/* `assay mock`: the choice of a kind, and the LLM. */
#include "harness/cli/cli.h"
#include "harness/cli/mock/kinds.h"
#include "harness/cli/mock/serve.h"
#include "src/base/options.h"

#define PACE_MAX_MS 60000

#define LIKENESSES "openai|openrouter|bedrock|anthropic|google"

/* Takes the settings' script, which may be NULL. */
static int serve_script(struct mock_settings *settings, const struct arguments *models)
{
    json_t *names = models->count ? json_array() : NULL;
    for (size_t i = 0; i < models->count; i++)
        json_array_append_new(names, jsonx_string(span_of(models->items[i])));
    settings->provider.models = names;
    int status = settings->script ? mock_serve_llm(settings) : CLI_EXIT_USAGE;
    llm_script_free(settings->script);
    json_decref(names);
    return status;
}

static int mock_llm(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock llm"};
    const char *say = NULL, *script = NULL, *like = NULL;
    struct arguments models = {0};
    bool repeats = false;
    const struct command_line line = {
        .name = settings.command,
        .about = "Serves Chat Completions, Responses, Anthropic Messages and Gemini on one port,\n"
                 "streamed or not, and prints the base URL.",
        .options =
            (const struct option_spec[]){
                {"say", "TEXT", "Answers every request with TEXT", .text = &say},
                {"script", "FILE", "Answers with the file's replies, by `when` or in order",
                 .text = &script},
                {"loop", NULL, "Starts the script again when it ends", .flag = &repeats},
                {"api-key", "KEY", "Refuses requests without this key", .text = &settings.api_key},
                {"pace-ms", "N", "Waits this long before a stream's finish",
                 .integer = &settings.pace_ms, .max = PACE_MAX_MS},
                {"delay-ms", "N", "Waits this long before each reply, streamed or not",
                 .integer = &settings.delay_ms, .max = PACE_MAX_MS},
                {"model", "NAME", "Lists this model; may be repeated", .list = &models},
                {"window", "N", "Refuses requests of more than N tokens",
                 .integer = &settings.provider.window, .min = 1, .max = INT32_MAX},
                {"like", LIKENESSES, "Refuses what this provider refuses", .text = &like},
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .examples = "assay mock llm --say 'Hello there' --port 8080\n"
                    "assay mock llm --script replies.yaml --journal requests.jsonl\n",
    };
    int status;
    if (options_parse(&line, argc, argv, &status)) {
        if (!say == !script) {
            status = options_refuse(line.name, "give either --say TEXT or --script FILE");
        } else if (like && !llm_likeness_named(like, &settings.provider.like)) {
            status = options_refuse(line.name, "--like takes " LIKENESSES);
        } else {
            settings.script = say ? llm_script_saying(say) : llm_script_load(script, repeats);
            status = serve_script(&settings, &models);
        }
    }
    free(models.items);
    return status;
}

static const struct command kinds[] = {
    {"llm", mock_llm, "An LLM with scripted replies, in OpenAI's, Anthropic's and Google's APIs"},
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
