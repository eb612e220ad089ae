/*
 * A last walk over the source folders, once all is loaded. It warns of each file that looks like a
 * source and was not read, so that nobody is left to wonder where a skill has gone.
 */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/sources/goose_recipe.h"
#include "src/sources/inventory.h"
#include "src/sources/scanner.h"

struct stray_walk {
    struct scanner *scanner;
    json_t *entered;   /* the set of folders */
    json_t *diagnosed; /* the set of paths that have had their say */
};

/* What lies above a place. */
struct stray_level {
    const char *rule; /* which files of the top folder are read */
    int depth;
    bool is_hidden;
    bool in_bundle;
};

static bool is_bundle_file(const char *name)
{
    return span_is_ignoring_case(span_of(name), INVENTORY_SKILL_FILE) ||
           span_is_ignoring_case(span_of(name), INVENTORY_PLAYBOOK_FILE);
}

static bool has_description(const char *path)
{
    struct frontmatter file;
    struct error ignored;
    bool found = frontmatter_read(&file, path, &ignored) && yamlx_get(file.fields, "description");
    frontmatter_release(&file);
    return found;
}

static bool is_goose_recipe(const char *path)
{
    struct buf text = {0};
    struct error ignored;
    const char *code;
    struct yamlx *fields = source_text_read(&text, path, &code, &ignored)
                               ? yamlx_parse(buf_span(&text), &ignored)
                               : NULL;
    bool found = yamlx_get(fields, "prompt") || yamlx_get(fields, "instructions");
    yamlx_free(fields);
    buf_release(&text);
    return found;
}

/* In a bundle, Markdown and YAML are its own files. */
static bool looks_like_source(const char *path, const char *name, const struct stray_level *level)
{
    if (is_bundle_file(name))
        return true;
    if (level->in_bundle)
        return false;
    if (place_stem(name, ".md").size)
        return has_description(path);
    return place_is_goose_name(name) && is_goose_recipe(path);
}

static void warn(const struct stray_walk *walk, const struct place *place, const char *why)
{
    struct diagnostics report = scanner_report(walk->scanner, place);
    if (!json_object_get(walk->diagnosed, place->shown))
        diagnostic_warning(&report, "passed_over", "%s", why);
}

static void judge_file(const struct stray_walk *walk, const struct place *place, const char *name,
                       const struct stray_level *level)
{
    if (place_is_in(walk->scanner->visited, place) || !looks_like_source(place->path, name, level))
        return;
    place_join(walk->scanner->visited, place);
    if (level->is_hidden)
        warn(walk, place, "its name or a folder's starts with a dot; link to it by another");
    else if (level->in_bundle)
        warn(walk, place, "it lies inside the folder of another source; move it out");
    else
        warn(walk, place, level->rule);
}

static void walk_folder(const struct stray_walk *walk, const struct place *folder,
                        struct stray_level level, bool may_be_bundle);

/* A bundle follows no link, and its own flaws are not this walk's business. */
static void visit(const struct stray_walk *walk, const struct place *place, const char *name,
                  struct stray_level level)
{
    struct stat status;
    level.is_hidden |= name[0] == '.';
    bool is_strict = !level.in_bundle && !level.is_hidden;

    if ((level.in_bundle ? lstat : stat)(place->path, &status) != 0) {
        if (is_strict && !place_is_in(walk->scanner->visited, place))
            warn(walk, place, strerror(errno));
    } else if (!S_ISDIR(status.st_mode)) {
        judge_file(walk, place, name, &level);
    } else if (access(place->path, R_OK | X_OK) != 0) {
        if (is_strict)
            warn(walk, place, strerror(errno));
    } else if (!place_is_foreign(name)) {
        walk_folder(walk, place, level, true);
    }
}

static void walk_folder(const struct stray_walk *walk, const struct place *folder,
                        struct stray_level level, bool may_be_bundle)
{
    struct file_list list;
    struct error ignored;
    if (level.depth > SCANNER_MAX_DEPTH || json_object_size(walk->entered) >= SCANNER_MAX_FOLDERS ||
        !place_join(walk->entered, folder) || !file_list(folder->path, &list, &ignored))
        return;

    struct stray_level inside = level;
    inside.depth++;
    for (size_t i = 0; may_be_bundle && i < list.count; i++)
        inside.in_bundle |= is_bundle_file(list.names[i]);
    for (size_t i = 0; i < list.count; i++) {
        struct place entry = place_within(folder, list.names[i]);
        struct stray_level own = inside;
        /* A bundle's main file does not lie inside that bundle. */
        own.in_bundle = is_bundle_file(list.names[i]) ? level.in_bundle : inside.in_bundle;
        visit(walk, &entry, list.names[i], own);
        place_release(&entry);
    }
    file_list_release(&list);
}

/* A file below a recipes folder is in use if a recipe names it. */
static void note_subrecipes(struct scanner *scanner, const struct goose_recipe *recipe)
{
    for (size_t i = 0; recipe && i < recipe->subrecipe_count; i++) {
        const struct source *source = recipe->subrecipes[i].source;
        struct place place = {file_join(scanner->root, source->path), NULL};
        place_join(scanner->visited, &place);
        place_release(&place);
        note_subrecipes(scanner, source->recipe);
    }
}

void scan_strays(struct scanner *scanner)
{
    struct stray_walk walk = {scanner, json_object(), json_object()};
    const struct scan *scan = scanner->scan;

    for (size_t i = 0; i < scan->count; i++)
        note_subrecipes(scanner, scan->sources[i]->recipe);
    for (size_t i = 0; i < json_array_size(scan->diagnostics); i++)
        json_object_set_new(walk.diagnosed,
                            jsonx_text(json_array_get(scan->diagnostics, i), "path"), json_true());

    const char *shown;
    json_t *rule;
    json_object_foreach (scanner->folders, shown, rule) {
        struct place top = {file_join(scanner->root, shown), mem_strdup(shown)};
        walk_folder(&walk, &top, (struct stray_level){.rule = json_string_value(rule)}, false);
        place_release(&top);
    }
    json_decref(walk.diagnosed);
    json_decref(walk.entered);
}
