#include "harness/cli/run_args.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "harness/cli/bundle.h"
#include "harness/cli/selection.h"
#include "harness/report/report.h"
#include "harness/run/run.h"
#include "harness/traffic/redact.h"
#include "harness/traffic/shell.h"
#include "src/base/crypto.h"
#include "src/net/url.h"

#define NO_SEED (-1)

static bool check_url(const char *url, struct error *error)
{
    if (!url_is_http(url))
        return error_set(error, "--gateway-url must start with http:// or https:// and a host");
    return !strpbrk(url, "@?#") ||
           error_set(error, "--gateway-url must have no user, query or fragment");
}

/* No message shows the variable's name: a token may have been given in its place. */
static bool read_api_key(struct run_args *args, struct error *error)
{
    args->api_key = getenv(args->api_key_variable);
    if (!args->api_key || !*args->api_key)
        return error_set(error, "the variable that --api-key-env names is empty or not exported");
    if (strlen(args->api_key) > RUN_MAX_API_KEY_BYTES)
        return error_set(error, "the token of --api-key-env is over the limit of %d bytes",
                         RUN_MAX_API_KEY_BYTES);
    for (const char *at = args->api_key; *at; at++)
        if (*at <= ' ' || *at > '~')
            return error_set(error, "the token of --api-key-env must be ASCII, with no spaces");
    return true;
}

static bool check_gateway(struct run_args *args, struct error *error)
{
    if (args->target_path && !args->llm_port)
        return !args->api_key_variable || read_api_key(args, error);
    if (!args->gateway_url)
        return !(args->llm_port || args->api_key_variable) ||
               error_set(error, "--llm-port and --api-key-env need --gateway-url");
    if (!args->llm_port)
        return error_set(error, "--gateway-url needs --llm-port: the port on 127.0.0.1 where the "
                                "gateway expects its LLM");
    return check_url(args->gateway_url, error) &&
           (!args->api_key_variable || read_api_key(args, error));
}

static bool check_clashes(const struct run_args *args, struct error *error)
{
    const struct {
        bool is_there;
        const char *one, *other;
    } clashes[] = {
        {args->gateway_url && args->gateway_command, "gateway-url", "gateway-cmd"},
        {args->is_target_given && args->gateway_command, "target", "gateway-cmd"},
        {args->is_target_given && args->gateway_url, "target", "gateway-url"},
        {args->bundled && args->update, "bundled", "update"},
        {args->gateway_url && args->isolate, "gateway-url", "isolate"},
        {args->gateway_url && args->jobs > 1, "gateway-url", "jobs above 1"},
        {args->watch && args->update, "watch", "update"},
        {args->watch && args->baseline_path, "watch", "write-baseline"},
        {args->accepted.count && args->watch, "accept", "watch"},
        {args->accepted.count && args->bisect, "accept", "bisect"},
        {args->accepted.count && args->rounds > 1, "accept", "repeat"},
        {args->bisect && args->watch, "bisect", "watch"},
        {args->bisect && args->update, "bisect", "update"},
        {args->bisect && args->baseline_path, "bisect", "write-baseline"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (clashes[i].is_there)
            return error_set(error, "--%s cannot be used with --%s", clashes[i].one,
                             clashes[i].other);
    if (args->bundled && args->paths.count)
        return error_set(error, "--bundled takes no PATH");
    return !args->update || args->paths.count || args->target_path ||
           error_set(error, "--update needs a PATH: with none it would rewrite the bundled suite");
}

/* An unset shell variable must not quietly change what is judged, or where files go. */
static bool check_none_is_empty(const struct option_spec *option, struct error *error)
{
    for (; option->name; option++)
        if (option->text && *option->text && !span_trim(span_of(*option->text)).size)
            return error_set(error, "--%s is empty", option->name);
    return true;
}

static void settle_seed(struct run_args *args)
{
    args->shuffle |= args->seed != NO_SEED && !args->explore_s;
    if (args->seed == NO_SEED) {
        uint32_t seed;
        crypto_random(&seed, sizeof seed);
        args->seed = seed;
    }
}

bool run_args_read(struct run_args *args, int argc, char **argv, bool *helped, struct error *error)
{
    *args = (struct run_args){
        .results_folder = "build/results", .timeout_scale = 1, .rounds = 1, .seed = NO_SEED};
    const struct option_spec options[] = {
        {"target", "FILE", SELECTION_TARGET_ABOUT, .text = &args->target_path},
        {"bundled", NULL,
         "Run Assay's own gateway suite against the gateway in assay.yaml. Takes no PATH",
         .flag = &args->bundled},
        {"gateway-cmd", "CMD",
         "Start a gateway with `sh -c CMD`, and ignore assay.yaml. CMD runs in a scratch folder, "
         "so use absolute paths",
         .text = &args->gateway_command},
        {"gateway-url", "URL",
         "Test a gateway that is already running, and ignore assay.yaml. Needs --llm-port",
         .text = &args->gateway_url},
        {"llm-port", "N",
         "With --gateway-url: serve the mock LLM on this port of 127.0.0.1, where the gateway "
         "expects it",
         .integer = &args->llm_port, .min = 1, .max = 65535},
        {"api-key-env", "NAME",
         "The environment variable that holds the gateway's bearer token, up to 8192 bytes of "
         "ASCII",
         .text = &args->api_key_variable, .by_default = "a random token"},
        {"profile", "reference|contract|bindu|FILE",
         "The features that the target claims, and its known failures. Use contract for a gateway "
         "of your own",
         .text = &args->profile_name, .by_default = "reference"},
        {"write-baseline", "FILE",
         "Write a profile that lists this run's failures as known failures, for --profile",
         .text = &args->baseline_path},
        {"openapi", "FILE",
         "Also validate every request, reply and event against this OpenAPI 3.1 file, of up to 4 "
         "MiB",
         .text = &args->openapi_path},
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &args->only},
        {"shard", "I/N", SELECTION_SHARD_ABOUT, .text = &args->shard},
        {"jobs", "N",
         "Run N scenarios at once, each with its own target. A job needs 32 open files of `ulimit "
         "-Hn`",
         .integer = &args->jobs, .min = 1, .max = RUN_MAX_JOBS,
         .by_default = "one per core, or 8 per core for the reference gateway, and at most 16"},
        {"repeat", "N", "Run each scenario N times, or until it fails", .integer = &args->rounds,
         .min = 1, .max = RUN_MAX_ROUNDS, .by_default = "1"},
        {"shuffle", NULL, "Run in a random order, and print the seed", .flag = &args->shuffle},
        {"sessions", "N",
         "Check the laws, the rules that every plan must obey, on N generated sessions",
         .integer = &args->sessions, .min = 1, .max = RUN_MAX_SESSIONS, .by_default = "32"},
        {"explore", "SECONDS", "Then check the laws on new random sessions for this long",
         .integer = &args->explore_s, .min = 1, .max = RUN_MAX_EXPLORE_S},
        {"seed", "N",
         "Repeat the shuffle or the exploration that printed this seed. Without --explore, it "
         "implies --shuffle",
         .integer = &args->seed, .max = RUN_MAX_SEED},
        {"isolate", NULL, "Restart the target for every scenario", .flag = &args->isolate},
        {"fail-fast", NULL, "Start no more scenarios after the first failure",
         .flag = &args->fail_fast},
        {"timeout-scale", "X", "Multiply every timeout by X, for a slow target or machine",
         .real = &args->timeout_scale, .min = 0.01, .max = 1000, .by_default = "1"},
        {"update", NULL,
         "Accept every change: rewrite transcripts and the expected.txt files of recordings. Needs "
         "a PATH or an assay.yaml",
         .flag = &args->update},
        {"accept", "ID", "Accept one change to recordings, by the id that a failed replay printed",
         .list = &args->accepted},
        {"workdir", "FOLDER",
         "Take a gateway's recipes and settings from this folder instead of each scenario's "
         "`workdir`",
         .text = &args->workdir},
        {"watch", NULL,
         "Run again whenever a scenario, assay.yaml or the profile changes, until Ctrl-C",
         .flag = &args->watch},
        {"watch-path", "PATH",
         "Also watch this file or folder, such as your program's source, and restart the target "
         "when it changes. Implies --watch",
         .list = &args->watched},
        {"bisect", NULL,
         "Use the exit codes of `git bisect run`: 125 instead of 3, and 128 instead of 2",
         .flag = &args->bisect},
        {"results", "DIR", "Save each failure's traffic and log in DIR/ID",
         .text = &args->results_folder, .by_default = "build/results"},
        {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &args->reports},
        {"quiet", NULL, "Print only failures and the summary", .flag = &args->quiet},
        {0},
    };
    const struct command_line line = {
        .name = RUN_COMMAND,
        .synopsis = "[PATH...]",
        .about = "Runs scenarios and replays recordings against the target: the program that "
                 "assay.yaml describes, or a gateway. With neither, the target is the reference "
                 "gateway. A PATH is a file, or a folder that is searched for .yaml and .yml "
                 "files. With no PATH, it runs the folders `scenarios` and `regressions` beside "
                 "assay.yaml, or the bundled gateway suite if there is no assay.yaml.",
        .options = options,
        .notes =
            (const struct note[]){
                {"Options that conflict", "--target", "--gateway-cmd, --gateway-url"},
                {NULL, "--gateway-url", "--gateway-cmd, --isolate, --jobs above 1"},
                {NULL, "--update", "--bundled, --watch, --bisect"},
                {NULL, "--accept", "--watch, --bisect, --repeat"},
                {NULL, "--watch", "--write-baseline, --bisect"},
                {NULL, "--bisect", "--write-baseline"},
                {"Exit status", "0", "Nothing failed"},
                {NULL, "1", "A scenario failed, or a known failure now passes"},
                {NULL, "2",
                 "Bad usage, an invalid scenario or profile, a report that cannot be written, or "
                 "nothing was selected or everything was skipped"},
                {NULL, "3", "The target could not be started or reached"},
                {NULL, "128+N", "Signal N stopped the run: 130 for Ctrl-C"},
                {"Manual", NULL,
                 "docs/guides/test-an-agent.md, docs/guides/judge-a-gateway.md and "
                 "docs/reference/scenarios.md"},
                {0},
            },
        .examples =
            "assay run\n"
            "assay run scenarios/hello.yaml --watch\n"
            "assay run --only payment --report junit=junit.xml\n"
            "assay run --gateway-cmd \"node $PWD/dist/index.js\" --profile contract\n"
            "assay run --gateway-url http://127.0.0.1:3774 --llm-port 8080 --api-key-env KEY\n"
            "assay run --repeat 20 --shuffle --quiet\n",
        .operands = &args->paths,
    };
    if (!options_read(&line, argc, argv, helped, error) || *helped)
        return false;
    args->is_target_given = args->target_path != NULL;
    if (!args->gateway_command && !args->gateway_url)
        args->target_path = selection_find_target(args->target_path);
    args->watch |= args->watched.count > 0;
    args->update &= args->accepted.count == 0;
    settle_seed(args);
    return check_none_is_empty(options, error) && check_clashes(args, error) &&
           check_gateway(args, error);
}

void run_args_release(struct run_args *args)
{
    free(args->paths.items);
    free(args->only.items);
    free(args->accepted.items);
    free(args->watched.items);
    free(args->reports.items);
}

static bool add_folder(void *inputs, const char *path, struct error *error)
{
    (void)error;
    inputs_add_scenarios(inputs, path);
    return true;
}

struct inputs run_args_inputs(const struct run_args *args)
{
    struct inputs inputs = {0};
    if (!args->reports.count)
        return inputs;
    char *bundled[] = {bundle_gateway(), bundle_fixtures(), bundle_profiles(),
                       args->paths.count ? NULL : bundle_scenarios()};
    for (size_t i = 0; i < COUNT_OF(bundled); i++) {
        inputs_add(&inputs, bundled[i]);
        free(bundled[i]);
    }
    const char *named[] = {args->profile_name, args->baseline_path, args->openapi_path,
                           args->target_path};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        inputs_add(&inputs, named[i]);
    for (size_t i = 0; i < args->paths.count; i++)
        inputs_add_scenarios(&inputs, args->paths.items[i]);
    struct error never;
    if (args->target_path && !args->paths.count)
        selection_visit_folders(args->target_path, add_folder, &inputs, &never);
    return inputs;
}

static void add_option(struct buf *command, const char *name, const char *value)
{
    if (!value)
        return;
    shell_add_word(command, name);
    shell_add_word(command, value);
}

char *run_args_rerun(const struct run_args *args, const char *path)
{
    struct buf command = {0};
    shell_add_word(&command, program_invocation_name);
    shell_add_word(&command, "run");
    char *gateway_command = redact_command(args->gateway_command);
    add_option(&command, "--target", args->is_target_given ? args->target_path : NULL);
    add_option(&command, "--gateway-cmd", gateway_command);
    free(gateway_command);
    add_option(&command, "--gateway-url", args->gateway_url);
    if (args->llm_port)
        buf_printf(&command, " --llm-port %" PRId64, args->llm_port);
    add_option(&command, "--api-key-env", args->api_key_variable);
    add_option(&command, "--workdir", args->workdir);
    add_option(&command, "--profile", args->profile_name);
    add_option(&command, "--openapi", args->openapi_path);
    if (args->timeout_scale != 1)
        buf_printf(&command, " --timeout-scale %g", args->timeout_scale);
    if (args->rounds > 1)
        buf_printf(&command, " --repeat %" PRId64, args->rounds);
    if (path[0] == '-')
        shell_add_word(&command, "--");
    shell_add_word(&command, path);
    return buf_take(&command);
}
