/* For view.c and view_frames.c: how values become the lines of the newest view. */
#ifndef RECORD_SNAPSHOT_TEXT_H
#define RECORD_SNAPSHOT_TEXT_H

#include "harness/record/snapshot.h"

/* Takes `title`. */
struct view *view_begin(struct views *views, char *title);

/* Only a heading starts at the margin. */
void view_add_heading(struct views *views, const char *kind, struct span name);
void view_add_text(struct views *views, struct span text, int indent);
void view_add_members(struct views *views, const json_t *value, int indent);

/* A new value: the JSON in `body` without its secrets, or null. */
json_t *view_parse_redacted(struct span body);

/* Prepares the id under `key`. A gateway may make one up in any shape, so format 1 left it out. */
void view_keep_id(const struct views *views, json_t *object, const char *key);

#endif
