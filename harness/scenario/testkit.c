#include "harness/scenario/testkit.h"

#include <string.h>
#include <unistd.h>

#include "src/base/file.h"

struct scratch {
    char *folder;
    char *before;
};

struct yamlx *testkit_yaml(const char *text)
{
    struct error error;
    struct yamlx *node = yamlx_parse(span_of(text), &error);
    if (!node)
        fail_msg("%s: %s", text, error.message);
    return node;
}

int testkit_enter_scratch(void **state)
{
    struct error error;
    struct scratch *scratch = mem_alloc(sizeof *scratch);
    scratch->before = realpath(".", NULL);
    scratch->folder = file_make_scratch_folder("assay-test", &error);
    *state = scratch;
    return scratch->folder ? chdir(scratch->folder) : -1;
}

int testkit_leave_scratch(void **state)
{
    struct error error;
    struct scratch *scratch = *state;
    bool ok = chdir(scratch->before) == 0 && file_remove_tree(scratch->folder, &error);
    free(scratch->before);
    free(scratch->folder);
    free(scratch);
    return ok ? 0 : -1;
}

void testkit_write(const char *path, const char *text)
{
    struct error error;
    if (!file_write(path, span_of(text), &error))
        fail_msg("%s", error.message);
}

void testkit_write_padded(const char *path, const char *text, size_t size)
{
    char *padded = mem_alloc(size + 1);
    memset(padded, '#', size);
    for (size_t i = 0; text[i]; i++)
        padded[i] = text[i];
    testkit_write(path, padded);
    free(padded);
}
