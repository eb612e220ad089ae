/* A command's --help, from its table. ci/package/manuals has a second help_print, for man pages. */
#ifndef BASE_HELP_H
#define BASE_HELP_H

#include <stdio.h>

#include "src/base/options.h"

void help_print(const struct command_line *line, FILE *file);

#endif
