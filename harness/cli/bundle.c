#include "harness/cli/bundle.h"

#include <errno.h>
#include <string.h>

#include "harness/traffic/shell.h"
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

/* NULL if there is none. */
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
            return is_checkout(".") ? mem_strdup(".") : NULL;
        }
    }
    return folder;
}

static char *installed_folder(void)
{
    char *bin = executable_folder();
    char *prefix = file_parent(bin);
    char *folder = file_join(prefix, "share/assay");
    free(prefix);
    free(bin);
    return folder;
}

static char *bundled(const char *when_installed, const char *in_checkout)
{
    char *installed = installed_folder();
    char *checkout = file_is_folder(installed) ? NULL : checkout_folder();
    char *path = checkout ? file_join(checkout, in_checkout) : file_join(installed, when_installed);
    char *here = realpath(".", NULL);
    struct span rest = span_of(path);
    bool within = here && span_skip(&rest, here) && span_skip(&rest, "/");
    char *shown = mem_strdup(within ? rest.data : path);
    free(here);
    free(path);
    free(checkout);
    free(installed);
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
    return bundled("scenarios", "scenarios");
}

char *bundle_fixtures(void)
{
    return bundled("fixtures", "fixtures");
}

char *bundle_profiles(void)
{
    return bundled("profiles", PROFILES);
}

char *bundle_templates(void)
{
    return bundled("templates", "ci/templates");
}

bool bundle_has(const char *path, struct error *error)
{
    if (file_exists(path))
        return true;
    char *folder = executable_folder();
    error_set(error,
              "the files that come with Assay are missing: %s/assay needs assay-gateway beside it, "
              "and ../share/assay. Install it with `make install`, or link to the installed assay "
              "instead of copying it",
              folder);
    free(folder);
    return false;
}

char *bundle_gateway_command(void)
{
    char *gateway = bundle_gateway();
    struct buf command = {0};
    shell_add_word(&command, "exec");
    shell_add_word(&command, gateway);
    free(gateway);
    return buf_take(&command);
}
