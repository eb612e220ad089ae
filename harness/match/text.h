/* The matcher words that look at every string inside a value. `node` is the word's operand. */
#ifndef MATCH_TEXT_H
#define MATCH_TEXT_H

#include "harness/match/subject.h"

/* `contains`, or `lacks` if the text is not `wanted`. */
bool text_contains(const struct yamlx *node, const struct subject *subject, bool wanted);
bool text_matches(const struct yamlx *node, const struct subject *subject);

#endif
