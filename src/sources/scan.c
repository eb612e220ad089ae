/* Bindu's files: the planner's and the playbooks. As there, a bad one stops the load. */
#include "src/sources/scan.h"

#include "src/base/file.h"
#include "src/sources/inventory.h"
#include "src/sources/playbook.h"
#include "src/sources/scanner.h"

static bool add_playbook(struct scanner *scanner, const struct place *place,
                         const struct frontmatter *file, struct span stem, bool bundled)
{
    if (!scanner_has_room(scanner))
        return false;
    struct source *playbook = playbook_new(file, stem, scanner->error);
    if (!playbook)
        return false;
    const char *earlier = scanner_holder(scanner, playbook->name);
    if (earlier) {
        error_set(scanner->error, "duplicate recipe name \"%s\", which %s has too", playbook->name,
                  earlier);
        source_free(playbook);
        return false;
    }
    if (bundled)
        scanner_fill_bundle(scanner, playbook, place);
    scanner_add(scanner, playbook, place);
    struct diagnostics report = scanner_report(scanner, place);
    scanner_warn_of_repairs(&report, file);
    return true;
}

static bool read_playbook(struct scanner *scanner, const struct place *place, struct span stem,
                          bool bundled)
{
    if (!scanner_is_first_visit(scanner, place))
        return true;
    struct frontmatter file;
    bool ok = frontmatter_read(&file, place->path, scanner->error) &&
              add_playbook(scanner, place, &file, stem, bundled);
    frontmatter_release(&file);
    return ok || error_in_file(scanner->error, place->path);
}

static bool visit_playbook(struct scanner *scanner, const struct place *place, const char *name,
                           const void *context)
{
    (void)context;
    if (!file_is_folder(place->path)) {
        struct span stem = place_stem(name, ".md");
        return !stem.size || read_playbook(scanner, place, stem, false);
    }
    struct place inner = place_within(place, INVENTORY_PLAYBOOK_FILE);
    bool ok = !file_exists(inner.path) || read_playbook(scanner, &inner, span_of(name), true);
    place_release(&inner);
    return ok;
}

static bool take_planner(struct scanner *scanner, const struct place *place,
                         const struct frontmatter *file)
{
    struct planner_file *planner = &scanner->scan->planner;
    struct diagnostics report = scanner_report(scanner, place);
    if (planner->prompt) {
        diagnostic_warning(&report, "shadowed", "an earlier file is the planner; this is unused");
        return true;
    }
    /* Read as a prompt, the rules would deny nothing. */
    if (!file->fields && frontmatter_holds_permission(span_of(file->body)))
        return error_set(scanner->error,
                         "permission must be in the frontmatter, and the first line is not ---");
    scanner_warn_of_repairs(&report, file);
    return planner_file_init(planner, file->fields, file->body, scanner->error);
}

/*
 * Any file here may be the planner by its `name`, so one that cannot be read is an error. The
 * others may yet be sources, so `scanner` has its own set of visits, and only a planner's file
 * joins that of the main scanner, which is `context`.
 */
static bool visit_planner(struct scanner *scanner, const struct place *place, const char *name,
                          const void *context)
{
    if (!scanner_is_first_visit(scanner, place))
        return true;
    if (file_is_folder(place->path))
        return scanner_list(scanner, place, visit_planner, context);
    struct span stem = place_stem(name, ".md");
    if (!stem.size)
        return true;
    struct frontmatter file;
    bool ok = frontmatter_read(&file, place->path, scanner->error);
    struct span given = yamlx_span(yamlx_get(file.fields, "name"));
    if (ok && span_is(given.size ? given : stem, "planner")) {
        struct scanner main_scanner = *(const struct scanner *)context;
        scanner_is_first_visit(&main_scanner, place);
        ok = take_planner(scanner, place, &file);
    }
    frontmatter_release(&file);
    return ok || error_in_file(scanner->error, place->path);
}

/* Visits the entries of `name` in the root and in its gateway/. Neither need exist. */
static bool visit_both(struct scanner *scanner, const char *name, const char *rule,
                       scanner_visitor *visit, const void *context)
{
    static const char *const parents[] = {".", "gateway"};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(parents); i++) {
        char *shown = file_join(parents[i], name);
        struct place folder = {file_join(scanner->root, shown), shown};
        json_object_set_new(scanner->folders, shown, json_string(rule));
        ok = !file_is_folder(folder.path) || scanner_list(scanner, &folder, visit, context);
        place_release(&folder);
    }
    return ok;
}

static bool find_planner(const struct scanner *scanner)
{
    struct scanner search = *scanner;
    search.visited = json_object();
    bool ok = visit_both(&search, "agents", "only the planner's file is used here", visit_planner,
                         scanner);
    json_decref(search.visited);
    if (!scanner->scan->planner.prompt)
        planner_file_init_default(&scanner->scan->planner);
    return ok;
}

bool scan_init(struct scan *scan, const char *folder, const struct library_options *options,
               struct error *error)
{
    *scan = (struct scan){.names = json_object(), .diagnostics = json_array()};
    struct scanner scanner = {scan, folder, options, json_object(), error, json_object()};
    bool ok = find_planner(&scanner) &&
              visit_both(&scanner, "recipes", "only X.md and X/RECIPE.md are read here",
                         visit_playbook, NULL);
    if (ok && options->mode != LIBRARY_OFF)
        scan_others(&scanner);
    if (ok)
        scan_strays(&scanner);
    json_decref(scanner.folders);
    json_decref(scanner.visited);
    return ok;
}

void scan_release(struct scan *scan)
{
    planner_file_release(&scan->planner);
    for (size_t i = 0; i < scan->count; i++)
        source_free(scan->sources[i]);
    free(scan->sources);
    json_decref(scan->names);
    json_decref(scan->diagnostics);
    *scan = (struct scan){0};
}
