/*
 * The rules under `permission` in the planner's file:
 *
 *     permission:
 *       recipe:
 *         "secret-*": deny
 *       delegate: deny
 *
 * In a pattern * is any run without / or :, ** is any run, and ? is one character; a lone * matches
 * every name. The most specific match decides, and the earlier on a tie. With no match the answer
 * is yes, and `ask` acts as `allow`, since a gateway has nobody to ask.
 *
 * A pattern is as specific as it is long, less 1 if it has * and less 11 if it has **. A lone * is
 * the least specific.
 */
#ifndef SOURCES_PERMISSION_H
#define SOURCES_PERMISSION_H

#include "src/base/yamlx.h"

struct permission_rule;

/* `struct permissions permissions = {0}` allows everything. */
struct permissions {
    struct permission_rule *rules;
    size_t count;
};

/* Appends the rules in `node`, which may be NULL. The error has a line and column. */
bool permissions_read(struct permissions *permissions, const struct yamlx *node,
                      struct error *error);
struct permissions permissions_copy(const struct permissions *permissions);
void permissions_release(struct permissions *permissions);

bool permissions_allow(const struct permissions *permissions, const char *key, const char *name);

/* Whether a rule under `key` denies every name, and none makes an exception. */
bool permissions_deny_all(const struct permissions *permissions, const char *key);

#endif
