/* agents/planner.md: the planner's settings as frontmatter, and its prompt as the body. */
#ifndef SOURCES_PLANNER_FILE_H
#define SOURCES_PLANNER_FILE_H

#include "src/sources/permission.h"

struct planner_file {
    char *prompt;
    char *model;         /* as written, such as openrouter/openai/gpt-4.1; NULL if it names none */
    json_t *temperature; /* a number, or NULL */
    json_t *top_p;       /* likewise */
    int64_t steps;       /* 0 for no cap */
    struct permissions permissions;
};

/* The planner of a gateway that has no such file. */
void planner_file_init_default(struct planner_file *planner);

/* Reads a parsed file. The error has a line and column. Release *planner either way. */
bool planner_file_init(struct planner_file *planner, const struct yamlx *fields, const char *body,
                       struct error *error);
void planner_file_release(struct planner_file *planner);

#endif
