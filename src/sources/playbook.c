#include "src/sources/playbook.h"

#include "src/base/utf8.h"

static char *repaired(struct span text)
{
    struct buf out = {0};
    utf8_add_repaired(&out, text);
    return buf_take(&out);
}

static void read_tags(struct source *playbook, const struct yamlx *tags)
{
    for (size_t i = 0; tags && tags->kind == YAMLX_LIST && i < tags->count; i++) {
        char *tag = frontmatter_line(tags->items[i]);
        if (!tag)
            continue;
        playbook->tags = mem_grow(playbook->tags, playbook->tag_count, sizeof *playbook->tags);
        playbook->tags[playbook->tag_count++] = tag;
    }
}

static bool check(const struct source *playbook, const struct frontmatter *file,
                  struct error *error)
{
    if (!file->fields)
        return error_set(error, "a recipe must open with frontmatter that gives its description, "
                                "between two --- lines");
    if (!playbook->description)
        return error_set(error, "the recipe \"%s\" has no description", playbook->name);
    if (span_starts_with(span_of(playbook->name), "call_"))
        return error_set(error,
                         "the recipe name \"%s\" starts with call_, which is kept for agents",
                         playbook->name);
    return true;
}

struct source *playbook_new(const struct frontmatter *file, struct span stem, struct error *error)
{
    struct source *playbook = mem_alloc(sizeof *playbook);
    playbook->kind = SOURCE_PLAYBOOK;
    playbook->name = frontmatter_line(yamlx_get(file->fields, "name"));
    if (!playbook->name)
        playbook->name = repaired(stem);
    playbook->description = frontmatter_line(yamlx_get(file->fields, "description"));
    playbook->body = mem_strdup(file->body);
    read_tags(playbook, yamlx_get(file->fields, "tags"));
    if (check(playbook, file, error))
        return playbook;
    source_free(playbook);
    return NULL;
}
