#include "harness/profile/profile.h"

#include "harness/profile/cause.h"
#include "harness/schema/document.h"

const struct shape profile_feature_shape = {
    .words = (const char *const[]){"pause",
                                   "resume",
                                   "extended-frames",
                                   "transcript",
                                   "a2a-0.3",
                                   "limits",
                                   "yaml-frontmatter",
                                   "hardening",
                                   "context-window",
                                   "makes-room",
                                   "any-provider",
                                   "fast-polling",
                                   "a2a-1.0",
                                   "hosted-agents",
                                   "exact-answers",
                                   "pinned-key",
                                   "hydra-update",
                                   "tolerant-llm",
                                   "schema-checks",
                                   "operation",
                                   "early-cancel",
                                   "sources",
                                   "delegate",
                                   "slash",
                                   "catalogs",
                                   "duplicates",
                                   "loop-guard",
                                   "bindu-details",
                                   NULL},
};

static const struct shape features_shape = {.items = &profile_feature_shape};
static const struct shape delay_shape = {.scalars = SHAPE_INTEGER, .max = PROFILE_MAX_DELAY_MS};

static const struct shape_field pacing_fields[] = {
    {"llm_finish_delay_ms", &delay_shape, "How long the LLM waits before its finish chunk"},
    {"quiet_ms", &delay_shape, "How long a step waits before it counts what its mocks got"},
    {"late_ms", &delay_shape, "How long the mocks listen for late traffic after the last step"},
    {0},
};
static const struct shape pacing_shape = {.fields = pacing_fields};

static const struct shape_field entry_fields[] = {
    {PROFILE_REASON, &shape_text, "Why it fails, for people", .required = true},
    {PROFILE_CAUSE, &shape_texts, "The failure that is covered, or several", .required = true},
    {0},
};
static const struct shape entry_shape = {.scalars = SHAPE_TEXT, .fields = entry_fields};
static const struct shape list_shape = {.values = &entry_shape};
static const struct shape ids_shape = {.items = &shape_text};

static const struct shape_field profile_fields[] = {
    {"format", &shape_count, "The format version"},
    {"features", &features_shape, "The features that the gateway claims"},
    {"pacing", &pacing_shape, "The delays that it needs"},
    {PROFILE_FAILURES, &list_shape, "Scenario id to why and how it fails"},
    {PROFILE_RACES, &list_shape, "Scenario id to why and how it may fail"},
    {PROFILE_CHECKED, &ids_shape, "The checks of an agent that had a verdict"},
    {0},
};

static bool check_lists(const struct yamlx *root, struct error *error)
{
    const struct yamlx *races = yamlx_get(root, PROFILE_RACES);
    const struct yamlx *failures = yamlx_get(root, PROFILE_FAILURES);
    json_t *failing = json_object();
    for (size_t i = 0; failures && i < failures->count; i++)
        json_object_set_new_nocheck(failing, failures->items[i]->key->text, json_true());
    bool ok = true;
    for (size_t i = 0; ok && races && i < races->count; i++) {
        const struct yamlx *id = races->items[i]->key;
        if (json_object_get(failing, id->text))
            ok = error_set_at(error, id->line, id->column, "%s is also a known failure", id->text);
    }
    json_decref(failing);
    return ok;
}

static const struct shape profile_shape = {.fields = profile_fields, .check = check_lists};

static const struct document_format profile_format = {
    .shape = &profile_shape,
    .version = PROFILE_FORMAT,
    .max_bytes = PROFILE_MAX_BYTES,
};

static uint64_t read_delay(const struct profile *profile, const char *key, uint64_t fallback)
{
    int64_t delay_ms;
    const struct yamlx *given = yamlx_get(yamlx_get(profile->root, "pacing"), key);
    return span_to_integer(yamlx_span(given), &delay_ms) ? (uint64_t)delay_ms : fallback;
}

struct profile *profile_load(const char *path, struct error *error)
{
    struct profile *profile = mem_alloc(sizeof *profile);
    profile->path = mem_strdup(path);
    profile->root = document_load(&profile_format, path, &profile->source, error);
    if (!profile->root) {
        if (error->line)
            error_in_file(error, path);
        profile_free(profile);
        return NULL;
    }
    profile->llm_finish_delay_ms = read_delay(profile, "llm_finish_delay_ms", 0);
    profile->quiet_ms = read_delay(profile, "quiet_ms", PROFILE_DEFAULT_QUIET_MS);
    profile->late_ms = read_delay(profile, "late_ms", PROFILE_DEFAULT_LATE_MS);
    return profile;
}

struct profile *profile_new_empty(void)
{
    struct error never;
    struct profile *profile = mem_alloc(sizeof *profile);
    buf_printf(&profile->source, "format: %d\n", PROFILE_FORMAT);
    profile->root = document_parse(&profile_format, buf_span(&profile->source), &never);
    profile->quiet_ms = PROFILE_DEFAULT_QUIET_MS;
    profile->late_ms = PROFILE_DEFAULT_LATE_MS;
    return profile;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    free(profile->path);
    buf_release(&profile->source);
    yamlx_free(profile->root);
    free(profile);
}

bool profile_claims(const struct profile *profile, const char *feature)
{
    const struct yamlx *features = yamlx_get(profile->root, "features");
    for (size_t i = 0; features && i < features->count; i++) {
        if (span_is(yamlx_span(features->items[i]), feature))
            return true;
    }
    return false;
}

const char *profile_missing_feature(const struct profile *profile, const struct yamlx *needed)
{
    for (size_t i = 0; needed && i < needed->count; i++) {
        if (!profile_claims(profile, needed->items[i]->text))
            return needed->items[i]->text;
    }
    return NULL;
}

struct result *profile_warn_stale(const struct profile *profile, const struct yamlx *id)
{
    struct result *result = result_new(id->text, "A known failure names a scenario", NULL);
    struct failure *failure = result_fail(result, NULL, "this known failure names no scenario");
    failure_point_at(failure, profile->path, buf_span(&profile->source), id);
    result->status = RESULT_WARNING;
    return result;
}

static const struct yamlx *find_entry(const struct profile *profile, const char *id)
{
    const struct yamlx *known = yamlx_get(yamlx_get(profile->root, PROFILE_FAILURES), id);
    return known ? known : yamlx_get(yamlx_get(profile->root, PROFILE_RACES), id);
}

const char *profile_reason(const struct profile *profile, const char *id)
{
    const struct yamlx *entry = find_entry(profile, id);
    return entry && entry->text ? entry->text : yamlx_text(entry, PROFILE_REASON);
}

/* Says in a note why not. */
static bool covers(const struct yamlx *entry, struct failure *failure)
{
    if (failure->is_fatal) {
        failure_note(failure, "the profile lists this, but no entry covers a gateway that dies");
        return false;
    }
    const struct yamlx *known = yamlx_get(entry, PROFILE_CAUSE);
    char *cause = cause_of(failure);
    bool fits = !known || (known->text && cause_fits(yamlx_span(known), cause));
    for (size_t i = 0; !fits && i < known->count; i++)
        fits = cause_fits(yamlx_span(known->items[i]), cause);
    if (!fits) {
        failure_note(failure, "this is not the known failure, for its cause is: %s", cause);
        if (known->text)
            failure_note(failure, "the profile's cause is: %s", known->text);
    }
    free(cause);
    return fits;
}

void profile_judge(const struct profile *profile, struct result *result)
{
    const struct yamlx *entry = find_entry(profile, result->id);
    bool must_fail = yamlx_get(yamlx_get(profile->root, PROFILE_FAILURES), result->id) != NULL;
    if (entry && result->status == RESULT_FAILED && covers(entry, result->failure)) {
        result->status = RESULT_KNOWN_FAILURE;
        result->reason = mem_strdup(profile_reason(profile, result->id));
    } else if (entry && must_fail && result->status == RESULT_PASSED) {
        struct failure *failure =
            result_fail(result, "a known failure", "passes now; remove it from the profile");
        failure_point_at(failure, profile->path, buf_span(&profile->source), entry->key);
    }
}
