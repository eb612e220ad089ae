/*
 * assay.yaml: the target, and its standing mocks. docs/reference/assay-yaml.md gives the keys. To
 * use one:
 *
 *     struct target_file *file = target_file_load(target_file_find(given), &error);
 *     struct target_launch launch = target_file_launch(file, loop);
 *     struct testbed *testbed = testbed_start(&launch, NULL, changed, arg, &error);
 *
 * testbed.h goes on from there. An owner with mocks of its own calls target_start in its place.
 */
#ifndef TARGET_TARGET_FILE_H
#define TARGET_TARGET_FILE_H

#include "harness/target/target.h"

#define TARGET_FILE_FORMAT 1
#define TARGET_FILE_MAX_BYTES (1024 * 1024)

struct target_file {
    char *path;   /* as the user would type it */
    char *folder; /* absolute */
    struct buf source;
    struct yamlx *root;
    const struct yamlx *settings; /* its `target` */
    const struct front *front;
    struct yamlx *called_by; /* taken from its agent, whose name is its key here; may be NULL */
};

extern const struct shape target_file_shape;

/* `given`; or, for NULL, the file of the working directory. NULL if there is neither. */
const char *target_file_find(const char *given);

/* An error names the file and the place. */
struct target_file *target_file_load(const char *path, struct error *error);

/*
 * As if a file in the working directory had the command front and one scripted agent, whose URL is
 * the last argument of `command`.
 */
struct target_file *target_file_of_command(const char *command, struct error *error);

void target_file_free(struct target_file *file);

/* It borrows from the file. Its keys are made up, and its time limits are the usual ones. */
struct target_launch target_file_launch(const struct target_file *file, struct loop *loop);

/* The port that the file fixes for "target", "llm" or a mock; or 0. `file` may be NULL. */
int target_file_port(const struct target_file *file, const char *name);

#endif
