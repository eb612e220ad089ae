#include "src/sources/shelf_testkit.h"

#define MAX_REMOTE_SKILLS 8

static struct kit {
    struct library *library;
    struct shelf shelf;
    struct source *remote[MAX_REMOTE_SKILLS];
    size_t remote_count;
    struct buf text;
} kit;

int shelfkit_leave(void **state __attribute__((unused)))
{
    shelf_release(&kit.shelf);
    library_unref(kit.library);
    for (size_t i = 0; i < kit.remote_count; i++)
        source_free(kit.remote[i]);
    buf_release(&kit.text);
    kit = (struct kit){0};
    return folderkit_leave();
}

void shelfkit_put_skill(const char *name, const char *fields)
{
    char *path = buf_format(".goose/skills/%s/SKILL.md", name);
    char *text = buf_format("---\ndescription: About %s\n%s---\nBody of %s\n", name, fields, name);
    folderkit_put(path, text);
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
    folderkit_put("agents/planner.md", text);
    free(text);
}

struct shelf *shelfkit_open(void)
{
    struct error error;
    kit.library = library_load(folderkit_path(), &(struct library_options){0}, &error);
    if (!kit.library)
        fail_msg("%s", error.message);
    shelf_init(&kit.shelf, kit.library, (const struct source *const *)kit.remote, kit.remote_count);
    return &kit.shelf;
}

struct buf *shelfkit_buf(void)
{
    buf_release(&kit.text);
    return &kit.text;
}
