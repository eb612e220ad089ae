#include "src/sources/source.h"

#include "src/sources/goose_recipe.h"

static void free_texts(char **texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(texts[i]);
    free(texts);
}

void source_free(struct source *source)
{
    if (!source)
        return;
    free(source->name);
    free(source->description);
    free(source->body);
    free(source->path);
    free_texts(source->tags, source->tag_count);
    free(source->bundle);
    free_texts(source->files, source->file_count);
    free_texts(source->recipe_files, source->recipe_file_count);
    json_decref(source->run.tools);
    json_decref(source->run.disallowed_tools);
    free(source->run.model);
    json_decref(source->run.temperature);
    goose_recipe_free(source->recipe);
    free(source);
}

const char *source_kind_name(enum source_kind kind)
{
    static const char *const names[SOURCE_KIND_COUNT] = {
        [SOURCE_SUBRECIPE] = "subrecipe", [SOURCE_PLAYBOOK] = "playbook",
        [SOURCE_RECIPE] = "recipe",       [SOURCE_SKILL] = "skill",
        [SOURCE_AGENT] = "agent",         [SOURCE_REMOTE] = "remote",
    };
    return names[kind];
}
