/* HTTP header fields, in order and as spelled. `struct headers headers = {0}` is empty. */
#ifndef NET_HEADERS_H
#define NET_HEADERS_H

#include "src/base/jsonx.h"

struct header {
    char *name;
    char *value;
};

struct headers {
    struct header *fields;
    size_t count;
};

void headers_release(struct headers *headers);

/*
 * Adds a copy of a field. Returns false and adds nothing if the name is no token or the value holds
 * a control character, so no text can ever start a field of its own.
 */
bool headers_add(struct headers *headers, const char *name, const char *value);
void headers_add_all(struct headers *headers, const struct headers *more);

/* The first value under `name`, ignoring case, or NULL. `headers` may be NULL. */
const char *headers_get(const struct headers *headers, const char *name);

/* Whether Content-Type is `media_type`, whatever its case and parameters. */
bool headers_have_media_type(const struct headers *headers, const char *media_type);

/* A new object with lower-case names. Repeated fields are joined by ", ". */
json_t *headers_to_json(const struct headers *headers);

#endif
