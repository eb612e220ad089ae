#include "src/sources/shelf_testkit.h"

#include <unistd.h>

#include "src/base/file.h"

#define MAX_REMOTE_SKILLS 8

static struct kit {
    char *folder;
    struct catalog *catalog;
    struct shelf shelf;
    struct source *remote[MAX_REMOTE_SKILLS];
    size_t remote_count;
    struct buf text;
} kit;

int shelfkit_enter(void **state __attribute__((unused)))
{
    struct error error;
    kit = (struct kit){.folder = file_make_scratch_folder("shelf-test", &error)};
    return kit.folder ? chdir(kit.folder) : -1;
}

int shelfkit_leave(void **state __attribute__((unused)))
{
    struct error error;
    bool removed = chdir("..") == 0 && file_remove_tree(kit.folder, &error);
    free(kit.folder);
    shelf_release(&kit.shelf);
    catalog_unref(kit.catalog);
    for (size_t i = 0; i < kit.remote_count; i++)
        source_free(kit.remote[i]);
    buf_release(&kit.text);
    return removed ? 0 : -1;
}

void shelfkit_put(const char *path, const char *contents)
{
    struct error error;
    assert_true(file_write(path, span_of(contents), &error));
}

void shelfkit_put_skill(const char *name, const char *fields)
{
    char *path = buf_format(".goose/skills/%s/SKILL.md", name);
    char *text = buf_format("---\ndescription: About %s\n%s---\nBody of %s\n", name, fields, name);
    shelfkit_put(path, text);
    free(path);
    free(text);
}

void shelfkit_add_remote(const char *name, const char *description)
{
    assert_true(kit.remote_count < MAX_REMOTE_SKILLS);
    struct source *source = mem_alloc(sizeof *source);
    source->kind = SOURCE_REMOTE;
    source->name = mem_strdup(name);
    source->description = mem_strdup(description);
    kit.remote[kit.remote_count++] = source;
}

void shelfkit_deny(const char *pattern)
{
    char *text = buf_format("---\npermission:\n  recipe:\n    \"%s\": deny\n---\nPlan.\n", pattern);
    shelfkit_put("agents/planner.md", text);
    free(text);
}

struct shelf *shelfkit_open(void)
{
    struct error error;
    kit.catalog = catalog_load(kit.folder, &(struct catalog_options){0}, &error);
    if (!kit.catalog)
        fail_msg("%s", error.message);
    shelf_init(&kit.shelf, kit.catalog, (const struct source *const *)kit.remote, kit.remote_count);
    return &kit.shelf;
}

struct buf *shelfkit_buf(void)
{
    buf_release(&kit.text);
    return &kit.text;
}
