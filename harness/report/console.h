/*
 * Prints results on standard output. A terminal gets a progress line, and colour unless NO_COLOR is
 * set; a pipe, a file or TERM=dumb gets neither. Whatever is printed first wipes the progress line.
 */
#ifndef REPORT_CONSOLE_H
#define REPORT_CONSOLE_H

#include "harness/report/report.h"

void console_show_progress(size_t done, size_t total, size_t failed);

void console_print_headline(const struct result *result);

/* Each one in full. */
void console_print_failures(const struct report *report);
void console_print_warnings(const struct report *report);

/* A blank line, and the closing ones. */
void console_print_summary(const struct report *report);

#endif
