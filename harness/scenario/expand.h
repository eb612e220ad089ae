/* Puts captured values in place of `${name}` and `${name.key}`. */
#ifndef SCENARIO_EXPAND_H
#define SCENARIO_EXPAND_H

#include "harness/scenario/grammar.h"

#define EXPAND_MAX_BYTES (64 * 1024 * 1024) /* of text that one call may insert */

/*
 * Returns a copy of `node` (a step, an agent, `files`, `config` or `env`) for the caller to free,
 * with every position kept. `captures` is an object, and holds the built-in names too.
 *
 * What is inserted is data. It is marked `inserted`, so that its keys never act as matcher words;
 * it is quoted inside a regular expression; and it is not expanded again. A step's `meanwhile` is
 * copied as it is, to be expanded when its own steps start.
 *
 * A reference that leads nowhere gives NULL, and its line and column in *error.
 */
struct yamlx *expand_captures(const struct yamlx *node, const json_t *captures,
                              struct error *error);

/* The same for a step, which is then validated again, since a capture may have any type. */
struct yamlx *expand_step(const struct grammar *grammar, const struct yamlx *step,
                          const json_t *captures, struct error *error);

enum expand_piece {
    EXPAND_END,
    EXPAND_TEXT,
    EXPAND_REFERENCE, /* the piece is what stands between the braces */
    EXPAND_UNCLOSED,
};

/* Moves the next piece of a scalar's text from the front of *rest to *piece. */
enum expand_piece expand_next(struct span *rest, struct span *piece);

#endif
