/* What the user sends to a target that is being recorded: texts, or else the lines of a file. */
#ifndef RECORD_MESSAGES_H
#define RECORD_MESSAGES_H

#include "src/base/options.h"
#include "src/base/span.h"
#include "src/net/loop.h"

#define MESSAGES_MAX_BYTES (1024 * 1024) /* of one */

struct messages;

/* `text` is empty after the last, and `flaw` then says why one could not be read, or is NULL. */
typedef void messages_callback(void *arg, struct span text, const char *flaw);

bool messages_check(struct span text, struct error *error);

/* `texts` must outlive it, and each must pass that check. If there are none, it reads `fd`. */
struct messages *messages_new(struct loop *loop, const struct arguments *texts, int fd,
                              messages_callback *got, void *arg);
void messages_free(struct messages *messages);

/* `got` follows once, from the loop, which runs on while a person types. Blank lines are skipped.
 */
void messages_ask(struct messages *messages);

#endif
