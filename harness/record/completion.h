/* What an LLM said in a recorded reply of Chat Completions, streamed or not. */
#ifndef RECORD_COMPLETION_H
#define RECORD_COMPLETION_H

#include "src/base/jsonx.h"

/*
 * A new object with `text` and `calls`, a list of {id, name, arguments}; and with the reply's
 * `finish`, `usage` and `error`, if it has them. What cannot be read is passed over.
 */
json_t *completion_read(struct span body);

#endif
