/* `assay mock`: the choice of a kind, and the LLM. */
#include "harness/cli/cli.h"
#include "harness/cli/mock/kinds.h"
#include "harness/cli/mock/serve.h"
#include "src/base/options.h"

#define PACE_MAX_MS 60000

#define LIKENESSES "openai|openrouter|bedrock|anthropic|google"

const struct note mock_notes[] = {MOCK_NOTES, {0}};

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
        .about = "Serves a mock LLM, and prints its base URL. One port serves OpenAI's Chat "
                 "Completions and Responses, Anthropic's Messages and Google's Gemini, streamed or "
                 "not. Give either --say or --script.",
        .options =
            (const struct option_spec[]){
                {"say", "TEXT", "Answer every request with TEXT", .text = &say},
                {"script", "FILE",
                 "Answer with the `replies` in this YAML file. A request gets the first reply "
                 "whose `when` matches it, or else the next reply that has no `when`",
                 .text = &script},
                {"loop", NULL, "Start the script again when it ends, instead of answering 400",
                 .flag = &repeats},
                {"api-key", "KEY", "Refuse requests without this API key",
                 .text = &settings.api_key, .by_default = "any key is accepted"},
                {"pace-ms", "N", "Wait N milliseconds before a stream's finish event",
                 .integer = &settings.pace_ms, .max = PACE_MAX_MS, .by_default = "0"},
                {"delay-ms", "N",
                 "Wait N milliseconds before each reply that has no `delay_ms` of its own",
                 .integer = &settings.delay_ms, .max = PACE_MAX_MS, .by_default = "0"},
                {"model", "NAME",
                 "Put this name in the list of models. A request may name any model",
                 .list = &models, .by_default = "mock"},
                {"window", "N", "The context window: refuse requests of more than N tokens",
                 .integer = &settings.provider.window, .min = 1, .max = INT32_MAX,
                 .by_default = "no limit"},
                {"like", LIKENESSES,
                 "Also refuse the requests that this provider refuses, with its errors",
                 .text = &like},
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .notes = mock_notes,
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
    {"llm", mock_llm, "A scripted LLM, with OpenAI's, Anthropic's and Google's APIs"},
    {"echo", cli_mock_echo, "An A2A agent that repeats each message"},
    {"script", cli_mock_script, "An A2A agent that answers from a script"},
    {"payment", cli_mock_payment, "An A2A agent that demands an x402 payment"},
    {"replay", cli_mock_replay, "An A2A agent that replays a recorded fixture"},
    {"hydra", cli_mock_hydra, "An OAuth 2 server, like Ory Hydra"},
    {"facilitator", cli_mock_facilitator, "An x402 payment facilitator"},
    {"sink", cli_mock_sink, "A server that accepts any request, such as a webhook"},
    {"mcp", cli_mock_mcp, "An MCP server with tools"},
    {"catalog", cli_mock_catalog, "An MCP server with skills and automations"},
    {0},
};

int cli_mock(int argc, char **argv)
{
    static const struct command_line line = {
        .name = "assay mock",
        .synopsis = "KIND [ARGUMENT...]",
        .about = "Serves one mock on 127.0.0.1 until Ctrl-C, and prints its URL. `assay mock KIND "
                 "--help` lists the options of each kind.",
        .commands = kinds,
        .notes = mock_notes,
        .examples = "assay mock llm --say 'Hello there' --port 8080\n"
                    "assay mock echo --dialect 1.0 --port 9999\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    return options_refuse(line.name, "name a kind first, such as llm or echo");
}
