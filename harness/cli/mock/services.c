/* `assay mock` for the kinds of service. */
#include "harness/cli/mock/kinds.h"

#include "harness/cli/mock/serve.h"
#include "harness/cli/mock/spec.h"
#include "mocks/services/mcp/spec.h"
#include "mocks/services/service.h"

/* clang-format off */
#define FAULTS_OPTION(faults) \
    {"faults", "OP=FAULT,...", \
     "Make an operation fail. A FAULT is an HTTP status, close, reset, hang, garbage or ok. " \
     "Requests get the faults in turn, and the last one repeats", \
     .list = &(faults)}
/* clang-format on */

static int serve(const struct mock_settings *settings, const struct mock_member *members,
                 size_t count)
{
    return mock_serve_service(settings,
                              mock_spec_new(settings->command, &service_shape, members, count));
}

int cli_mock_hydra(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock hydra", .name = "hydra"};
    struct arguments registered = {0}, faults = {0};
    const char *expires_in = NULL;
    const struct command_line line = {
        .name = settings.command,
        .about = "Serves the admin and public APIs of an OAuth 2 server like Ory Hydra, and prints "
                 "their URL. The operations for --faults are health, lookup, register, update, "
                 "token and introspect.",
        .options =
            (const struct option_spec[]){
                {"registered", "ID=SECRET", "Start with this client registered",
                 .list = &registered},
                {"expires-in", "SECONDS", "How long a token is valid", .text = &expires_in,
                 .by_default = "3600"},
                FAULTS_OPTION(faults),
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .notes = mock_notes,
        .examples = "assay mock hydra --port 4444 --registered me=sesame --faults token=503,ok\n",
    };
    int status;
    if (options_parse(&line, argc, argv, &status)) {
        const struct mock_member members[] = {
            {"kind", "hydra"},
            {"registered", .pairs = &registered},
            {"expires_in", expires_in, .plain = true},
            {"faults", .pairs = &faults, .plain = true},
        };
        status = serve(&settings, members, COUNT_OF(members));
    }
    free(registered.items);
    free(faults.items);
    return status;
}

int cli_mock_facilitator(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock facilitator", .name = "facilitator"};
    struct arguments networks = {0}, schemes = {0}, faults = {0};
    const struct command_line line = {
        .name = settings.command,
        .about =
            "Serves an x402 facilitator, and prints its URL. It verifies EIP-712 signatures and "
            "moves no money. The operations for --faults are supported, verify and settle. verify "
            "and settle also take the fault unfunded, and settle takes pending and reverted.",
        .options =
            (const struct option_spec[]){
                {"network", "NAME", "Support this network", .list = &networks,
                 .by_default = "base-sepolia and eip155:84532"},
                {"scheme", "NAME", "Support this payment scheme", .list = &schemes,
                 .by_default = "exact"},
                FAULTS_OPTION(faults),
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .notes = mock_notes,
        .examples = "assay mock facilitator --port 4020 --faults settle=hang\n",
    };
    int status;
    if (options_parse(&line, argc, argv, &status)) {
        const struct mock_member members[] = {
            {"kind", "facilitator"},
            {"networks", .items = &networks},
            {"schemes", .items = &schemes},
            {"faults", .pairs = &faults, .plain = true},
        };
        status = serve(&settings, members, COUNT_OF(members));
    }
    free(networks.items);
    free(schemes.items);
    free(faults.items);
    return status;
}

int cli_mock_sink(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock sink", .name = "sink"};
    const char *http_status = NULL;
    bool hang = false;
    const struct command_line line = {
        .name = settings.command,
        .about = "Serves a URL that accepts any request, and prints it. Use --journal to see what "
                 "arrives.",
        .options =
            (const struct option_spec[]){
                {"status", "N", "The HTTP status of every reply, from 200 to 599",
                 .text = &http_status, .by_default = "200"},
                {"hang", NULL, "Never answer. Not with --status", .flag = &hang},
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .notes = mock_notes,
        .examples = "assay mock sink --journal events.jsonl\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    const struct mock_member members[] = {
        {"kind", "sink"},
        {"status", http_status, .plain = true},
        {"hang", hang ? "true" : NULL, .plain = true},
    };
    return serve(&settings, members, COUNT_OF(members));
}

/* Takes `spec`, which may be NULL, and returns it with the file's keys; or NULL. */
static json_t *add_mcp_file(json_t *spec, const char *path)
{
    if (!spec || !path)
        return spec;
    json_t *content = mock_spec_load(path, &mcp_file_shape);
    if (content)
        json_object_update(content, spec);
    json_decref(spec);
    return content;
}

/* The two kinds of MCP server have the same options. `help` gives its name, text and examples. */
static int serve_mcp(const char *kind, const struct command_line *help, int argc, char **argv)
{
    struct mock_settings settings = {.command = help->name, .name = kind};
    struct arguments faults = {0};
    const char *file = NULL, *reply = NULL, *line_ends = NULL, *session = NULL, *protocol = NULL;
    const char *token = NULL;
    const struct command_line line = {
        .name = settings.command,
        .about = help->about,
        .options =
            (const struct option_spec[]){
                {"file", "FILE",
                 "A YAML file with the tools, their results and the resources to serve",
                 .text = &file},
                {"reply", "json|sse|sse-open",
                 "Answer with JSON, an event stream, or a stream that never ends", .text = &reply,
                 .by_default = "json"},
                {"line-ends", "lf|crlf|cr", "The line ending in event streams", .text = &line_ends,
                 .by_default = "lf"},
                {"session", "true|false", "Whether to keep sessions", .text = &session,
                 .by_default = "true"},
                {"protocol", "VERSION", "Speak only this revision of MCP, such as 2025-06-18",
                 .text = &protocol},
                {"demands-token", "TOKEN", "Refuse requests without this bearer token",
                 .text = &token},
                FAULTS_OPTION(faults),
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .notes = mock_notes,
        .examples = help->examples,
    };
    int status;
    if (options_parse(&line, argc, argv, &status)) {
        const struct mock_member members[] = {
            {"kind", kind},
            {"reply", reply},
            {"line_ends", line_ends},
            {"session", session, .plain = true},
            {"protocol", protocol},
            {"demands_token", token},
            {"faults", .pairs = &faults, .plain = true},
        };
        json_t *spec = mock_spec_new(line.name, &service_shape, members, COUNT_OF(members));
        status = mock_serve_service(&settings, add_mcp_file(spec, file));
    }
    free(faults.items);
    return status;
}

int cli_mock_mcp(int argc, char **argv)
{
    static const struct command_line help = {
        .name = "assay mock mcp",
        .about =
            "Serves tools over MCP's Streamable HTTP, and prints the URL. The operations for "
            "--faults are initialize, initialized, discover, list, call, read and end. They also "
            "take the faults error, wrong-shape, wrong-id, oversize, redirect and lost-session.",
        .examples = "assay mock mcp --file tools.yaml --faults call=503,ok\n",
    };
    return serve_mcp("mcp", &help, argc, argv);
}

int cli_mock_catalog(int argc, char **argv)
{
    static const struct command_line help = {
        .name = "assay mock catalog",
        .about = "Serves a gateway's live catalog of skills and automations over MCP, and prints "
                 "the URL. The operations for --faults are initialize, initialized, skills, "
                 "automations, read and end. They also take the faults error, wrong-shape, "
                 "wrong-id, oversize, redirect and lost-session.",
        .examples = "assay mock catalog --file catalog.yaml --reply sse --faults skills=503,ok\n",
    };
    return serve_mcp("catalog", &help, argc, argv);
}
