#include "harness/cli/check/args.h"

#include "harness/check/rules/push/receiver.h"
#include "harness/check/rules/topics.h"
#include "harness/cli/credentials.h"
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
        return error_set(error, "--tls-cert and --tls-key go together");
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
            error_set(error, "--card-keys: %s is no JSON object with a list of `keys`", path));
}

static bool read_target(struct check_args *args, const char *path, struct error *error)
{
    if (args->operands.count)
        return error_set(error, "give a URL or --target, not both");
    args->target = target_file_load(path, error);
    return args->target &&
           (args->target->front == &a2a_front ||
            error_set(error, "the front of %s is %s, and only an a2a target can be checked", path,
                      yamlx_text(args->target->settings, "front")));
}

static bool read_url(struct check_args *args, struct error *error)
{
    if (!args->operands.count)
        return error_set(error,
                         "expected one URL, the agent's or its card's; or an assay.yaml here");
    if (args->operands.count != 1)
        return error_set(error, "expected one URL: the agent's, or its card's");
    args->session.url = args->operands.items[0];
    char *origin = url_origin(args->session.url);
    bool valid = origin != NULL;
    free(origin);
    return valid || error_set(error, "the URL must start with http:// or https://, name a host, "
                                     "and hold no user name");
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
        {"target", "FILE", "With no URL, start the agent of this file (default: assay.yaml)",
         .text = &target},
        {"prompt", "TEXT", "A message that the agent finishes; else a skill's example",
         .text = &prompts->plain},
        {"long-prompt", "TEXT", "One that keeps it working for some seconds",
         .text = &prompts->runs_long},
        {"input-prompt", "TEXT", "One that makes it ask for input",
         .text = &prompts->asks_for_input},
        {"auth-prompt", "TEXT", "One that makes it ask for authorization",
         .text = &prompts->asks_for_auth},
        {"header", "'NAME: VALUE'", "A credential; may be repeated", .list = &args->headers},
        {"bearer-env", "NAME", "The variable that holds a bearer token",
         .text = &session->first.bearer_variable},
        {"second-header", "'NAME: VALUE'", "A credential of a second caller; may be repeated",
         .list = &args->second_headers},
        {"second-bearer-env", "NAME", "The variable that holds that caller's token",
         .text = &session->second.bearer_variable},
        {"grpc-url", "URL",
         "The card's gRPC address, as http:// or https://; it gets credentials too",
         .text = &session->grpc_url},
        {"tls-ca", "FILE", "A CA to trust beside the system's", .text = &ca},
        {"tls-cert", "FILE", "A client certificate", .text = &certificate},
        {"tls-key", "FILE", "Its key", .text = &key},
        {"webhook-listen", "HOST:PORT", "Where to receive push notifications; else on loopback",
         .text = &session->webhook.listen},
        {"webhook-url", "URL", "The URL by which the agent reaches that",
         .text = &session->webhook.url},
        {"webhook-wait", "SECONDS", "How long a notification may take, and to wait for a retry",
         .real = &webhook_wait, .min = 0.01, .max = MAX_TIMEOUT_SECONDS},
        {"card-keys", "FILE", "A JSON Web Key Set that verifies the card", .text = &card_keys},
        {"card-only", NULL, "Check the card, and send no message", .flag = &session->card_only},
        {"strict", NULL, "Fail a broken SHOULD too", .flag = &session->strict},
        {"only", "PATTERN", "Select by id, topic or glob; may be repeated", .list = &args->only},
        {"timeout", "SECONDS", "The longest wait; by default 60 for a message, else 10",
         .real = &timeout, .min = 0.01, .max = MAX_TIMEOUT_SECONDS},
        {"wait", "SECONDS", "How long the agent may take to come up and serve its card",
         .real = &wait, .min = 0, .max = MAX_TIMEOUT_SECONDS},
        {"profile", "FILE", "The agent's known failures", .text = &args->profile_path},
        {"write-baseline", "FILE", "Bring the known failures in FILE up to date",
         .text = &args->baseline_path},
        {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &args->reports},
        {"verbose", NULL, "Print a line for each check", .flag = &args->verbose},
        {"quiet", NULL, "Print only the findings and the summary", .flag = &args->quiet},
        {0},
    };
    const struct command_line line = {
        .name = CHECK_COMMAND,
        .synopsis = "[URL]",
        .about = "Checks an A2A agent, as it is, against the specification. With no URL, it starts "
                 "the agent of assay.yaml and plays its LLM.",
        .options = options,
        .examples = "assay check\n"
                    "assay check http://localhost:9999\n"
                    "assay check https://agent.example --bearer-env TOKEN --card-only\n",
        .operands = &args->operands,
    };
    bool was_read = options_read(&line, argc, argv, helped, error);
    if (!args->operands.count)
        target = target_file_find(target);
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
