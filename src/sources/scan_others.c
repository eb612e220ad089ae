/* goose recipes, skills and agents. One bad file hides no other, and no skip is silent. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/utf8.h"
#include "src/sources/goose_file.h"
#include "src/sources/inventory.h"
#include "src/sources/scanner.h"
#include "src/sources/skill.h"

/* The folder being read for one kind. */
struct search {
    const struct place *top;
    json_t *entered; /* the set of folders, so that no link leads round in a circle */
    int depth;
};

/* Whether `place` is a folder to look into. A broken link or a closed folder is reported. */
static bool can_enter(struct scanner *scanner, const struct place *place)
{
    bool is_folder = file_is_folder(place->path);
    if (access(place->path, is_folder ? R_OK | X_OK : F_OK) == 0)
        return is_folder;
    int cause = errno;
    struct diagnostics report = scanner_report(scanner, place);
    if (cause == EACCES || place_exists(place))
        diagnostic_error(&report, "unreadable", "%s", strerror(cause));
    return false;
}

static void search_folder(struct scanner *scanner, const struct place *folder,
                          scanner_visitor *visit, const struct search *search)
{
    if (!can_enter(scanner, folder) || scanner_list(scanner, folder, visit, search))
        return;
    struct diagnostics report = scanner_report(scanner, folder);
    diagnostic_error(&report, "unreadable", "%s", scanner->error->message);
}

static void search_group(struct scanner *scanner, const struct place *folder,
                         scanner_visitor *visit, const struct search *search)
{
    struct diagnostics report = scanner_report(scanner, folder);
    if (!can_enter(scanner, folder) || place_is_foreign(strrchr(folder->path, '/') + 1) ||
        !place_join(search->entered, folder))
        return;
    if (search->depth == SCANNER_MAX_DEPTH)
        diagnostic_error(&report, "too_deep", "groups may be at most %d deep", SCANNER_MAX_DEPTH);
    else if (json_object_size(search->entered) <= SCANNER_MAX_FOLDERS)
        search_folder(scanner, folder, visit,
                      &(struct search){search->top, search->entered, search->depth + 1});
}

/* Takes `source`, which may be NULL, and keeps it if it may have its name. */
static void offer(struct scanner *scanner, struct source *source, const struct place *place)
{
    if (!source)
        return;
    struct diagnostics report = scanner_report(scanner, place);
    const char *holder = scanner_holder(scanner, source->name);
    if (span_starts_with(span_of(source->name), "call_")) {
        diagnostic_error(&report, "bad_name",
                         "the name \"%s\" starts with call_, which is kept for A2A agents",
                         source->name);
    } else if (holder) {
        diagnostic_warning(&report, "shadowed", "the name \"%s\" belongs to %s, so this is unused",
                           source->name, holder);
    } else if (!scanner_has_room(scanner)) {
        diagnostic_error(&report, "too_many", "%s", scanner->error->message);
    } else {
        if (source->kind == SOURCE_SKILL)
            scanner_fill_bundle(scanner, source, place);
        scanner_add(scanner, source, place);
        return;
    }
    source_free(source);
}

static void read_markdown(struct scanner *scanner, const struct place *place, enum source_kind kind,
                          struct span stem)
{
    if (!scanner_is_first_visit(scanner, place))
        return;
    struct diagnostics report = scanner_report(scanner, place);
    struct frontmatter file;
    struct error error;
    if (frontmatter_read(&file, place->path, &error)) {
        scanner_warn_of_repairs(&report, &file);
        offer(scanner, skill_new(kind, &file, stem, &report), place);
    } else {
        if (error.line)
            error_prefix(&error, "line %d", error.line);
        diagnostic_error(&report, file.flaw, "%s", error.message);
    }
    frontmatter_release(&file);
}

static bool visit_recipe(struct scanner *scanner, const struct place *place, const char *name,
                         const void *context)
{
    const struct search *search = context;
    if (!place_is_goose_name(name) || file_is_folder(place->path) ||
        !scanner_is_first_visit(scanner, place))
        return true;
    struct diagnostics report = scanner_report(scanner, place);
    if (utf8_is_valid(span_of(name)))
        offer(scanner, goose_file_read(scanner->root, search->top->shown, &report), place);
    else
        diagnostic_error(&report, "bad_name", "the file's name is not UTF-8");
    return true;
}

static bool visit_skill(struct scanner *scanner, const struct place *place, const char *name,
                        const void *search)
{
    if (!can_enter(scanner, place))
        return true;
    struct place file = place_within(place, INVENTORY_SKILL_FILE);
    if (!place_exists(&file)) { /* this spelling works on a Mac, so collections have it */
        place_release(&file);
        file = place_within(place, "skill.md");
    }
    if (place_exists(&file))
        read_markdown(scanner, &file, SOURCE_SKILL, span_of(name));
    else
        search_group(scanner, place, visit_skill, search);
    place_release(&file);
    return true;
}

static bool visit_agent(struct scanner *scanner, const struct place *place, const char *name,
                        const void *search)
{
    struct span stem = place_stem(name, ".md");
    if (stem.size && !file_is_folder(place->path))
        read_markdown(scanner, place, SOURCE_AGENT, stem);
    else
        search_group(scanner, place, visit_agent, search);
    return true;
}

/* Each kind has a folder of this name, in these folders of the root and in every global one. */
static const struct kind {
    const char *folder;
    scanner_visitor *visit;
    const char *parents;
    const char *rule;
} kinds[] = {
    {"recipes", visit_recipe, ".goose .agents",
     "only X.yaml, X.yml and X.json are read here, and the subrecipes that they name"},
    {"skills", visit_skill, ".goose .claude .agents .codemie",
     "only a file called SKILL.md, in a folder of its own, is read here"},
    {"agents", visit_agent, ".goose .claude .agents", "only X.md is read here"},
};

static void search_kind(struct scanner *scanner, const struct kind *kind, const char *parent)
{
    char *shown = file_join(parent, kind->folder);
    struct place top = {file_join(scanner->root, shown), shown};
    struct search search = {&top, json_object(), 0};
    place_join(search.entered, &top);
    search_folder(scanner, &top, kind->visit, &search);
    if (json_object_size(search.entered) > SCANNER_MAX_FOLDERS) {
        struct diagnostics report = scanner_report(scanner, &top);
        diagnostic_error(&report, "too_many", "only the first %d group folders were searched",
                         SCANNER_MAX_FOLDERS);
    }
    json_object_set_new_nocheck(scanner->folders, shown, json_string(kind->rule));
    json_decref(search.entered);
    place_release(&top);
}

static void search_global(struct scanner *scanner, const char *folder)
{
    struct place place = {file_join(scanner->root, folder), mem_strdup(folder)};
    if (file_is_folder(place.path)) {
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            search_kind(scanner, &kinds[i], folder);
    } else {
        struct diagnostics report = scanner_report(scanner, &place);
        diagnostic_error(&report, "unreadable",
                         "sources.global_dirs names this, but it is no folder");
    }
    place_release(&place);
}

/* Folders that are named as source folders are, and are not read. */
static void note_near_misses(struct scanner *scanner)
{
    static const char *const folders[] = {".claude/recipes", ".codemie/recipes", ".codemie/agents"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        json_object_set_new(scanner->folders, folders[i],
                            json_string("this folder is not read; use the one in .agents"));
}

void scan_others(struct scanner *scanner)
{
    note_near_misses(scanner);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (struct span rest = span_of(kinds[i].parents), next; span_split(&rest, ' ', &next);) {
            char *parent = span_copy(next);
            search_kind(scanner, &kinds[i], parent);
            free(parent);
        }
    }
    const json_t *globals = scanner->options->global_dirs;
    for (size_t i = 0; i < json_array_size(globals); i++)
        search_global(scanner, json_string_value(json_array_get(globals, i)));
}
