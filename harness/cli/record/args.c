#include "harness/cli/record/args.h"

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
        return error_set(error, "give one URL: the agent's endpoint");
    return proxy_check_url(args->urls.items[0], error) &&
           (args->folder || error_set(error, "give --out, the folder for the fixture"));
}

static bool read_peers(struct record_args *args, struct error *error)
{
    args->live_peers = json_object();
    for (size_t i = 0; i < args->peers.count; i++) {
        struct span url = span_of(args->peers.items[i]), name;
        if (!args->file)
            return error_set(error,
                             "--peer names a mock of " SCENARIO_TARGET_FILE ", and none is read");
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
        return error_set(error, "--%s is for a gateway, and the front of %s is not plan",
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
        return error_set(error,
                         "--send is for the target of " SCENARIO_TARGET_FILE ", and none is read");
    if (args->messages.count)
        return error_set(error, "--send is for the fronts a2a, http and command; a gateway is sent "
                                "plans at the address that the recorder prints");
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
    const char *path = args->gateway_command ? NULL : target_file_find(args->target_path);
    if ((path && !(args->file = target_file_load(path, error))) || !read_peers(args, error))
        return false;
    return args->file && args->file->front->account ? check_program(args, error)
                                                    : check_gateway(args, error);
}

bool record_args_read(struct record_args *args, int argc, char **argv, int *status)
{
    *args = (struct record_args){.timeout_scale = 1};
    const struct command_line line = {
        .name = RECORD_COMMAND,
        .synopsis = "[URL]",
        .about =
            "Passes traffic to the agent at URL until Ctrl-C, and then writes it as a fixture,\n"
            "with credentials and payments removed. With --llm in place of URL, starts the target\n"
            "of assay.yaml or a gateway, records its client, LLM, agents and MCP servers, and\n"
            "writes a scenario for `assay run`.",
        .options =
            (const struct option_spec[]){
                {"out", "FOLDER", "Where the recording goes", .text = &args->folder},
                {"replace", NULL, "Replace an earlier recording that is there",
                 .flag = &args->replaces},
                {"llm", "URL", "Record a target, whose LLM has this base URL",
                 .text = &args->llm_url},
                {"target", "FILE", "Read it from this file (default: assay.yaml, if it is there)",
                 .text = &args->target_path},
                {"send", "TEXT",
                 "A message for it; may be repeated (default: each line of the input)",
                 .list = &args->messages},
                {"peer", "NAME=URL",
                 "The live agent or service behind that name in the file; may be repeated",
                 .list = &args->peers},
                {"gateway-cmd", "CMD",
                 "With no such file: what starts a gateway (default: the reference one)",
                 .text = &args->gateway_command},
                {"workdir", "FOLDER", "Where a gateway's recipes and settings are (default: here)",
                 .text = &args->workdir},
                {"timeout-scale", "X", "Multiply the time that the target has to start",
                 .real = &args->timeout_scale, .min = 0.01, .max = 1000},
                {"port", "N", "The loopback port to listen on; a free one by default",
                 .integer = &args->port, .max = 65535},
                {"redact", "NAME", "Another header, parameter or JSON member that holds a secret",
                 .list = &args->secret_names},
                {"keep-header", "NAME", "A header that holds none, and keeps its value",
                 .list = &args->kept_headers},
                {"no-live-origin", NULL,
                 "Pass on an agent's own address, which leads around the recorder",
                 .flag = &args->keeps_addresses},
                {"note", "TEXT",
                 "A line on what was recorded: for the manifest, and the scenario's name",
                 .text = &args->note},
                {0},
            },
        .examples =
            "assay record http://127.0.0.1:3773 --out fixtures/my-agent --port 8080\n"
            "assay record --llm http://127.0.0.1:8081/v1 --out regressions/rome --send 'Plan "
            "Rome'\n"
            "assay record --llm http://127.0.0.1:8081/v1 --out regressions/ferry --port 3774\n",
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
