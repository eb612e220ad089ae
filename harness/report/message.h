/* An HTTP message as the text that a moment keeps: its first line, headers, a blank line and body.
 */
#ifndef REPORT_MESSAGE_H
#define REPORT_MESSAGE_H

#include "src/base/buf.h"
#include "src/net/headers.h"

#define MESSAGE_MAX_BODY_BYTES ((size_t)32 * 1024)

/*
 * A new string. Only well-known, harmless headers keep their values, a NUL is spelt out, and a body
 * past the limit is cut, with a line that says so.
 */
char *message_new(const char *first_line, const struct headers *headers, struct span body);

/* The same, with the usual first lines. A status of 0 means that no reply came, and gives NULL. */
char *message_request(const char *method, const char *target, const struct headers *headers,
                      struct span body);
char *message_reply(int status, const struct headers *headers, struct span body);

/*
 * Appends `message`, with its body indented if that is JSON. Returns the part of *out that holds
 * the value at `path`, as jsonx_get reads it; empty if `path` is NULL or leads nowhere.
 */
struct span message_lay_out(struct buf *out, const char *message, const char *path);

#endif
