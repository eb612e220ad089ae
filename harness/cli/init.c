/* `assay init`: copies a first scenario and a CI job into a project, and replaces nothing. */
#include "harness/cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "harness/cli/bundle.h"
#include "src/base/file.h"
#include "src/base/options.h"

#define COMMAND "assay init"
#define TEMPLATE_MAX_BYTES (64 * 1024)
#define GITLAB_PIPELINE ".gitlab-ci.yml"

static const struct starter {
    const char *service; /* the CI service that it is for; NULL for all */
    const char *template;
    const char *path;
    const char *if_kept; /* what is then left for the user to do; may be NULL */
} starters[] = {
    {NULL, "hello.yaml", "scenarios/hello.yaml"},
    {"github", "github.yml", ".github/workflows/assay.yml"},
    {"gitlab", "gitlab.yml", ".gitlab/assay.yml"},
    {"gitlab", "gitlab-pipeline.yml", GITLAB_PIPELINE,
     "its `include` must list `local: .gitlab/assay.yml`"},
};

static bool read_template(const char *name, struct buf *text, struct error *error)
{
    char *folder = bundle_templates();
    char *path = file_join(folder, name);
    bool ok = file_read(path, TEMPLATE_MAX_BYTES, text, error);
    free(path);
    free(folder);
    return ok;
}

/* Exclusive creation leaves alone whatever has the name, even a link that leads nowhere. */
static bool create(const char *path, struct span text, bool *created, struct error *error)
{
    FILE *file = fopen(path, "wxe");
    *created = file != NULL;
    if (!file)
        return errno == EEXIST || error_set(error, "%s: %s", path, strerror(errno));
    bool written = fwrite(text.data, 1, text.size, file) == text.size;
    if (fclose(file) == 0 && written)
        return true;
    error_set(error, "%s: %s", path, strerror(errno));
    remove(path); /* or the next attempt would keep half a file */
    return false;
}

static bool place(const struct starter *starter, struct error *error)
{
    struct buf text = {0};
    char *folder = file_parent(starter->path);
    bool created = false;
    bool ok = read_template(starter->template, &text, error) && file_make_folders(folder, error) &&
              create(starter->path, buf_span(&text), &created, error);
    if (ok && created)
        printf("wrote %s\n", starter->path);
    else if (ok)
        printf("kept  %s: %s\n", starter->path,
               starter->if_kept ? starter->if_kept : "it is already there");
    free(folder);
    buf_release(&text);
    return ok;
}

static int init(const char *service)
{
    bool wants_job = !strcmp(service, "github") || !strcmp(service, "gitlab");
    if (!wants_job && strcmp(service, "none") != 0)
        return options_refuse(COMMAND, "--ci takes github, gitlab or none, not \"%s\"", service);
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        struct error error;
        bool is_wanted = !starters[i].service || !strcmp(starters[i].service, service);
        if (is_wanted && !place(&starters[i], &error)) {
            fprintf(stderr, COMMAND ": %s\n", error.message);
            return CLI_EXIT_USAGE;
        }
    }
    puts("\nTry it:  assay run scenarios");
    if (wants_job)
        puts("For CI:  set the variable ASSAY_REPOSITORY to the git URL of Assay, and name your\n"
             "         gateway in the job. Until you do, it judges the reference gateway.");
    return CLI_EXIT_OK;
}

int cli_init(int argc, char **argv)
{
    const char *service = file_exists(GITLAB_PIPELINE) ? "gitlab" : "github";
    const struct option_spec options[] = {
        {"ci", "github|gitlab|none",
         "Whose job to write (default: gitlab if in use here, else github)", .text = &service},
        {0},
    };
    const struct command_line line = {
        .name = COMMAND,
        .about = "Writes a first scenario and a CI job into the working directory.\n"
                 "A file that is already there is kept.",
        .options = options,
        .examples = "assay init\n"
                    "assay init --ci gitlab\n",
    };
    int status;
    return options_parse(&line, argc, argv, &status) ? init(service) : status;
}
