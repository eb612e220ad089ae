#include "src/sources/source.h"

#include "src/base/mem.h"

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
    free_texts(source->files, source->file_count);
    free(source);
}
