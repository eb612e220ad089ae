#include "harness/target/environment.h"

#include <unistd.h>

#include "harness/target/target_file.h"
#include "harness/traffic/clues.h"
#include "src/base/file.h"
#include "src/base/text_file.h"
#include "src/net/address.h"
#include "src/net/url.h"

static bool is_kept(const struct target_launch *launch, struct span name)
{
    const struct yamlx *kept = launch->file ? yamlx_get(launch->file->settings, "keep_env") : NULL;
    for (size_t i = 0; kept && i < kept->count; i++)
        if (span_equal(yamlx_span(kept->items[i]), name))
            return true;
    return false;
}

/* Secrets */

/* A key may be the whole value, or stand in a URL, a list of headers or JSON. */
static bool holds_issued_key(struct span value)
{
    for (size_t start = 0, end = 0; end <= value.size; end++) {
        if (end < value.size && !strchr(" \t\n\"',/:;=?@&[]{}", value.data[end]))
            continue;
        if (clue_issuer_of(span_slice(value, start, end)))
            return true;
        start = end + 1;
    }
    return clue_issuer_of(value) != NULL;
}

/* A local database's URL is no key to anything that a test should be kept from. */
static bool is_remote_login(struct span value)
{
    char *url = span_copy(value);
    struct span rest = url_slice(url).authority, login;
    bool is = span_split(&rest, '@', &login) && rest.size && span_contains(login, ":");
    char *place = is ? buf_format("http://%.*s", SPAN_ARGS(rest)) : NULL;
    char *host = place ? url_host(place) : NULL;
    is = is && !(host && address_host_is_loopback(host));
    free(host);
    free(place);
    free(url);
    return is;
}

static bool is_proxy(struct span name)
{
    return span_ends_with(name, "_PROXY") || span_ends_with(name, "_proxy");
}

/* A proxy is removed, and gets no stand-in. A path is no key, whatever its folders are called. */
static bool is_secret(struct span name, struct span value)
{
    int64_t number;
    enum name_kind kind = clue_of_name(name);
    if (!value.size || span_to_integer(value, &number) || is_proxy(name))
        return false;
    return kind == NAME_SECRET || is_remote_login(value) ||
           (value.data[0] != '/' && (kind == NAME_TOKEN || holds_issued_key(value))) ||
           (kind == NAME_VAGUE && clue_is_random(value));
}

/* `line` is any line of a .env file. */
static void add_variable(struct span line, json_t *variables)
{
    struct span value = span_trim(line), name;
    span_skip(&value, "export ");
    if (span_starts_with(value, "#") || !span_split(&value, '=', &name))
        return;
    value = span_trim(value);
    const char *end = span_skip(&value, "\"") ? "\"" : span_skip(&value, "'") ? "'" : " #";
    value = span_trim(span_slice(value, 0, span_find(value, span_of(end))));
    json_array_append_new(variables,
                          jsonx_format("%.*s=%.*s", SPAN_ARGS(span_trim(name)), SPAN_ARGS(value)));
}

/* Some loaders look in the folders above too. */
static void add_dotenv_files(const char *folder, json_t *variables)
{
    for (const char *const *name = WORDS(".env", ".env.local"); *name; name++) {
        struct error is_not_there;
        struct buf text = {0};
        char *path = file_join(folder, *name);
        text_file_read(path, ENVIRONMENT_MAX_DOTENV_BYTES, &text, &is_not_there);
        for (struct span rest = buf_span(&text), line; span_split(&rest, '\n', &line);)
            add_variable(line, variables);
        buf_release(&text);
        free(path);
    }
    char *parent = file_parent(folder);
    if (strcmp(parent, folder) != 0)
        add_dotenv_files(parent, variables);
    free(parent);
}

char **environment_of_user(const struct target_file *file)
{
    json_t *dotenv = json_array();
    if (file)
        add_dotenv_files(file->folder, dotenv);
    size_t count = 0;
    while (environ[count])
        count++;
    char **all = mem_alloc((count + json_array_size(dotenv) + 1) * sizeof *all);
    for (size_t i = 0; i < count + json_array_size(dotenv); i++)
        all[i] = mem_strdup(i < count ? environ[i]
                                      : json_string_value(json_array_get(dotenv, i - count)));
    json_decref(dotenv);
    return all;
}

void environment_teach(struct redactor *redactor, const struct target_file *file)
{
    char **variables = environment_of_user(file);
    redactor_learn_environment(redactor, variables);
    environment_free(variables);
}

static json_t *find_secrets(const struct target_launch *launch)
{
    json_t *stand_ins = json_object();
    if (!launch->file)
        return stand_ins;
    char **all = environment_of_user(launch->file);
    for (char **line = all; *line; line++) {
        struct span value = span_of(*line), name;
        if (span_split(&value, '=', &name) && is_secret(name, value) && !is_kept(launch, name))
            json_object_setn_new(stand_ins, name.data, name.size,
                                 json_string(ENVIRONMENT_STAND_IN));
    }
    environment_free(all);
    return stand_ins;
}

json_t *environment_stand_ins(const struct target_launch *launch)
{
    return launch->passes_keys ? json_object() : find_secrets(launch);
}

/* SDKs */

/* An SDK wants a key even for a local model, but a made-up one could hide the user's own. */
static bool passes_any(const struct target_launch *launch, const char *const *keys, size_t count)
{
    json_t *secrets = launch->passes_keys ? find_secrets(launch) : NULL;
    bool does = false;
    for (size_t i = 0; i < count; i++)
        does = does || json_object_get(secrets, keys[i]);
    json_decref(secrets);
    return does;
}

bool environment_for_sdks(const struct target *target, json_t *variables, struct error *error)
{
    static const char *const paths[][2] = {
        {"OPENAI_BASE_URL", "/v1"}, {"OPENAI_API_BASE", "/v1"},     {"OPENROUTER_BASE_URL", "/v1"},
        {"ANTHROPIC_BASE_URL", ""}, {"GOOGLE_GEMINI_BASE_URL", ""}, {"GOOGLE_BASE_URL", "/v1beta"},
    };
    static const char *const keys[] = {
        "OPENAI_API_KEY", "OPENROUTER_API_KEY", "ANTHROPIC_API_KEY",
        "GEMINI_API_KEY", "GOOGLE_API_KEY",     "GOOGLE_GENERATIVE_AI_API_KEY",
    };
    static const char *const switches[][2] = {
        {"OPENAI_AGENTS_DISABLE_TRACING", "1"},
        {"LANGSMITH_TRACING", "false"},
        {"LANGCHAIN_TRACING_V2", "false"},
        {"LOGFIRE_SEND_TO_LOGFIRE", "false"},
        {"OTEL_SDK_DISABLED", "true"},
        {"CREWAI_DISABLE_TELEMETRY", "true"},
        {"CREWAI_TRACING_ENABLED", "false"},
        {"MASTRA_TELEMETRY_DISABLED", "1"},
        {"ANONYMIZED_TELEMETRY", "false"},
        {"DO_NOT_TRACK", "1"},
        {"LITELLM_LOCAL_MODEL_COST_MAP", "True"},
        {"PYTHONUNBUFFERED", "1"},
    };
    (void)error;
    const struct target_launch *launch = target->launch;
    const char *origin = jsonx_text(target->addresses, "llm.origin");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        json_object_set_new(variables, paths[i][0], jsonx_format("%s%s", origin, paths[i][1]));
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        json_object_set_new(variables, switches[i][0], json_string(switches[i][1]));
    bool has_real_key = passes_any(launch, keys, COUNT_OF(keys));
    for (size_t i = 0; !has_real_key && i < COUNT_OF(keys); i++)
        if (!is_kept(launch, span_of(keys[i])))
            json_object_set_new(variables, keys[i], json_string(launch->llm_key));

    /* These two find their credentials in files, so they are kept from the real service. */
    json_object_update_new(variables, json_pack("{ss ss}", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
                                                origin, "GOOGLE_GENAI_USE_VERTEXAI", "0"));
    return true;
}

/* The whole */

/* Whether a variable of the user's could change a verdict, or send traffic off this machine. */
static bool is_withheld(struct span name)
{
    static const char *const prefixes[] = {"GATEWAY_",    "ASSAY_GATEWAY_", "BINDU_",
                                           "OPENROUTER_", "OPENAI_",        "ANTHROPIC_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (span_starts_with(name, prefixes[i]))
            return true;
    return span_ends_with(name, "_API_KEY") || is_proxy(name) || span_is(name, "NODE_ENV");
}

char **environment_new(const struct target_launch *launch, const json_t *variables)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = mem_alloc((count + json_object_size(variables) + 1) * sizeof(char *));
    char **next = environment;
    for (size_t i = 0; i < count; i++) {
        struct span name = {environ[i], strcspn(environ[i], "=")};
        bool is_passed =
            launch->passes_keys && is_secret(name, span_from(span_of(environ[i]), name.size + 1));
        if ((!is_withheld(name) || is_kept(launch, name) || is_passed) &&
            !json_object_getn(variables, name.data, name.size))
            *next++ = mem_strdup(environ[i]);
    }

    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)variables, name, value) {
        if (json_is_null(value))
            continue;
        struct buf line = {0};
        buf_printf(&line, "%s=", name);
        jsonx_add_as_text(&line, value);
        *next++ = buf_take(&line);
    }
    return environment;
}

void environment_free(char **environment)
{
    for (char **line = environment; *line; line++)
        free(*line);
    free(environment);
}
