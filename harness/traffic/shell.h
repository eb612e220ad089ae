#ifndef TRAFFIC_SHELL_H
#define TRAFFIC_SHELL_H

#include "src/base/buf.h"

/* Appends `word` to a command for sh, after a space if need be, quoted so that it stays one word.
 */
void shell_add_word(struct buf *command, const char *word);

/* Appends a space and the option -H, as curl and its kin take a header. */
void shell_add_header(struct buf *command, const char *name, const char *value);

#endif
