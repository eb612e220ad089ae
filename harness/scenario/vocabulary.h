/*
 * Finds mistyped data. Any key may be data, so the grammar cannot refuse one; but a mistyped key
 * is never there, which is all that `never` and `absent` ask, and a gateway ignores one that it is
 * sent. Only near misses of known words are refused, which leaves a gateway's own members usable.
 */
#ifndef SCENARIO_VOCABULARY_H
#define SCENARIO_VOCABULARY_H

#include "src/base/yamlx.h"

/* `root` fits its grammar. Only of a gateway's events are the members known. */
bool vocabulary_check(const struct yamlx *root, bool is_gateways, struct error *error);

#endif
