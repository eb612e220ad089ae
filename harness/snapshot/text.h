/* For snapshot.c and frames.c: how values become the lines of the newest snapshot. */
#ifndef SNAPSHOT_TEXT_H
#define SNAPSHOT_TEXT_H

#include "harness/snapshot/snapshot.h"

/* Takes `title`. */
struct snapshot *snapshot_begin(struct snapshots *snapshots, char *title);

/* Only a heading starts at the margin. */
void snapshot_add_heading(struct snapshots *snapshots, const char *kind, struct span name);
void snapshot_add_text(struct snapshots *snapshots, struct span text, int indent);
void snapshot_add_redacted_text(struct snapshots *snapshots, struct span text, int indent);
void snapshot_add_members(struct snapshots *snapshots, const json_t *value, int indent);

/* A new value: the JSON in `body` without its secrets, or null. */
json_t *snapshot_parse_redacted(struct span body);

/* Prepares the id under `key`. A gateway may make one up in any shape, so format 1 left it out. */
void snapshot_keep_id(const struct snapshots *snapshots, json_t *object, const char *key);

/* If the snapshots go by names: prepares the ids, times and durations anywhere in `value`. */
void snapshot_keep_named(const struct snapshots *snapshots, json_t *value);

#endif
