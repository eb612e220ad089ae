/* What the shapes of all mocks are made of. Each mock's own shapes stand in its folder. */
#ifndef MOCKS_CORE_SPEC_H
#define MOCKS_CORE_SPEC_H

#include "src/base/shape.h"

extern const struct shape spec_positive, spec_text_or_integer, spec_condition;

/* Fails at the node's key, if it has one. */
bool spec_fail_at(const struct yamlx *node, const char *message, struct error *error);

/* Refuses a map that has `key` and also one of `others`. */
bool spec_excludes(const struct yamlx *map, const char *key, const char *const *others,
                   struct error *error);

/* Refuses a map that has `key` and neither `needed` nor `alternative`, which may be NULL. */
bool spec_needs(const struct yamlx *map, const char *key, const char *needed,
                const char *alternative, struct error *error);

bool spec_member_is(const struct yamlx *map, const char *key, const char *word);
bool spec_check_not_empty(const struct yamlx *node, struct error *error);
bool spec_check_headers(const struct yamlx *map, struct error *error);

/*
 * The shapes take any `wait_for` condition, since only a wait_for's owner knows what one means.
 * This passes each condition in a valid LLM reply, agent reply, agent or service to `check`, until
 * one fails.
 */
typedef bool spec_condition_check(void *arg, const struct yamlx *condition, struct error *error);
bool spec_check_conditions(const struct yamlx *spec, spec_condition_check *check, void *arg,
                           struct error *error);

/* For a mock on its own, where no condition could ever come true. */
bool spec_refuse_conditions(const struct yamlx *spec, struct error *error);

#endif
