#include "harness/target/target_file.h"

#include <errno.h>

#include "harness/scenario/expand.h"
#include "harness/scenario/standing.h"
#include "harness/schema/document.h"
#include "src/base/file.h"
#include "src/base/spelling.h"
#include "src/net/url.h"

#define NO_REPLIES "[error: {code: -32603, message: No scenario has given this agent replies}]"

/* Each shape is the first member of its front. */
static const struct shape settings_shape = {
    .tag = "front",
    .variants = FIELDS({"a2a", &a2a_front.settings, "An A2A agent"},
                       {"http", &http_front.settings, "A service with an HTTP API of its own"},
                       {"command", &command_front.settings,
                        "A program that prints its answer and exits. The message is in $A2A_TEXT"},
                       {"plan", &plan_front.settings, "A gateway, which serves POST /plan"}),
};

static const struct front *front_named(const char *name)
{
    for (const struct shape_field *row = settings_shape.variants; row->name; row++)
        if (span_is(span_of(name), row->name))
            return (const struct front *)row->shape;
    return NULL;
}

/* The grammar */

static bool check_url(const struct yamlx *node, struct error *error)
{
    return url_is_plain(node->text) ||
           grammar_refuse(
               node, error,
               "this must be http:// or https:// and a host, with no user, query or fragment");
}

static bool check_command(const struct yamlx *node, struct error *error)
{
    return (span_trim(yamlx_span(node)).size && strlen(node->text) == node->size) ||
           grammar_refuse(node, error, "this must be a shell command");
}

static const struct shape port = {.scalars = SHAPE_INTEGER, .min = 1, .max = 65535};
const struct shape front_command_shape = {.scalars = SHAPE_TEXT, .check = check_command};
const struct shape front_url_shape = {.scalars = SHAPE_TEXT, .check = check_url};
const struct shape front_ports_shape = {.values = &port};
const struct shape front_names_shape = {.items = &grammar_sentence};

static bool check_start(const struct yamlx *settings, struct error *error)
{
    if (!yamlx_get(settings, "url"))
        return yamlx_get(settings, "start") ||
               grammar_refuse(settings, error,
                              "the target needs \"start\", the command that starts your program, "
                              "or \"url\" if it is already running");
    for (const char *const *key = WORDS("start", "env", "keep_env"); *key; key++)
        if (yamlx_get(settings, *key))
            return grammar_refuse(
                yamlx_get(settings, *key), error,
                "this cannot be used with \"url\", which is for a program that is already running");
    return true;
}

static bool check_names(const struct yamlx *root, struct error *error)
{
    const struct yamlx *agents = yamlx_get(root, "agents"), *services = yamlx_get(root, "services");
    const struct yamlx *ports = yamlx_get(yamlx_get(root, "target"), "ports");
    for (const char *const *name = WORDS("llm", "target"); *name; name++) {
        const struct yamlx *mock = yamlx_get(yamlx_get(agents, *name) ? agents : services, *name);
        if (mock)
            return grammar_refuse(mock, error, "this name is built in; choose another");
    }
    for (size_t i = 0; services && i < services->count; i++)
        if (yamlx_get(agents, services->items[i]->key->text))
            return grammar_refuse(services->items[i], error,
                                  "an agent has this name too; rename one");
    for (size_t i = 0; ports && i < ports->count; i++) {
        const struct yamlx *name = ports->items[i]->key;
        if (!span_is(yamlx_span(name), "llm") && !span_is(yamlx_span(name), "target") &&
            !yamlx_get(agents, name->text) && !yamlx_get(services, name->text))
            return grammar_refuse(name, error, "this must be target, llm or the name of a mock");
    }
    return true;
}

/* `known` is a set of whole references. */
static bool check_references(const struct yamlx *node, json_t *known, struct error *error)
{
    struct span rest = yamlx_span(node), piece;
    for (enum expand_piece kind; (kind = expand_next(&rest, &piece));) {
        if (kind == EXPAND_UNCLOSED)
            return grammar_refuse(node, error, "${ is not closed; write $${ for a literal ${");
        if (kind != EXPAND_REFERENCE || json_object_getn(known, piece.data, piece.size))
            continue;
        char *typed = span_copy(piece);
        struct spelling spelling = {.typed = typed};
        for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at))
            spelling_consider(&spelling, json_object_iter_key(at));
        if (spelling.best)
            error_set_at(error, node->line, node->column, "unknown ${%s}; did you mean ${%s}?",
                         typed, spelling.best);
        else
            error_set_at(error, node->line, node->column,
                         "${%s} has no value here; write $${ for a literal ${", typed);
        free(typed);
        return false;
    }
    for (size_t i = 0; node && i < node->count; i++)
        if (!check_references(node->items[i], known, error))
            return false;
    return true;
}

static void add_known(json_t *known, const struct yamlx *mocks, const char *const *members)
{
    for (size_t i = 0; mocks && i < mocks->count; i++) {
        for (const char *const *member = members; *member; member++) {
            char *name =
                buf_format("%s.%s.%s", mocks->key->text, mocks->items[i]->key->text, *member);
            json_object_set_new(known, name, json_true());
            free(name);
        }
    }
}

static bool check_agents(const struct yamlx *agents, struct error *error)
{
    json_t *text = json_pack("{sb}", "text", 1);
    size_t callees = 0;
    bool ok = true;
    for (size_t i = 0; ok && agents && i < agents->count; i++) {
        const struct yamlx *agent = agents->items[i], *call = yamlx_get(agent, "called_by");
        for (size_t k = 0; ok && k < agent->count; k++)
            ok = check_references(agent->items[k], agent->items[k] == call ? text : NULL, error);
        if (ok && call && callees++)
            ok = grammar_refuse(call, error, "only one agent may have this");
    }
    json_decref(text);
    return ok;
}

static bool check_all_references(const struct yamlx *root, struct error *error)
{
    const struct yamlx *agents = yamlx_get(root, "agents"), *services = yamlx_get(root, "services");
    const struct yamlx *settings = yamlx_get(root, "target");
    json_t *known = json_object();
    bool ok = check_agents(agents, error) && check_references(services, known, error);
    for (size_t i = 0; ok && i < settings->count; i++) {
        struct span key = yamlx_span(settings->items[i]->key);
        bool is_request = span_is(key, "send") || span_is(key, "before");
        json_object_clear(known);
        if (is_request)
            json_object_update_new(known, json_pack("{sb sb}", "text", 1, "session", 1));
        if (is_request || span_is(key, "start") || span_is(key, "env")) {
            json_object_update_new(
                known, json_pack("{sb sb sb}", "port", 1, "llm.url", 1, "llm.origin", 1));
            add_known(known, agents, WORDS("url", "origin", "did", "key"));
            add_known(known, services, WORDS("url"));
        }
        ok = check_references(settings->items[i], known, error);
    }
    json_decref(known);
    return ok;
}

static bool check_file(const struct yamlx *root, struct error *error)
{
    return check_start(yamlx_get(root, "target"), error) && check_names(root, error) &&
           check_all_references(root, error);
}

static const struct shape version = {.scalars = SHAPE_INTEGER, .min = 1, .max = TARGET_FILE_FORMAT};
const struct shape target_file_shape = {
    .fields = FIELDS({"format", &version, "The version of the file format"},
                     {"target", &settings_shape, "The program under test", .required = true},
                     {"agents", &grammar_agents,
                      "Mock agents by name. They keep one address while the program runs, and each "
                      "scenario gives them replies"},
                     {"services", &grammar_services,
                      "Mock services by name, such as MCP servers. They keep one address while the "
                      "program runs, and each scenario gives them results"}),
    .check = check_file,
};

/* Loading */

static void supply(const struct yamlx *map, const char *key, const char *yaml)
{
    struct error never;
    struct yamlx *value = yamlx_parse(span_of(yaml), &never);
    standing_supply(map, key, value);
    yamlx_free(value);
}

/* Only a gateway speaks Bindu's dialect, which is the mocks' own default. */
static void complete(struct yamlx *root, const struct yamlx *unused)
{
    (void)unused;
    const struct yamlx *agents = yamlx_get(root, "agents");
    const struct front *front = front_named(yamlx_text(yamlx_get(root, "target"), "front"));
    for (size_t i = 0; agents && i < agents->count; i++) {
        struct span kind = yamlx_span(yamlx_get(agents->items[i], "kind"));
        if (span_is(kind, "script"))
            supply(agents->items[i], "replies", NO_REPLIES);
        if (front && front->terms && !span_is(kind, "replay"))
            supply(agents->items[i], "dialect", "'1.0'");
    }
}

/* Scenarios get these mocks too, and may stand in any folder. */
static void anchor_fixtures(const struct target_file *file, const struct yamlx *mocks)
{
    for (size_t i = 0; mocks && i < mocks->count; i++) {
        struct yamlx *fixture = (struct yamlx *)yamlx_get(mocks->items[i], "fixture");
        if (!fixture)
            continue;
        char *path = file_join(file->folder, fixture->text);
        free(fixture->text);
        fixture->text = path;
        fixture->size = strlen(path);
    }
}

/* Scenarios get copies of the agents, and have no ${text}. */
static void take_called_by(struct target_file *file)
{
    const struct yamlx *agents = yamlx_get(file->root, "agents");
    for (size_t i = 0; agents && i < agents->count; i++) {
        struct yamlx *call = yamlx_take(agents->items[i], "called_by");
        if (!call)
            continue;
        yamlx_free(call->key);
        call->key = yamlx_copy(agents->items[i]->key);
        file->called_by = call;
    }
}

const char *target_file_find(const char *given)
{
    return given || !file_exists(SCENARIO_TARGET_FILE) ? given : SCENARIO_TARGET_FILE;
}

struct target_file *target_file_load(const char *path, struct error *error)
{
    static const struct document_format format = {&target_file_shape, TARGET_FILE_FORMAT,
                                                  TARGET_FILE_MAX_BYTES, complete};
    struct target_file *file = mem_alloc(sizeof *file);
    char *parent = file_parent(path);
    file->path = mem_strdup(path);
    file->root = document_load(&format, path, &file->source, error);
    if (!file->root && error->line)
        error_in_file(error, path);
    else if (file->root && !(file->folder = realpath(parent, NULL)))
        error_set(error, "%s: %s", parent, strerror(errno));
    free(parent);
    if (!file->folder) {
        target_file_free(file);
        return NULL;
    }
    file->settings = yamlx_get(file->root, "target");
    file->front = front_named(yamlx_text(file->settings, "front"));
    anchor_fixtures(file, yamlx_get(file->root, "agents"));
    anchor_fixtures(file, yamlx_get(file->root, "services"));
    take_called_by(file);
    return file;
}

struct target_file *target_file_of_command(const char *command, struct error *error)
{
    char *folder = realpath(".", NULL);
    if (!folder) {
        error_set(error, "the working directory: %s", strerror(errno));
        return NULL;
    }
    struct buf start = {0};
    for (const char *at = command; *at; at++) {
        if (span_starts_with(span_of(at), "${"))
            buf_add_char(&start, '$');
        buf_add_char(&start, *at);
    }
    buf_add_text(&start, " ${agents." SCENARIO_CASE_AGENT ".url}");
    json_t *tree = json_pack("{s{so} s{s{ss}}}", "target", "start", jsonx_string(buf_span(&start)),
                             "agents", SCENARIO_CASE_AGENT, "kind", "script");
    struct target_file *file = mem_alloc(sizeof *file);
    *file = (struct target_file){mem_strdup(SCENARIO_TARGET_FILE), folder,
                                 .root = yamlx_from_json(tree), .front = &command_front};
    file->settings = yamlx_get(file->root, "target");
    json_decref(tree);
    buf_release(&start);
    return file;
}

void target_file_free(struct target_file *file)
{
    if (!file)
        return;
    free(file->path);
    free(file->folder);
    buf_release(&file->source);
    yamlx_free(file->root);
    yamlx_free(file->called_by);
    free(file);
}

int target_file_port(const struct target_file *file, const char *name)
{
    int64_t number = 0;
    if (file)
        span_to_integer(yamlx_span(yamlx_get(yamlx_get(file->settings, "ports"), name)), &number);
    return (int)number;
}

struct target_launch target_file_launch(const struct target_file *file, struct loop *loop)
{
    return (struct target_launch){
        .loop = loop,
        .front = file->front,
        .command = yamlx_text(file->settings, "start"),
        .api_key = "assay-api-key",
        .llm_key = "assay-llm-key",
        .timeout_scale = 1,
        .url = yamlx_text(file->settings, "url"),
        .llm_port = target_file_port(file, "llm"),
        .file = file,
    };
}
