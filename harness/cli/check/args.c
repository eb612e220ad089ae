#include "harness/cli/check/args.h"

#include "harness/check/rules/push/receiver.h"
#include "harness/check/rules/topics.h"
#include "harness/cli/credentials.h"
#include "harness/cli/selection.h"
#include "harness/traffic/shell.h"
#include "src/base/file.h"
#include "src/net/url.h"

#define MAX_TIMEOUT_SECONDS 3600
#define MAX_KEY_SET_BYTES (1024 * 1024)

static void add_option(struct buf *words, const char *option, const char *value)
{
    if (value) {
        shell_add_word(words, option);
        shell_add_word(words, value);
    }
}

static bool read_tls(struct check_args *args, const char *certificate, const char *key,
                     const char *ca, struct error *error)
{
    struct session_options *session = &args->session;
    if (!certificate != !key)
        return error_set(error, "give both --tls-cert and --tls-key, or neither");
    struct buf words = {0};
    add_option(&words, "--cacert", ca);
    session->tls_arguments[1] = args->tls_arguments[1] = mem_strdup(words.data);
    add_option(&words, "--cert", certificate);
    add_option(&words, "--key", key);
    session->tls_arguments[0] = args->tls_arguments[0] = words.data;
    if (ca)
        session->anonymous_tls = tls_files_new(NULL, NULL, ca, error);
    if (ca && !session->anonymous_tls)
        return false;
    session->tls = key ? tls_files_new(certificate, key, ca, error) : session->anonymous_tls;
    return !key || session->tls;
}

static bool read_card_keys(struct check_args *args, const char *path, struct error *error)
{
    if (!path)
        return true;
    struct buf text = {0};
    bool was_read = file_read(path, MAX_KEY_SET_BYTES, &text, error);
    if (was_read)
        args->session.card_keys = args->card_keys = jsonx_parse(buf_span(&text), error);
    buf_release(&text);
    return was_read &&
           (json_is_array(json_object_get(args->card_keys, "keys")) ||
            error_set(error,
                      "--card-keys: %s must be a JSON Web Key Set: an object with a list of `keys`",
                      path));
}

static bool read_target(struct check_args *args, const char *path, struct error *error)
{
    if (args->operands.count)
        return error_set(error, "give a URL or --target, not both");
    args->target = target_file_load(path, error);
    return args->target && (args->target->front->is_agent ||
                            error_set(error,
                                      "%s has `front: %s`, and only an A2A agent (`front: a2a`) "
                                      "can be checked. Test this program with `assay run`",
                                      path, yamlx_text(args->target->settings, "front")));
}

static bool read_url(struct check_args *args, struct error *error)
{
    if (!args->operands.count)
        return error_set(error,
                         "give the agent's URL, as in `assay check http://localhost:9999`. To have "
                         "Assay start the agent, write an assay.yaml with `assay init`");
    if (args->operands.count != 1)
        return error_set(error, "give only one URL: the agent's, or its card's");
    args->session.url = args->operands.items[0];
    char *origin = url_origin(args->session.url);
    bool valid = origin != NULL;
    free(origin);
    return valid || error_set(error, "the URL must start with http:// or https://, name a host, "
                                     "and have no user name, as in http://localhost:9999");
}

static bool check_grpc_url(const char *url, struct error *error)
{
    char *origin = url ? url_origin(url) : NULL;
    bool valid = !url || origin;
    free(origin);
    return valid ||
           error_set(error, "--grpc-url must be http://HOST:PORT, or https://HOST:PORT for TLS");
}

bool check_args_read(struct check_args *args, int argc, char **argv, bool *helped,
                     struct error *error)
{
    struct session_options *session = &args->session;
    struct prompts *prompts = &session->prompts;
    const char *certificate = NULL, *key = NULL, *ca = NULL, *card_keys = NULL, *target = NULL;
    double timeout = 0, webhook_wait = 0, wait = 0;
    const struct option_spec options[] = {
        {"target", "FILE", "With no URL: read this file instead of ./assay.yaml", .text = &target},
        {"prompt", "TEXT", "A message that your agent can answer", .text = &prompts->plain,
         .by_default = "the first example of a skill on its card, or Hello"},
        {"long-prompt", "TEXT",
         "A message that keeps your agent working for a few seconds, for the checks of cancelling "
         "and subscribing",
         .text = &prompts->runs_long},
        {"input-prompt", "TEXT",
         "A message that makes your agent ask for input, for the multi-turn checks",
         .text = &prompts->asks_for_input},
        {"auth-prompt", "TEXT", "A message that makes your agent ask for authorization",
         .text = &prompts->asks_for_auth},
        {"header", "'NAME: VALUE'", "Send this header as a credential", .list = &args->headers},
        {"bearer-env", "NAME", "Send the bearer token that is in this environment variable",
         .text = &session->first.bearer_variable},
        {"second-header", "'NAME: VALUE'",
         "A second caller's header, to check that callers cannot see each other's tasks",
         .list = &args->second_headers},
        {"second-bearer-env", "NAME",
         "The environment variable with a second caller's bearer token",
         .text = &session->second.bearer_variable},
        {"grpc-url", "URL",
         "The gRPC address on the card, as http://HOST:PORT or https://HOST:PORT. Credentials are "
         "then sent there too",
         .text = &session->grpc_url},
        {"tls-ca", "FILE", "Trust this CA as well as the system's", .text = &ca},
        {"tls-cert", "FILE", "Present this client certificate. Needs --tls-key",
         .text = &certificate},
        {"tls-key", "FILE", "The client certificate's private key", .text = &key},
        {"webhook-listen", "HOST:PORT", "Listen for push notifications here",
         .text = &session->webhook.listen, .by_default = "a free port on loopback"},
        {"webhook-url", "URL",
         "The URL at which the agent can reach --webhook-listen, such as a tunnel's",
         .text = &session->webhook.url},
        {"webhook-wait", "SECONDS",
         "The timeout for a push notification. Retries are checked only if you give this option",
         .real = &webhook_wait, .min = 0.01, .max = MAX_TIMEOUT_SECONDS, .by_default = "5"},
        {"card-keys", "FILE", "Verify the card's signature with this JSON Web Key Set",
         .text = &card_keys},
        {"card-only", NULL, "Check only the agent card, and send no message",
         .flag = &session->card_only},
        {"strict", NULL, "Treat a broken SHOULD as a failure instead of a warning",
         .flag = &session->strict},
        {"only", "PATTERN",
         "Run only the checks that match this id, topic or glob. `assay list --checks` lists them",
         .list = &args->only},
        {"timeout", "SECONDS", "The timeout for each reply", .real = &timeout, .min = 0.01,
         .max = MAX_TIMEOUT_SECONDS,
         .by_default = "60 for a message, stream or task, and 10 for anything else"},
        {"wait", "SECONDS", "Retry the card for this long while the agent starts", .real = &wait,
         .min = 0, .max = MAX_TIMEOUT_SECONDS, .by_default = "0, or 30 with no URL"},
        {"profile", "FILE", "Accept the known failures in this baseline",
         .text = &args->profile_path},
        {"write-baseline", "FILE",
         "Create or update a baseline that lists this run's failures as known failures",
         .text = &args->baseline_path},
        {"results", "DIR", "With no URL, save the agent's output in this folder if a check fails",
         .text = &args->results_folder, .by_default = "build/results"},
        {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &args->reports},
        {"verbose", NULL, "Print a line for each check", .flag = &args->verbose},
        {"quiet", NULL, "Print only failures, warnings and the summary", .flag = &args->quiet},
        {0},
    };
    const struct command_line line = {
        .name = CHECK_COMMAND,
        .synopsis = "[URL]",
        .about =
            "Checks an A2A agent against the specification. URL is the address of the running "
            "agent, or of its card. With no URL, Assay starts the agent that assay.yaml describes "
            "and acts as its LLM, so you need no API key, --long-prompt or --input-prompt.",
        .options = options,
        .notes =
            (const struct note[]){
                {.about = "A check that needs a prompt that you did not give is skipped. "
                          "Credentials and the client certificate are sent only to the scheme, "
                          "host and port that you named, or to the agent that Assay started."},
                {"Exit status", "0", "Nothing failed"},
                {NULL, "1",
                 "A check failed, the agent did no work for any message, a known failure now "
                 "passes, or a check in the baseline is now skipped"},
                {NULL, "2", "Bad usage, or every check was skipped"},
                {NULL, "3",
                 "The agent did not start, has no card or no usable interface, stopped answering, "
                 "or sent more than Assay can hold"},
                {NULL, "128+N", "Signal N stopped the run"},
                {"Manual", NULL,
                 "docs/guides/check-an-agent.md and docs/reference/laws-and-checks.md"},
                {0},
            },
        .examples = "assay check\n"
                    "assay check http://localhost:9999\n"
                    "assay check https://agent.example --bearer-env TOKEN --card-only\n",
        .operands = &args->operands,
    };
    bool was_read = options_read(&line, argc, argv, helped, error);
    if (!args->operands.count && !*helped)
        target = selection_find_target(target);
    inputs_add_options(&args->inputs, options);
    for (size_t i = 0; i < args->operands.count; i++)
        inputs_add(&args->inputs, args->operands.items[i]); /* the value of a misspelt option */
    if (!was_read || *helped)
        return false;
    session->timeout_ms = (uint64_t)(timeout * 1000);
    session->wait_ms = (uint64_t)(wait * 1000);
    session->webhook.wait_ms = (uint64_t)(webhook_wait * 1000);
    session->webhook.awaits_retry = webhook_wait > 0;
    session->only = args->only.items;
    session->only_count = args->only.count;
    return (target ? read_target(args, target, error) : read_url(args, error)) &&
           check_grpc_url(session->grpc_url, error) && receiver_accepts(&session->webhook, error) &&
           topics_know_patterns(session->only, session->only_count, error) &&
           credentials_read(&session->first.headers, &args->headers, session->first.bearer_variable,
                            "", error) &&
           credentials_read(&session->second.headers, &args->second_headers,
                            session->second.bearer_variable, "second-", error) &&
           read_card_keys(args, card_keys, error) && read_tls(args, certificate, key, ca, error);
}

void check_args_release(struct check_args *args)
{
    if (args->session.tls != args->session.anonymous_tls)
        tls_files_free(args->session.tls);
    tls_files_free(args->session.anonymous_tls);
    headers_release(&args->session.first.headers);
    headers_release(&args->session.second.headers);
    target_file_free(args->target);
    json_decref(args->card_keys);
    inputs_release(&args->inputs);
    free(args->tls_arguments[0]);
    free(args->tls_arguments[1]);
    free(args->reports.items);
    free(args->operands.items);
    free(args->only.items);
    free(args->headers.items);
    free(args->second_headers.items);
}
