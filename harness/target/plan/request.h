/* The HTTP request that a `plan` or `request` step sends. */
#ifndef TARGET_PLAN_REQUEST_H
#define TARGET_PLAN_REQUEST_H

#include "harness/run/trial.h"

struct request {
    const char *method, *path; /* borrowed from the step's node */
    struct headers headers;
    struct buf body;
    bool has_body;
};

/* Fills an empty request from an expanded step and the client's memory; or fails the trial. */
bool request_build(struct request *request, struct trial *trial, const struct yamlx *step,
                   const json_t *memory, const char *title);
void request_release(struct request *request);

#endif
