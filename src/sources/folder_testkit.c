#include "src/sources/folder_testkit.h"

#include <unistd.h>

#include "src/base/file.h"

static char *folder;

int folderkit_enter(void **state __attribute__((unused)))
{
    struct error error;
    folder = file_make_scratch_folder("sources-test", &error);
    return folder ? chdir(folder) : -1;
}

int folderkit_leave(void)
{
    struct error error;
    bool removed = chdir("..") == 0 && file_remove_tree(folder, &error);
    free(folder);
    return removed ? 0 : -1;
}

const char *folderkit_path(void)
{
    return folder;
}

void folderkit_put(const char *path, const char *contents)
{
    struct error error;
    assert_true(file_write(path, span_of(contents), &error));
}
