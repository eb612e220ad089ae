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
    {"name", "NAME", "The name on its card", .text = &(agent).settings.name}, \
    {"skill", "ID", "The id of its skill; say by default", .text = &(agent).skill}, \
    {"dialect", "bindu|0.3|1.0", "What it speaks; bindu by default", .text = &(agent).dialect}, \
    {"tenant", "NAME", "In 1.0, the tenant that requests must name", .text = &(agent).tenant}, \
    {"fault", "NAME", "Breaks one rule; `assay mock echo --fault list` names them", \
     .text = &(agent).fault}, \
    {"card", "false|hang|flaky", "What goes wrong with its card", .text = &(agent).card}, \
    {"signs", "true|tampered|partly|other-key", "Signs its artifacts, well or badly", \
     .text = &(agent).signs}, \
    {"did-document", "false|hang|other-id", "What goes wrong with its DID document", \
     .text = &(agent).did_document}, \
    {"demands-token", "TOKEN", "Refuses calls without this bearer token; true takes any", \
     .text = &(agent).demands_token}, \
    {"demands-signature", NULL, "Refuses calls that are not signed with --caller-key", \
     .flag = &(agent).demands_signature}, \
    {"caller-key", "KEY", "An Ed25519 public key, in base58", .text = &(agent).caller_key}, \
    {"binding", "jsonrpc|rest|grpc|all", "What it serves; the first two by default", .text = &(agent).binding}, \
    {"grpc-port", "N", "In 1.0, serves gRPC too, on this port", \
     .integer = &(agent).settings.grpc_port, .max = 65535}, \
    {"no-streaming", NULL, "Does not stream", .flag = &(agent).no_streaming}, \
    {"no-push", NULL, "Sends no push notifications", .flag = &(agent).no_push}, \
    {"no-extended-card", NULL, "Has no extended card", .flag = &(agent).no_extended_card}, \
    {"signs-card", NULL, "Signs its card", .flag = &(agent).signs_card}, \
    {"strict-modes", NULL, "Takes only plain text and JSON", .flag = &(agent).strict_modes}, \
    {"other-token", "TOKEN", "Admits a second caller, with tasks of its own", \
     .text = &(agent).other_token}, \
    {"requires-extension", "URI", "Refuses calls that do not ask for it", \
     .text = &(agent).extension}, \
    MOCK_SERVER_OPTIONS((agent).settings)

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
    {"streaming", (agent).no_streaming ? "false" : NULL, .plain = true}, \
    {"push", (agent).no_push ? "false" : NULL, .plain = true}, \
    {"extended_card", (agent).no_extended_card ? "false" : NULL, .plain = true}, \
    {"signs_card", (agent).signs_card ? "true" : NULL, .plain = true}, \
    {"strict_modes", (agent).strict_modes ? "true" : NULL, .plain = true}, \
    {"other_token", (agent).other_token}, \
    {"requires_extension", (agent).extension}
/* clang-format on */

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
        .about = "Serves an agent that repeats each message, and prints its URL. In 1.0 and 0.3\n"
                 "it is a full reference agent, with every operation on each binding.",
        .options =
            (const struct option_spec[]){
                {"work-ms", "N", "How long the long task works; 2000 by default", .text = &work_ms},
                {"tck", NULL, "Does what the official TCK and ACTS ask for by name", .flag = &tck},
                AGENT_OPTIONS(agent),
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
        .about = "Serves an agent that answers with the file's replies, and prints its URL.",
        .options = (const struct option_spec[]){AGENT_OPTIONS(agent), {0}},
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
        .about = "Serves an agent that demands payment, and prints its URL. It checks amount,\n"
                 "payee, network, validity, nonce and EIP-712 signature.",
        .options =
            (const struct option_spec[]){
                {"form", "http-402|route|state|a2a-x402|a2a-x402-executor|a2a-x402-embedded",
                 "How it asks to be paid (default: http-402)", .text = &form},
                {"x402", "1|2|bindu", "The version of x402", .text = &x402},
                {"price", "PRICE", "By default '0.01 USDC'", .text = &price},
                {"prompt", "TEXT", "What it asks", .text = &prompt},
                {"prompt-in", "status|history|artifact", "Where the task holds the prompt",
                 .text = &prompt_in},
                {"result", "TEXT", "Its answer once paid", .text = &result},
                {"out-of-band", NULL, "Continuing the task counts as paid", .flag = &out_of_band},
                {"settlement", "MISHAP", "pending, reverted, lost, timeout or unfunded",
                 .text = &settlement},
                {"after-payment", "close|reset|hang|quote", "What it does in place of answering",
                 .text = &after_payment},
                AGENT_OPTIONS(agent),
                {0},
            },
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
        .about = "Serves a fixture's folder, or a bundled one, and prints its URL.",
        .options =
            (const struct option_spec[]){
                {"live-id", NULL, "Puts each request's JSON-RPC id in its reply", .flag = &live_id},
                {"live-origin", NULL,
                 "Puts this agent's address in place of the recorded one (default)",
                 .flag = &live_origin},
                {"no-live-origin", NULL,
                 "Serves the recorded address, which leads to the live agent",
                 .flag = &recorded_origin},
                MOCK_SERVER_OPTIONS(settings),
                {0},
            },
        .examples = "assay mock replay recordings/my-agent --port 3773\n",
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
