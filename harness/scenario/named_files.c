#include "harness/scenario/named_files.h"

#include "harness/snapshot/snapshot.h"
#include "harness/snapshot/workdir.h"
#include "mocks/fixture/fixture.h"
#include "src/base/file.h"

static bool place(struct error *error, const struct yamlx *node)
{
    error->line = node->line;
    error->column = node->column;
    return false;
}

static void tell(const struct named_files *files, const char *path)
{
    if (files->checks->on_named)
        files->checks->on_named(files->checks->arg, path);
}

bool named_files_check_transcript(struct named_files *files, const struct yamlx *name)
{
    if (!name || files->checks->transcripts_may_be_missing)
        return true;
    char *path = scenario_file(files->scenario, name->text);
    tell(files, path);
    bool ok = (file_exists(path) && !file_is_folder(path)) ||
              error_set_at(files->error, name->line, name->column,
                           "there is no file %s; `assay run --update` writes it", path);
    free(path);
    return ok;
}

/* Any other target would fail it, and a bisection would blame every commit. */
static bool check_front(const struct named_files *files, const json_t *source)
{
    const char *recorded = jsonx_text(source, SNAPSHOTS_FRONT);
    const char *front = files->checks->terms ? files->checks->terms->front : "plan";
    return strcmp(recorded ? recorded : "plan", front) == 0 ||
           error_set(files->error,
                     "this was recorded with the front %s, and the target's is %s; run it beside "
                     "its " SCENARIO_TARGET_FILE ", or give that as --target",
                     recorded ? recorded : "plan", front);
}

/* A recording that cannot be read is the scenario's mistake, and no verdict on a gateway. */
bool named_files_check_recording(struct named_files *files, const struct yamlx *name)
{
    if (!name)
        return true;
    struct fixture fixture = {0};
    char *folder = scenario_file(files->scenario, name->text);
    tell(files, folder);
    char *traffic = file_join(folder, SNAPSHOTS_TRAFFIC);
    struct snapshots snapshots = {0};
    bool ok = fixture_load(&fixture, traffic, files->error) &&
              snapshots_load(&snapshots, folder, files->error) &&
              check_front(files, fixture.source);
    files->had_sources |= json_is_true(json_object_get(fixture.source, SNAPSHOTS_HAD_SOURCES));
    snapshots_release(&snapshots);
    fixture_release(&fixture);
    free(traffic);
    free(folder);
    return ok || place(files->error, name);
}

static bool is_bare(const char *folder)
{
    struct error left_to_the_run;
    json_t *setup = workdir_read(folder, &left_to_the_run);
    bool has_none = setup && !workdir_has_sources(setup);
    json_decref(setup);
    return has_none;
}

/* From a recording that was copied elsewhere, `workdir` leads nowhere or to some other folder. */
bool named_files_check_workdir(struct named_files *files, const struct yamlx *name)
{
    if (!name)
        return true;
    const char *given = files->checks->workdir;
    char *folder = given ? mem_strdup(given) : scenario_file(files->scenario, name->text);
    const char *flaw = !file_is_folder(folder) ? "is not there"
                       : !given && files->had_sources && is_bare(folder)
                           ? "has no recipes or settings, and the recorded one had"
                           : NULL;
    if (flaw)
        error_set_at(files->error, name->line, name->column, "the working folder %s %s%s", folder,
                     flaw, given ? "" : "; --workdir names the one to use");
    free(folder);
    return !flaw;
}

bool named_files_check_fixture(struct named_files *files, const struct yamlx *name)
{
    if (!name)
        return true;
    struct fixture fixture = {0};
    char *folder = scenario_fixture(files->scenario, name->text, files->checks->bundled_fixtures);
    tell(files, folder);
    bool ok =
        file_is_folder(folder)
            ? fixture_load(&fixture, folder, files->error)
            : error_set(files->error,
                        "there is no fixture \"%s\" beside the scenario or among the bundled ones",
                        name->text);
    fixture_release(&fixture);
    free(folder);
    return ok || place(files->error, name);
}
