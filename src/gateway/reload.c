#include "src/gateway/reload.h"

#include "src/base/log.h"

void reload_log_diagnostics(const struct library *library)
{
    const json_t *diagnostics = library_diagnostics(library);
    for (size_t i = 0; i < json_array_size(diagnostics); i++)
        log_event(LOG_LEVEL_WARNING, "source", json_copy(json_array_get(diagnostics, i)));
}

/* A new object from the path of each skipped file to its diagnostic. */
static json_t *skipped_files(const struct library *library)
{
    const json_t *diagnostics = library_diagnostics(library);
    json_t *skipped = json_object();
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        json_t *diagnostic = json_array_get(diagnostics, i);
        if (jsonx_is(diagnostic, "level", "error"))
            json_object_set(skipped, jsonx_text(diagnostic, "path"), diagnostic);
    }
    return skipped;
}

/* The diagnostic for this file or for a folder above it, or NULL. */
static const json_t *cause_of_loss(const json_t *skipped, struct span path)
{
    for (size_t size = path.size; size > 0; size--) {
        if (size < path.size && path.data[size] != '/')
            continue;
        const json_t *diagnostic = json_object_getn(skipped, path.data, size);
        if (diagnostic)
            return diagnostic;
    }
    return NULL;
}

/* A source whose file is gone was removed on purpose; one whose file is broken was not. */
static bool breaks_nothing(const struct library *next, const struct library *current,
                           struct error *error)
{
    json_t *skipped = skipped_files(next);
    bool ok = true;
    const struct source *source;
    for (size_t i = 0; ok && (source = library_at(current, i)); i++) {
        const json_t *diagnostic = cause_of_loss(skipped, span_of(source->path));
        if (diagnostic)
            ok = error_set(error, "%s: %s [%s]", jsonx_text(diagnostic, "path"),
                           jsonx_text(diagnostic, "message"), jsonx_text(diagnostic, "code"));
    }
    json_decref(skipped);
    return ok;
}

static json_int_t count_sources(const struct library *library)
{
    size_t count = 0;
    for (enum source_kind kind = 0; kind < SOURCE_KIND_COUNT; kind++)
        count += library_count(library, kind);
    return (json_int_t)count;
}

struct library *reload_library(const struct config *config, const struct library *current)
{
    struct error error;
    struct library *next = config_load_library(config, &error);
    if (next)
        reload_log_diagnostics(next);
    if (next && breaks_nothing(next, current, &error)) {
        log_event(LOG_LEVEL_INFO, "sources.reloaded",
                  json_pack("{sI}", "sources", count_sources(next)));
        return next;
    }
    log_event(LOG_LEVEL_ERROR, "sources.kept", json_pack("{ss}", "error", error.message));
    library_unref(next);
    return NULL;
}
