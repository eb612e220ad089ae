/* Validates HTTP exchanges against an OpenAPI 3.1 file. See docs/reference/command-line.md. */
#ifndef SCHEMA_OPENAPI_H
#define SCHEMA_OPENAPI_H

#include "harness/traffic/event_stream.h"
#include "src/net/headers.h"

#define OPENAPI_MAX_BYTES (4 * 1024 * 1024)

struct openapi;

/* Reads YAML or JSON, and prepares the schemas of every operation. An error names the file. */
struct openapi *openapi_load(const char *path, struct error *error);
void openapi_free(struct openapi *api);

struct openapi_exchange {
    const char *method, *target;
    const struct headers *request_headers;
    struct span request;
    int status;
    const struct headers *headers; /* the reply's */
    struct span reply;
    const struct event_stream *stream; /* NULL unless the reply was read as events */
};

/*
 * An error reads as: `event 3 (final): $.usage.cost is not documented`. If it is an event's, that
 * one's index is put in *at_fault.
 */
bool openapi_check(const struct openapi *api, const struct openapi_exchange *exchange,
                   size_t *at_fault, struct error *error);

#endif
