/*
 * The two indexes of a live catalog. Reading one checks it, and gives it back in a form that can be
 * trusted: an entry that is bad, or past a limit, has been dropped and counted as omitted.
 * Lengths are in code points, and times in milliseconds since 1970.
 */
#ifndef PROTO_LIVE_INDEX_H
#define PROTO_LIVE_INDEX_H

#include "src/base/jsonx.h"

#define LIVE_INDEX_SKILLS "skill://index.json"
#define LIVE_INDEX_AUTOMATIONS "automation://index.json"
#define LIVE_INDEX_SCHEMA "https://schemas.agentskills.io/discovery/0.2.0/schema.json"

#define LIVE_INDEX_MAX_WORD 64   /* a skill's name; a state, a status and the like */
#define LIVE_INDEX_MAX_ID 160    /* an automation's id; a time zone */
#define LIVE_INDEX_MAX_TEXT 1024 /* everything else */
#define LIVE_INDEX_MAX_AUTOMATIONS 25

/* A new {omitted, skills}, in the server's order and with each name once; or NULL. */
json_t *live_index_read_skills(struct span text, struct error *error);

/* A new {fetchedAt, total, omitted, automations}, in which the counts add up; or NULL. */
json_t *live_index_read_automations(struct span text, struct error *error);

/* Appends an automation's schedule in words, unescaped. False if it is not a schedule. */
bool live_index_add_schedule(struct buf *out, const json_t *schedule);

#endif
