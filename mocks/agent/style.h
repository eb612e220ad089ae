/*
 * Styles: unusual ways to write a reply that the specifications allow, and so a client must read.
 * A style is one of style_shape's words, or NULL for the usual way.
 */
#ifndef MOCKS_AGENT_STYLE_H
#define MOCKS_AGENT_STYLE_H

#include "src/base/shape.h"

extern const struct shape style_shape;

/* Changes a task, message or update that is spelled for the wire. */
void style_restate(const char *style, json_t *value);

/* A new string: the server-sent event that carries `json`, which is on one line. */
char *style_new_event(const char *style, struct span json, bool is_first);

#endif
