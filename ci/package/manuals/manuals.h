/*
 * Man pages and shell completion, made from the commands' tables (src/base/options.h).
 *
 * These files do not ship. The makefile links a copy of each program with them in place of
 * src/base/help.c. Asked for --help, that copy walks through its commands, and writes their manuals
 * below the working directory. SOURCE_DATE_EPOCH dates the pages.
 */
#ifndef MANUALS_MANUALS_H
#define MANUALS_MANUALS_H

#include "src/base/buf.h"
#include "src/base/options.h"

struct page {
    const struct command_line *line;
    const struct page *parent; /* NULL for the program's own */
    const char *summary;       /* what the parent's table says of it; NULL likewise */
};

/* Appends `text` with `new` for each `old`. */
void manuals_add_replaced(struct buf *out, struct span text, char old, const char *new);

void man_add_page(struct buf *out, const struct page *page, int64_t unix_ms);

/* A script is made of the parts that were added for each of the program's commands. */
void bash_add_command(struct buf *parts, const struct command_line *line);
void bash_add_script(struct buf *out, const char *program, const char *parts);
void zsh_add_command(struct buf *parts, const struct command_line *line);
void zsh_add_script(struct buf *out, const char *program, const char *parts);

#endif
