#include "harness/cli/bundle.h"

#include <errno.h>
#include <string.h>

#include "src/base/file.h"

#define PROFILES "harness/profile"

static char *executable_folder(void)
{
    char *executable = realpath("/proc/self/exe", NULL);
    if (!executable)
        executable = realpath(program_invocation_name, NULL);
    char *folder = file_parent(executable ? executable : ".");
    free(executable);
    return folder;
}

static bool is_checkout(const char *folder)
{
    char *mark = file_join(folder, PROFILES "/reference.yaml");
    bool found = file_exists(mark);
    free(mark);
    return found;
}

static char *checkout_folder(void)
{
    char *folder = executable_folder();
    while (!is_checkout(folder)) {
        char *parent = file_parent(folder);
        bool at_top = !strcmp(parent, folder);
        free(folder);
        folder = parent;
        if (at_top) {
            free(folder);
            return mem_strdup(".");
        }
    }
    return folder;
}

static char *bundled(const char *name)
{
    char *checkout = checkout_folder();
    char *here = realpath(".", NULL);
    char *path = file_join(checkout, name);
    struct span rest = span_of(path);
    bool within = here && span_skip(&rest, here) && span_skip(&rest, "/");
    char *shown = mem_strdup(within ? rest.data : path);
    free(path);
    free(here);
    free(checkout);
    return shown;
}

char *bundle_gateway(void)
{
    char *folder = executable_folder();
    char *path = file_join(folder, "assay-gateway");
    free(folder);
    return path;
}

char *bundle_scenarios(void)
{
    return bundled("scenarios");
}

char *bundle_fixtures(void)
{
    return bundled("fixtures");
}

char *bundle_profiles(void)
{
    return bundled(PROFILES);
}
