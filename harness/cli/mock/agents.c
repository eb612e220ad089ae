/* `assay mock` for the kinds of agent. */
#include "harness/cli/mock/kinds.h"

#include <stdio.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/cli/mock/serve.h"
#include "harness/cli/mock/spec.h"
#include "mocks/agent/faults/fault.h"
#include "mocks/agent/spec.h"
#include "mocks/fixture/replay.h"

/* What the kinds that make their own replies have in common. */
struct agent_arguments {
    struct mock_settings settings;
    const char *skill, *dialect, *tenant, *card, *fault;
    const char *signs, *did_document, *demands_token, *caller_key;
    const char *binding, *other_token, *extension;
    bool demands_signature, no_streaming, no_push, no_extended_card, signs_card, strict_modes;
};

/* clang-format off */
#define AGENT_OPTIONS(agent) \
    {"name", "NAME", "The name on the agent card", .text = &(agent).settings.name, \
     .by_default = "the kind of mock"}, \
    {"skill", "ID", "The id of the agent's skill", .text = &(agent).skill, .by_default = "say"}, \
    {"dialect", "bindu|0.3|1.0", "The version of A2A to speak. Official clients need 1.0 or 0.3", \
     .text = &(agent).dialect, .by_default = "bindu, or 1.0 with --fault"}, \
    {"tenant", "NAME", "With --dialect 1.0: the tenant that every request must name", \
     .text = &(agent).tenant}, \
    {"fault", "NAME", "Break one rule of A2A. `assay mock echo --fault list` has the names", \
     .text = &(agent).fault}, \
    {"card", "false|hang|flaky", "Serve no card, never answer for it, or fail the first time", \
     .text = &(agent).card}, \
    {"signs", "true|tampered|partly|other-key", \
     "Sign artifacts: correctly, over other text, only in part, or with the wrong key", \
     .text = &(agent).signs}, \
    {"did-document", "false|hang|other-id", \
     "Serve no DID document, never answer for it, or give it the wrong id", \
     .text = &(agent).did_document}, \
    {"demands-token", "TOKEN", "Refuse calls without this bearer token. `true` accepts any token", \
     .text = &(agent).demands_token}, \
    {"demands-signature", NULL, "Refuse calls that are not signed with --caller-key", \
     .flag = &(agent).demands_signature}, \
    {"caller-key", "KEY", "With --demands-signature: the caller's Ed25519 public key, in base58", \
     .text = &(agent).caller_key}, \
    {"binding", "jsonrpc|rest|grpc|all", "The bindings to serve. gRPC needs --dialect 1.0", \
     .text = &(agent).binding, .by_default = "jsonrpc and rest"}, \
    {"grpc-port", "N", "With --dialect 1.0: serve gRPC too, on this port", \
     .integer = &(agent).settings.grpc_port, .max = 65535}, \
    {"no-streaming", NULL, "Declare no streaming, and refuse it", .flag = &(agent).no_streaming}, \
    {"no-push", NULL, "Declare no push notifications, and refuse them", .flag = &(agent).no_push}, \
    {"no-extended-card", NULL, "Offer no extended card, even with --demands-token", \
     .flag = &(agent).no_extended_card}, \
    {"signs-card", NULL, "Sign the card. The key is at URL/.well-known/jwks.json", \
     .flag = &(agent).signs_card}, \
    {"strict-modes", NULL, "Refuse parts that are not plain text or JSON", \
     .flag = &(agent).strict_modes}, \
    {"other-token", "TOKEN", \
     "With --demands-token: a second caller's token. Neither sees the other's tasks", \
     .text = &(agent).other_token}, \
    {"requires-extension", "URI", "Refuse calls that do not ask for this extension", \
     .text = &(agent).extension}, \
    MOCK_SERVER_OPTIONS((agent).settings)

#define AGENT_NOTES \
    {.about = "The options from --binding to --requires-extension need --dialect 1.0 or 0.3."}, \
    MOCK_NOTES

/* A token such as 1234 stays text. */
#define AGENT_MEMBERS(agent) \
    {"skill", (agent).skill}, \
    {"dialect", (agent).dialect}, \
    {"fault", (agent).fault}, \
    {"tenant", (agent).tenant}, \
    {"card", (agent).card, .plain = true}, \
    {"signs", (agent).signs, .plain = true}, \
    {"did_document", (agent).did_document, .plain = true}, \
    {"demands_token", (agent).demands_token, \
     .plain = span_is(span_of((agent).demands_token), "true")}, \
    {"demands_signature", (agent).demands_signature ? "true" : NULL, .plain = true}, \
    {"caller_key", (agent).caller_key}, \
    {"binding", (agent).binding}, \
    {"streaming", (agent).no_streaming ? "false" : NULL, .plain = true, \
     .option = "no-streaming"}, \
    {"push", (agent).no_push ? "false" : NULL, .plain = true, .option = "no-push"}, \
    {"extended_card", (agent).no_extended_card ? "false" : NULL, .plain = true, \
     .option = "no-extended-card"}, \
    {"signs_card", (agent).signs_card ? "true" : NULL, .plain = true}, \
    {"strict_modes", (agent).strict_modes ? "true" : NULL, .plain = true}, \
    {"other_token", (agent).other_token}, \
    {"requires_extension", (agent).extension}
/* clang-format on */

static const struct note agent_notes[] = {AGENT_NOTES, {0}};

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

static json_t *new_echo_spec(const struct agent_arguments *agent)
{
    const struct mock_member members[] = {{"kind", "echo"}, AGENT_MEMBERS(*agent)};
    return mock_spec_new(agent->settings.command, &agent_shape, members, COUNT_OF(members));
}

static int print_faults(void)
{
    const struct fault *fault;
    for (size_t i = 0; (fault = fault_at(i)); i++)
        printf("%-32s %s\n", fault->name, fault->about);
    return CLI_EXIT_OK;
}

int cli_mock_echo(int argc, char **argv)
{
    struct agent_arguments agent = {{.command = "assay mock echo", .name = "echo"}};
    const char *work_ms = NULL;
    bool tck = false;
    const struct command_line line = {
        .name = agent.settings.command,
        .about =
            "Serves an A2A agent that repeats each message, and prints its URL. With --dialect 1.0 "
            "or 0.3 it implements every operation, so you can test a client against it.",
        .options =
            (const struct option_spec[]){
                {"work-ms", "N", "How many milliseconds `assay:long` works for", .text = &work_ms,
                 .by_default = "2000"},
                {"tck", NULL,
                 "With --dialect 1.0 or 0.3: act on the special messages of the official test "
                 "suites, TCK and ACTS",
                 .flag = &tck},
                AGENT_OPTIONS(agent),
                {0},
            },
        .notes =
            (const struct note[]){
                {"Special messages", "assay:long", "Works for --work-ms"},
                {NULL, "assay:input", "Asks for input"},
                {NULL, "assay:auth", "Asks for authorization"},
                {NULL, "assay:fail", "Fails the task"},
                {NULL, "assay:reject", "Rejects the task"},
                {NULL, "assay:message", "Answers with a message and no task"},
                {NULL, "assay:parts", "Answers with text, data and files"},
                AGENT_NOTES,
                {0},
            },
        .examples = "assay mock echo --port 3773\nassay mock echo --dialect 1.0\n"
                    "assay mock echo --signs true --demands-token sesame\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    if (span_is(span_of(agent.fault), "list"))
        return print_faults();
    const struct mock_member members[] = {
        {"kind", "echo"},
        AGENT_MEMBERS(agent),
        {"work_ms", work_ms, .plain = true},
        {"tck", tck ? "true" : NULL, .plain = true},
    };
    return mock_serve_agent(&agent.settings,
                            mock_spec_new(line.name, &agent_shape, members, COUNT_OF(members)));
}

int cli_mock_script(int argc, char **argv)
{
    struct agent_arguments agent = {{.command = "assay mock script", .name = "script"}};
    const struct command_line line = {
        .name = agent.settings.command,
        .synopsis = "FILE",
        .about = "Serves an A2A agent that answers with the `replies` in a YAML file, and prints "
                 "its URL. Each message or poll gets the next reply, and the last one repeats.",
        .options = (const struct option_spec[]){AGENT_OPTIONS(agent), {0}},
        .notes = agent_notes,
        .examples = "assay mock script replies.yaml --port 3773\n",
    };
    int status;
    const char *path = parse_with_operand(line, argc, argv, &status);
    if (!path)
        return status;
    json_t *replies = mock_spec_load_replies(path, &agent_reply_shape);
    json_t *spec =
        replies ? new_echo_spec(&agent) : NULL; /* it has the keys that all kinds share */
    if (spec)
        json_object_update_new(spec, json_pack("{ss sO}", "kind", "script", "replies", replies));
    json_decref(replies);
    return mock_serve_agent(&agent.settings, spec);
}

int cli_mock_payment(int argc, char **argv)
{
    struct agent_arguments agent = {{.command = "assay mock payment", .name = "payment"}};
    const char *form = "http-402", *x402 = NULL, *price = NULL, *prompt = NULL, *prompt_in = NULL;
    const char *result = NULL, *settlement = NULL, *after_payment = NULL;
    bool out_of_band = false;
    const struct command_line line = {
        .name = agent.settings.command,
        .about = "Serves an A2A agent that demands an x402 payment, and prints its URL. It "
                 "validates the amount, payee, network, validity period, nonce and EIP-712 "
                 "signature. No money moves.",
        .options =
            (const struct option_spec[]){
                {"form", "http-402|route|state|a2a-x402|a2a-x402-executor|a2a-x402-embedded",
                 "How the agent asks for payment", .text = &form, .by_default = "http-402"},
                {"x402", "1|2|bindu", "The version of x402", .text = &x402,
                 .by_default = "2 for route, and for http-402 in A2A 1.0 and 0.3; bindu for any "
                               "other http-402; otherwise 1"},
                {"price", "PRICE", "The price", .text = &price, .by_default = "'0.01 USDC'"},
                {"prompt", "TEXT", "The text that asks for payment", .text = &prompt,
                 .by_default = "a sentence with the price and a link"},
                {"prompt-in", "status|history|artifact", "Where in the task that text goes",
                 .text = &prompt_in, .by_default = "status"},
                {"result", "TEXT", "The agent's answer once it is paid", .text = &result},
                {"out-of-band", NULL,
                 "Treat a task that is continued with no payment as paid at the link",
                 .flag = &out_of_band},
                {"settlement", "pending|reverted|lost|timeout|unfunded",
                 "Make the settlement of a valid payment fail in this way", .text = &settlement},
                {"after-payment", "close|reset|hang|quote",
                 "After a valid payment: close or reset the connection, never answer, or quote the "
                 "payment in the answer",
                 .text = &after_payment},
                AGENT_OPTIONS(agent),
                {0},
            },
        .notes = agent_notes,
        .examples = "assay mock payment --form a2a-x402 --price '0.25 USDC'\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    /* The form's own default is Bindu's, which no standard client can pay. */
    if (!x402 && !agent.fault && span_is(span_of(form), "http-402") && agent.dialect &&
        !span_is(span_of(agent.dialect), "bindu"))
        x402 = "2";
    const struct mock_member members[] = {
        {"kind", "payment"},
        AGENT_MEMBERS(agent),
        {"form", form},
        {"x402", x402},
        {"price", price},
        {"prompt", prompt},
        {"prompt_in", prompt_in},
        {"result", result},
        {"out_of_band", out_of_band ? "true" : NULL, .plain = true},
        {"settlement", settlement},
        {"after_payment", after_payment},
    };
    return mock_serve_agent(&agent.settings,
                            mock_spec_new(line.name, &agent_shape, members, COUNT_OF(members)));
}

int cli_mock_replay(int argc, char **argv)
{
    struct mock_settings settings = {.command = "assay mock replay", .name = "replay"};
    bool live_id = false, live_origin = false, recorded_origin = false;
    const struct command_line line = {
        .name = settings.command,
        .synopsis = "FIXTURE",
        .about =
            "Serves an agent that replays a fixture, and prints its URL. FIXTURE is a folder that "
            "`assay record` wrote, or the name of a bundled fixture such as sdk-python-1.0.",
        .options =
            (const struct option_spec[]){
                {"live-id", NULL,
                 "Put each request's JSON-RPC id in its reply, for a client that checks it",
                 .flag = &live_id},
                {"live-origin", NULL,
                 "Replace the recorded agent's address with this mock's in replies. This is the "
                 "default",
                 .flag = &live_origin},
                {"no-live-origin", NULL,
                 "Keep the recorded address. A client that follows the card then reaches the real "
                 "agent",
                 .flag = &recorded_origin},
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .notes = mock_notes,
        .examples = "assay mock replay fixtures/my-agent --port 3773\n",
    };
    int status;
    const char *fixture = parse_with_operand(line, argc, argv, &status);
    if (!fixture)
        return status;
    if (live_origin && recorded_origin)
        return options_refuse(line.name, "give --live-origin or --no-live-origin, not both");
    struct error error;
    char *bundled = bundle_fixtures();
    char *folder = replay_locate(fixture, NULL, bundled, &error);
    free(bundled);
    if (!folder)
        return options_refuse(line.name, "%s", error.message);
    json_t *spec =
        json_pack("{ss so sb sb}", "kind", "replay", "fixture", jsonx_string(span_of(folder)),
                  "live_id", live_id, "live_origin", !recorded_origin);
    free(folder);
    return mock_serve_agent(&settings, spec);
}
