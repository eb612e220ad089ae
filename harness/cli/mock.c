/* `assay mock`: turns a command line into the same specs that a scenario would hold. */
#include <stdio.h>
#include <string.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/cli/mock_serve.h"
#include "harness/cli/options.h"
#include "harness/scenario/document.h"
#include "mocks/replay.h"
#include "mocks/spec.h"
#include "src/base/spelling.h"

#define SCRIPT_FORMAT 1
#define SCRIPT_MAX_BYTES (16 * 1024 * 1024)
#define PACE_MAX_MS 60000

/* clang-format off */
#define SERVER_OPTIONS(settings) \
    {"port", "N", "The port on 127.0.0.1; by default a free one", .integer = &(settings).port, \
     .max = 65535}, \
    {"journal", "FILE", "Adds each request and its reply to FILE, as a line of JSON", \
     .text = &(settings).journal_path}

#define AGENT_OPTIONS(agent) \
    SERVER_OPTIONS((agent).settings), \
    {"name", "NAME", "The name on its card", .text = &(agent).settings.name}, \
    {"skill", "ID", "The id of its skill; say by default", .text = &(agent).skill}, \
    {"dialect", "NAME", "bindu (the default) or 0.3", .text = &(agent).dialect}
/* clang-format on */

/* Script files */

static bool refuse_condition(void *arg, const struct yamlx *condition, struct error *error)
{
    (void)arg;
    return error_set_at(error, condition->key->line, condition->key->column,
                        "wait_for works only inside a scenario");
}

static bool check_script(const struct yamlx *script, struct error *error)
{
    const struct yamlx *replies = yamlx_get(script, "replies");
    if (!replies->count)
        return error_set_at(error, replies->line, replies->column, "this list is empty");
    return spec_check_conditions(script, refuse_condition, NULL, error);
}

/* A new list of the file's replies, each of which fits `reply`; or NULL once it has said why. */
static json_t *load_replies(const char *path, const struct shape *reply)
{
    const struct shape replies = {.items = reply};
    const struct shape_field fields[] = {
        {"format", &shape_count, "The format version"},
        {"replies", &replies, "The replies, in order", .required = true},
        {0},
    };
    const struct shape shape = {.fields = fields, .check = check_script};
    const struct document_format format = {&shape, SCRIPT_FORMAT, SCRIPT_MAX_BYTES};

    struct buf source = {0};
    struct error error;
    struct yamlx *script = document_load(&format, path, &source, &error);
    json_t *list = yamlx_to_json(yamlx_get(script, "replies"));
    if (!script) {
        if (error.line)
            error_in_file(&error, path);
        fprintf(stderr, "%s\n", error.message);
    }
    yamlx_free(script);
    buf_release(&source);
    return list;
}

/* Reads a command line that has exactly one operand. Returns it, or NULL with the exit code. */
static const char *parse_with_operand(struct command_line line, int argc, char **argv, int *status)
{
    struct arguments operands = {0};
    const char *operand = NULL;
    line.operands = &operands;
    if (options_parse(&line, argc, argv, status)) {
        if (operands.count == 1)
            operand = operands.items[0];
        else
            *status = options_refuse(line.name, "give one %s", line.synopsis);
    }
    free(operands.items);
    return operand;
}

/* The LLM */

static int mock_llm(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock llm"};
    const char *say = NULL, *script = NULL;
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
                SERVER_OPTIONS(settings),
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
    json_t *replies =
        say ? json_pack("[o]", jsonx_string(span_of(say))) : load_replies(script, &llm_reply_shape);
    if (!replies)
        return CLI_EXIT_USAGE;
    settings.replies = replies;
    settings.repeats = settings.repeats || say;
    status = mock_serve(&settings);
    json_decref(replies);
    return status;
}

/* Agents */

struct agent_arguments {
    struct mock_settings settings;
    const char *skill;
    const char *dialect;
};

/* An option's value, and the key of a spec that it stands for. */
struct member {
    const char *key;
    const char *text; /* NULL if the option was not given */
    bool plain;       /* to be typed as YAML would */
};

static struct yamlx *new_scalar(const char *text, bool plain, size_t line)
{
    struct yamlx *node = mem_alloc(sizeof *node);
    *node = (struct yamlx){.text = mem_strdup(text), .size = strlen(text), .plain = plain};
    node->line = (int)line;
    return node;
}

static void refuse_member(const char *command, const struct member *member, const char *reason)
{
    struct buf option = {0};
    for (const char *c = member->key; *c; c++)
        buf_add_char(&option, (char)(*c == '_' ? '-' : *c));
    options_refuse(command, "--%s: %s", buf_text(&option), reason);
    buf_release(&option);
}

/*
 * Checks options by the rules of scenario files, as a map with a member to a line.
 * Returns the spec, or NULL once it has said why.
 */
static json_t *new_spec(const char *command, const struct member *members, size_t count)
{
    struct yamlx *map = mem_alloc(sizeof *map);
    map->kind = YAMLX_MAP;
    for (size_t i = 0; i < count; i++) {
        if (!members[i].text)
            continue;
        struct yamlx *value = new_scalar(members[i].text, members[i].plain, i + 1);
        value->key = new_scalar(members[i].key, false, i + 1);
        yamlx_append(map, value);
    }
    struct error error;
    json_t *spec = shape_check(&agent_shape, map, &error) ? yamlx_to_json(map) : NULL;
    if (!spec)
        refuse_member(command, &members[error.line ? error.line - 1 : 0], error.message);
    yamlx_free(map);
    return spec;
}

/* Takes `spec`, which is NULL after a mistake. */
static int serve_agent(struct mock_settings *settings, json_t *spec)
{
    if (!spec)
        return CLI_EXIT_USAGE;
    settings->spec = spec;
    int status = mock_serve(settings);
    json_decref(spec);
    return status;
}

static json_t *new_echo_spec(const struct agent_arguments *agent)
{
    const struct member members[] = {
        {"kind", "echo"},
        {"skill", agent->skill},
        {"dialect", agent->dialect},
    };
    return new_spec(agent->settings.command, members, COUNT_OF(members));
}

static int mock_echo(int argc, char **argv)
{
    struct agent_arguments agent = {{.command = "assay mock echo", .name = "echo"}};
    const struct command_line line = {
        .name = agent.settings.command,
        .about = "Serves an agent that repeats each message, and prints its URL.",
        .options = (const struct option_spec[]){AGENT_OPTIONS(agent), {0}},
        .examples = "assay mock echo --port 3773\nassay mock echo --dialect 0.3\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    return serve_agent(&agent.settings, new_echo_spec(&agent));
}

static int mock_script(int argc, char **argv)
{
    struct agent_arguments agent = {{.command = "assay mock script", .name = "script"}};
    const struct command_line line = {
        .name = agent.settings.command,
        .synopsis = "FILE",
        .about = "Serves an agent that answers with the file's replies, and prints its URL.",
        .options = (const struct option_spec[]){AGENT_OPTIONS(agent), {0}},
        .examples = "assay mock script replies.yaml --port 3773\n",
    };
    int status;
    const char *path = parse_with_operand(line, argc, argv, &status);
    if (!path)
        return status;
    json_t *replies = load_replies(path, &agent_reply_shape);
    json_t *spec =
        replies ? new_echo_spec(&agent) : NULL; /* it has the keys that all kinds share */
    if (spec)
        json_object_update_new(spec, json_pack("{ss sO}", "kind", "script", "replies", replies));
    json_decref(replies);
    return serve_agent(&agent.settings, spec);
}

static int mock_payment(int argc, char **argv)
{
    struct agent_arguments agent = {{.command = "assay mock payment", .name = "payment"}};
    const char *form = "http-402", *x402 = NULL, *price = NULL, *prompt = NULL, *prompt_in = NULL;
    const char *result = NULL, *after_payment = NULL;
    bool out_of_band = false;
    const struct command_line line = {
        .name = agent.settings.command,
        .about = "Serves an agent that demands payment, and prints its URL. It checks amount,\n"
                 "payee, network, validity and nonce. It does not verify EIP-712 signatures.",
        .options =
            (const struct option_spec[]){
                {"form", "FORM", "http-402 (the default), state or a2a-x402", .text = &form},
                {"x402", "VERSION", "1, 2 or bindu", .text = &x402},
                {"price", "PRICE", "By default '0.01 USDC'", .text = &price},
                {"prompt", "TEXT", "What it asks", .text = &prompt},
                {"prompt-in", "PLACE", "status, history or artifact", .text = &prompt_in},
                {"result", "TEXT", "Its answer once paid", .text = &result},
                {"out-of-band", NULL, "Continuing the task counts as paid", .flag = &out_of_band},
                {"after-payment", "WHAT", "close, reset, hang or quote", .text = &after_payment},
                AGENT_OPTIONS(agent),
                {0},
            },
        .examples = "assay mock payment --form a2a-x402 --price '0.25 USDC'\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    const struct member members[] = {
        {"kind", "payment"},
        {"skill", agent.skill},
        {"dialect", agent.dialect},
        {"form", form},
        {"x402", x402},
        {"price", price},
        {"prompt", prompt},
        {"prompt_in", prompt_in},
        {"result", result},
        {"out_of_band", out_of_band ? "true" : NULL, .plain = true},
        {"after_payment", after_payment},
    };
    return serve_agent(&agent.settings, new_spec(line.name, members, COUNT_OF(members)));
}

static int mock_replay(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock replay", .name = "replay"};
    bool live_id = false, live_origin = false;
    const struct command_line line = {
        .name = settings.command,
        .synopsis = "FIXTURE",
        .about = "Serves a fixture's folder, or a bundled one, byte for byte, and prints its URL.",
        .options =
            (const struct option_spec[]){
                {"live-id", NULL, "Puts each request's JSON-RPC id in its reply", .flag = &live_id},
                {"live-origin", NULL, "Puts this agent's URL in the card", .flag = &live_origin},
                SERVER_OPTIONS(settings),
                {0},
            },
        .examples = "assay mock replay recordings/my-agent --port 3773\n",
    };
    int status;
    const char *fixture = parse_with_operand(line, argc, argv, &status);
    if (!fixture)
        return status;
    struct error error;
    char *bundled = bundle_fixtures();
    char *folder = replay_locate(fixture, NULL, bundled, &error);
    free(bundled);
    if (!folder)
        return options_refuse(line.name, "%s", error.message);
    json_t *spec =
        json_pack("{ss so sb sb}", "kind", "replay", "fixture", jsonx_string(span_of(folder)),
                  "live_id", live_id, "live_origin", live_origin);
    free(folder);
    return serve_agent(&settings, spec);
}

/* Choosing a mock */

static const struct {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *about;
} mocks[] = {
    {"llm", mock_llm, "A Chat Completions endpoint with scripted replies"},
    {"echo", mock_echo, "An agent that repeats each message"},
    {"script", mock_script, "An agent that answers from a file"},
    {"payment", mock_payment, "An agent that demands payment, and checks it"},
    {"replay", mock_replay, "An agent that serves a recording"},
};

static void print_help(void)
{
    printf("Usage: assay mock KIND [OPTION...]\n\n"
           "Serves one mock on 127.0.0.1 until it is interrupted.\n\nKinds:\n");
    for (size_t i = 0; i < COUNT_OF(mocks); i++)
        printf("  %-9s%s\n", mocks[i].name, mocks[i].about);
    printf("\n`assay mock KIND --help` lists a kind's options.\n");
}

int cli_mock(int argc, char **argv)
{
    struct spelling spelling = {.typed = argc > 1 ? argv[1] : ""};
    struct span typed = span_of(spelling.typed);
    if (span_is(typed, "--help") || span_is(typed, "-h")) {
        print_help();
        return CLI_EXIT_OK;
    }
    for (size_t i = 0; i < COUNT_OF(mocks); i++) {
        if (span_is(typed, mocks[i].name))
            return mocks[i].main(argc - 1, argv + 1);
        spelling_consider(&spelling, mocks[i].name);
    }
    if (typed.size && spelling.best)
        return options_refuse("assay mock", "unknown kind \"%s\"; did you mean \"%s\"?",
                              spelling.typed, spelling.best);
    return options_refuse("assay mock", "name a kind first: llm, echo, script, payment or replay");
}
