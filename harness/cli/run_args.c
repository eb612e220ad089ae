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
        return error_set(error, "the token of --api-key-env passes the limit of %d bytes",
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
        return error_set(error, "--gateway-url needs --llm-port: the port of the gateway's LLM");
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
            return error_set(error, "--%s does not go with --%s", clashes[i].one, clashes[i].other);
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
        {"bundled", NULL, "Run the bundled suite against the gateway of that file",
         .flag = &args->bundled},
        {"gateway-cmd", "CMD", "Start the gateway with this shell command, in a scratch folder",
         .text = &args->gateway_command},
        {"gateway-url", "URL", "Use a gateway that is already running", .text = &args->gateway_url},
        {"llm-port", "N", "The port on 127.0.0.1 at which that gateway expects its LLM",
         .integer = &args->llm_port, .min = 1, .max = 65535},
        {"api-key-env", "NAME", "The variable that holds that gateway's token",
         .text = &args->api_key_variable},
        {"profile", "reference|contract|bindu|FILE", "What the gateway claims (default: reference)",
         .text = &args->profile_name},
        {"write-baseline", "FILE", "Write the profile here, with this run's failures as known ones",
         .text = &args->baseline_path},
        {"openapi", "FILE", "Also hold every request, reply and event to this OpenAPI file",
         .text = &args->openapi_path},
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &args->only},
        {"shard", "I/N", SELECTION_SHARD_ABOUT, .text = &args->shard},
        {"jobs", "N", "Run this many scenarios at once", .integer = &args->jobs, .min = 1,
         .max = RUN_MAX_JOBS},
        {"repeat", "N", "Run each scenario this many times, or until it fails",
         .integer = &args->rounds, .min = 1, .max = RUN_MAX_ROUNDS},
        {"shuffle", NULL, "Run in a random order, and print its seed", .flag = &args->shuffle},
        {"sessions", "N", "Judge the laws on the sessions of seeds 1 to N (default: 32)",
         .integer = &args->sessions, .min = 1, .max = RUN_MAX_SESSIONS},
        {"explore", "SECONDS", "Then judge the laws on fresh sessions for this long",
         .integer = &args->explore_s, .min = 1, .max = RUN_MAX_EXPLORE_S},
        {"seed", "N", "Shuffle or explore as the run that printed this seed did",
         .integer = &args->seed, .max = RUN_MAX_SEED},
        {"isolate", NULL, "Start a new target for every scenario", .flag = &args->isolate},
        {"fail-fast", NULL, "Start no more scenarios after a failure", .flag = &args->fail_fast},
        {"timeout-scale", "X", "Multiply every time limit, for a slow gateway or machine",
         .real = &args->timeout_scale, .min = 0.01, .max = 1000},
        {"update", NULL,
         "Write transcripts, and what recordings expect, in place of comparing them",
         .flag = &args->update},
        {"accept", "ID", "Accept only this change to recordings; may be repeated",
         .list = &args->accepted},
        {"workdir", "FOLDER", "Replay recordings with the recipes and settings of this folder",
         .text = &args->workdir},
        {"watch", NULL, "Run again whenever a scenario changes", .flag = &args->watch},
        {"watch-path", "PATH", "The same, and when this file or folder does; may be repeated",
         .list = &args->watched},
        {"bisect", NULL, "Exit as `git bisect run` expects: 125 in place of 3, and 128 of 2",
         .flag = &args->bisect},
        {"results", "DIR", "Keep the traffic of failures here (default: build/results)",
         .text = &args->results_folder},
        {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &args->reports},
        {"quiet", NULL, "Print only failures and the summary", .flag = &args->quiet},
        {0},
    };
    const struct command_line line = {
        .name = RUN_COMMAND,
        .synopsis = "[PATH...]",
        .about =
            "Runs the scenarios in these files and folders against the target of assay.yaml, or a\n"
            "gateway. With no PATH it runs those beside that file, or else the bundled suite.\n"
            "Exits with 0 if all passed, 1 if one failed, 2 for bad usage or a bad scenario,\n"
            "and 3 if the target cannot be started or reached.",
        .options = options,
        .examples = "assay run\n"
                    "assay run --only payment --report junit=junit.xml\n"
                    "assay run --gateway-cmd \"node $PWD/dist/index.js\" --profile bindu\n"
                    "assay run --gateway-url http://127.0.0.1:3774 --llm-port 8080 "
                    "--api-key-env TOKEN\n"
                    "assay run --repeat 20 --shuffle --quiet\n",
        .operands = &args->paths,
    };
    if (!options_read(&line, argc, argv, helped, error) || *helped)
        return false;
    args->is_target_given = args->target_path != NULL;
    if (!args->gateway_command && !args->gateway_url)
        args->target_path = target_file_find(args->target_path);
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
