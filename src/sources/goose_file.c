/*
 * Each entry of `sub_recipes` gets its own copy of the file that it names, so a recipe owns a tree.
 * Whatever is wrong further down is a warning on the recipe at the top, with the names that lead
 * there: "build > lint: ...".
 */
#include "src/sources/goose_file.h"

#include <errno.h>
#include <string.h>

#include "src/base/file.h"
#include "src/sources/goose_fields.h"
#include "src/sources/source_text.h"

struct walk {
    const char *root;      /* as it is shown */
    const char *real_root; /* ends in a slash; NULL if it has vanished */
    const struct diagnostics *report;
    size_t entry_count;
    struct buf trail; /* "build > lint" */
};

/* A file on the way down from the top. */
struct level {
    const struct level *above;
    const char *path; /* whose folder its subrecipes' paths start from */
    const char *real_path;
    int depth;
};

static char *stem_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return mem_copy(name, dot ? (size_t)(dot - name) : strlen(name));
}

static struct source *read_one(const char *path, const struct diagnostics *report)
{
    struct buf text = {0};
    struct source *source = NULL;
    struct error error;
    const char *code;
    if (source_text_read(&text, path, &code, &error))
        source =
            goose_fields_parse(buf_span(&text), span_ends_with(span_of(path), ".json"), report);
    else
        diagnostic_error(report, code, "%s", error.message);
    buf_release(&text);
    return source;
}

/* The same, with the report made into an error. */
static struct source *read_below(const char *path, struct error *error)
{
    struct diagnostics report = {json_array(), path};
    struct source *source = read_one(path, &report);
    if (!source)
        error_set(error, "%s: %s", jsonx_text(report.list, "0.code"),
                  jsonx_text(report.list, "0.message"));
    json_decref(report.list);
    return source;
}

static bool may_enter(const struct walk *walk, const struct level *level, struct error *error)
{
    if (!walk->real_root || !span_starts_with(span_of(level->real_path), walk->real_root))
        return error_set(error, "it lies outside %s", walk->root);
    for (const struct level *above = level->above; above; above = above->above) {
        if (span_is(span_of(above->real_path), level->real_path))
            return error_set(error, "it leads back to a recipe above it, which makes a cycle");
    }
    if (level->depth > GOOSE_MAX_SUBRECIPE_DEPTH)
        return error_set(error, "subrecipes may be at most %d deep", GOOSE_MAX_SUBRECIPE_DEPTH);
    if (walk->entry_count == GOOSE_MAX_SUBRECIPES)
        return error_set(error, "a recipe may have at most %d subrecipes under it",
                         GOOSE_MAX_SUBRECIPES);
    return true;
}

/* Puts `source` in the place of the entry's reference, whose name and description it takes. */
static void adopt(const struct walk *walk, struct goose_subrecipe *entry, struct source *source,
                  const char *real_path)
{
    struct source *reference = entry->source;
    source->kind = SOURCE_SUBRECIPE;
    source->name = mem_strdup(reference->name);
    if (reference->description) {
        free(source->description);
        source->description = mem_strdup(reference->description);
    }
    source->path = file_join(walk->root, real_path + strlen(walk->real_root));
    source_free(reference);
    entry->source = source;
    entry->stem = stem_of(real_path);
}

static void complete(struct walk *walk, const struct level *level, struct goose_recipe *recipe);

static bool resolve(struct walk *walk, const struct level *above, struct goose_subrecipe *entry,
                    struct error *error)
{
    if (!entry->source->path)
        return error_set(error, "its path needs a parameter that has no default");
    char *folder = file_parent(above->path);
    char *path = file_join(folder, entry->source->path);
    char *real_path = realpath(path, NULL);
    struct level level = {above, real_path, real_path, above->depth + 1};
    struct source *source = NULL;
    if (!real_path)
        error_set(error, "%s", strerror(errno));
    else if (may_enter(walk, &level, error))
        source = read_below(real_path, error);

    if (source) {
        walk->entry_count++;
        adopt(walk, entry, source, real_path);
        complete(walk, &level, source->recipe);
    } else {
        error_prefix(error, "%s", entry->source->path);
    }
    free(real_path);
    free(path);
    free(folder);
    return source != NULL;
}

static bool is_new_name(const struct goose_subrecipe *kept, size_t count, const char *name,
                        struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!strcmp(kept[i].source->name, name))
            return error_set(error, "an earlier subrecipe has this name");
    }
    return true;
}

static void warn_of_missing_defaults(const struct walk *walk, const struct goose_recipe *recipe)
{
    for (size_t i = 0; i < recipe->parameter_count; i++) {
        const struct goose_parameter *parameter = &recipe->parameters[i];
        if (!parameter->default_value && !strcmp(parameter->requirement, "optional"))
            diagnostic_warning(walk->report, "default_missing",
                               "%s%sthe optional parameter \"%s\" has no default, so it is empty",
                               buf_text(&walk->trail), walk->trail.size ? ": " : "",
                               parameter->key);
    }
}

/* Gives a recipe's warnings, and reads or drops each of its subrecipes. */
static void complete(struct walk *walk, const struct level *level, struct goose_recipe *recipe)
{
    warn_of_missing_defaults(walk, recipe);
    size_t kept = 0, trail_size = walk->trail.size;
    for (size_t i = 0; i < recipe->subrecipe_count; i++) {
        struct goose_subrecipe entry = recipe->subrecipes[i];
        struct error error;
        buf_printf(&walk->trail, "%s%s", trail_size ? " > " : "", entry.source->name);
        if (is_new_name(recipe->subrecipes, kept, entry.source->name, &error) &&
            resolve(walk, level, &entry, &error)) {
            recipe->subrecipes[kept++] = entry;
        } else {
            diagnostic_warning(walk->report, "subrecipe_missing", "%s is left out: %s",
                               buf_text(&walk->trail), error.message);
            goose_subrecipe_release(&entry);
        }
        buf_truncate(&walk->trail, trail_size);
    }
    recipe->subrecipe_count = kept;
}

/* The real path with a final slash. NULL if there is none. */
static char *real_folder(const char *folder, const char *root)
{
    char *path = file_join(folder, root);
    char *real = realpath(path, NULL);
    char *result = real ? file_join(real, "") : NULL;
    free(real);
    free(path);
    return result;
}

struct source *goose_file_read(const char *folder, const char *root,
                               const struct diagnostics *report)
{
    char *path = file_join(folder, report->path);
    struct source *source = read_one(path, report);
    if (source) {
        source->name = stem_of(report->path);
        source->path = mem_strdup(report->path);
        char *real_root = real_folder(folder, root);
        char *real_path = realpath(path, NULL);
        struct walk walk = {root, real_root, report};
        complete(&walk, &(struct level){NULL, path, real_path}, source->recipe);
        buf_release(&walk.trail);
        free(real_path);
        free(real_root);
    }
    free(path);
    return source;
}
