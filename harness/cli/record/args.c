#include "harness/cli/record/args.h"

#include "harness/cli/selection.h"
#include "harness/profile/profile.h"
#include "harness/record/messages.h"
#include "harness/record/peers.h"
#include "harness/snapshot/workdir.h"

void record_args_release(struct record_args *args)
{
    target_file_free(args->file);
    json_decref(args->live_peers);
    json_decref(args->setup);
    free(args->urls.items);
    free(args->secret_names.items);
    free(args->kept_headers.items);
    free(args->peers.items);
    free(args->messages.items);
}

static bool check_agent(const struct record_args *args, struct error *error)
{
    if (args->gateway_command || args->workdir)
        return error_set(error, "to record a gateway, give --llm: its LLM's base URL");
    if (args->target_path || args->peers.count || args->messages.count ||
        (!args->urls.count && target_file_find(NULL)))
        return error_set(error, "to record the target of " SCENARIO_TARGET_FILE
                                ", give --llm: its LLM's base URL");
    if (args->urls.count != 1)
        return error_set(error, "give --llm URL to record a run of your program or gateway, or one "
                                "URL to record that agent");
    return proxy_check_url(args->urls.items[0], error) &&
           (args->folder || error_set(error, "give --out, the folder for the fixture"));
}

static bool read_peers(struct record_args *args, struct error *error)
{
    args->live_peers = json_object();
    for (size_t i = 0; i < args->peers.count; i++) {
        struct span url = span_of(args->peers.items[i]), name;
        if (!args->file)
            return error_set(error, "--peer names a mock in " SCENARIO_TARGET_FILE
                                    ", but no such file is in use. `assay init` writes one");
        if (!span_contains(url, "=") || !span_split(&url, '=', &name))
            return error_set(error, "--peer takes NAME=URL");
        if (json_object_getn(args->live_peers, name.data, name.size))
            return error_set(error, "--peer gives %.*s twice", SPAN_ARGS(name));
        json_object_setn_new_nocheck(args->live_peers, name.data, name.size, jsonx_string(url));
    }
    return !args->file || peers_check(args->file, args->live_peers, error);
}

static bool check_program(struct record_args *args, struct error *error)
{
    if (args->workdir || args->port)
        return error_set(error, "--%s is for a gateway, and %s does not have `front: plan`",
                         args->workdir ? "workdir" : "port", args->file->path);
    for (size_t i = 0; i < args->messages.count; i++)
        if (!messages_check(span_of(args->messages.items[i]), error))
            return error_prefix(error, "--send");
    args->setup = json_object();
    return true;
}

static bool check_gateway(struct record_args *args, struct error *error)
{
    if (args->messages.count && !args->file)
        return error_set(error, "--send is for the program in " SCENARIO_TARGET_FILE
                                ", but no such file is in use. `assay init` writes one");
    if (args->messages.count)
        return error_set(error, "--send is not for a gateway. Leave it out, and post your plans to "
                                "the address that the recorder prints");
    if (!args->workdir)
        args->workdir = args->file ? args->file->folder : ".";
    args->setup = workdir_read(args->workdir, error);
    return args->setup != NULL;
}

static bool check_target(struct record_args *args, struct error *error)
{
    if (args->urls.count)
        return error_set(error, "give an agent's URL or --llm, not both");
    if (args->target_path && args->gateway_command)
        return error_set(error, "give --target or --gateway-cmd, not both");
    if (!proxy_check_url(args->llm_url, error))
        return error_prefix(error, "--llm");
    if (!args->folder)
        return error_set(error, "give --out, the folder for the scenario");
    const char *path = args->gateway_command ? NULL : selection_find_target(args->target_path);
    if ((path && !(args->file = target_file_load(path, error))) || !read_peers(args, error))
        return false;
    return args->file && args->file->front->account ? check_program(args, error)
                                                    : check_gateway(args, error);
}

bool record_args_read(struct record_args *args, int argc, char **argv, int *status)
{
    *args = (struct record_args){.timeout_scale = 1, .listen_s = PROFILE_DEFAULT_LATE_MS / 1000.0};
    const struct command_line line = {
        .name = RECORD_COMMAND,
        .synopsis = "[URL]",
        .about =
            "Records real traffic, with credentials and payments removed. With --llm, it records a "
            "run: it starts the program in assay.yaml or a gateway, records its traffic with its "
            "client, LLM, agents and MCP servers, and writes a scenario that `assay run` replays "
            "offline. With URL instead, it records one agent: it acts as a proxy for that agent "
            "until Ctrl-C, and writes a fixture that `assay mock replay` serves.",
        .options =
            (const struct option_spec[]){
                {"out", "FOLDER",
                 "Write the recording to this folder, which must be new or empty. Required",
                 .text = &args->folder},
                {"replace", NULL,
                 "Replace the recording in that folder, and any edits to it, when this one ends",
                 .flag = &args->replaces},
                {"llm", "URL",
                 "Record a run. URL is the real LLM's base URL, as its SDK takes it. For a gateway "
                 "it must serve Chat Completions, and gets the key in OPENROUTER_API_KEY",
                 .text = &args->llm_url},
                {"target", "FILE", "With --llm: read this file instead of ./assay.yaml",
                 .text = &args->target_path},
                {"send", "TEXT",
                 "With --llm: a message of up to 1 MiB to send to your program. Not for a gateway",
                 .list = &args->messages, .by_default = "each line of standard input"},
                {"peer", "NAME=URL",
                 "With --llm: use the real agent or service at URL instead of the mock that "
                 "assay.yaml calls NAME",
                 .list = &args->peers},
                {"gateway-cmd", "CMD",
                 "With --llm: start a gateway with this shell command, and ignore assay.yaml. Use "
                 "absolute paths. Not with --target",
                 .text = &args->gateway_command},
                {"workdir", "FOLDER", "For a gateway: the folder with its recipes and settings",
                 .text = &args->workdir,
                 .by_default = "the folder of assay.yaml, or the current one"},
                {"timeout-scale", "X", "Multiply the timeout for your program's start by X",
                 .real = &args->timeout_scale, .min = 0.01, .max = 1000, .by_default = "1"},
                {"listen", "SECONDS",
                 "With --llm: before ending, wait until your program has been silent this long",
                 .real = &args->listen_s, .max = PROFILE_DEFAULT_LATE_MS / 1000.0,
                 .by_default = "3"},
                {"no-replay", NULL,
                 "With --llm: do not run your program again to check that the recording passes",
                 .flag = &args->skips_replay},
                {"port", "N",
                 "For an agent or a gateway: the port on 127.0.0.1 that your client calls",
                 .integer = &args->port, .max = 65535, .by_default = "a free port"},
                {"redact", "NAME", "Also treat this header, parameter or JSON field as a secret",
                 .list = &args->secret_names},
                {"keep-header", "NAME", "Keep this header's value, which is not a secret",
                 .list = &args->kept_headers},
                {"no-live-origin", NULL,
                 "Leave the agent's own address in its replies, as a signed card needs. A client "
                 "that follows the card then bypasses the recorder",
                 .flag = &args->keeps_addresses},
                {"note", "TEXT",
                 "A one-line description, for the fixture's manifest and the scenario's name",
                 .text = &args->note},
                {0},
            },
        .notes =
            (const struct note[]){
                {.about = "With --llm and no assay.yaml or --gateway-cmd, the reference gateway is "
                          "recorded. A gateway takes its token from GATEWAY_API_KEY; without one, "
                          "a token is made up and printed."},
                {"Exit status", "0", "The recording was written"},
                {NULL, "1",
                 "The recording is incomplete, fails its own replay, or could not be written to "
                 "--out. The message says which"},
                {NULL, "2", "Bad usage, --out is not empty, or there was nothing to record"},
                {NULL, "3",
                 "The program did not start, the port is in use, or no request got a reply"},
                {NULL, "128+N", "Signal N stopped the replay. The recording is kept"},
                {"Manual", NULL,
                 "docs/guides/reproduce-a-regression.md and docs/reference/recordings.md"},
                {0},
            },
        .examples =
            "assay record --llm http://127.0.0.1:8081/v1 --out regressions/hi --send Hi\n"
            "assay record --llm http://127.0.0.1:8081/v1 --out regressions/ferry --port 3774\n"
            "assay record http://127.0.0.1:3773 --out fixtures/my-agent --port 8080\n",
        .operands = &args->urls,
    };
    struct error error;
    if (!options_parse(&line, argc, argv, status))
        return false;
    if (args->llm_url ? check_target(args, &error) : check_agent(args, &error))
        return true;
    *status = options_refuse(RECORD_COMMAND, "%s", error.message);
    return false;
}
