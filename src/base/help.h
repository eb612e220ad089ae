/*
 * A command's --help. The man pages and the shell completion are made from this text, by
 * ci/package/manuals/, so its layout is fixed:
 *
 *     Usage: NAME OPERANDS
 *
 *     Paragraphs start in the first column.
 *
 *     A heading:
 *       a term  two or more spaces, and what it means,
 *               which may go on in lines that are indented further
 */
#ifndef BASE_HELP_H
#define BASE_HELP_H

#include <stdio.h>

#include "src/base/options.h"

void help_print(const struct command_line *line, FILE *file);

#endif
