/*
 * A library as its operator sees it: every source, denied ones too, what was wrong with the files,
 * and what each tier costs in estimated tokens. `assay-gateway sources --help` has the fields.
 */
#ifndef GATEWAY_SOURCES_REPORT_H
#define GATEWAY_SOURCES_REPORT_H

#include "src/sources/library.h"

/* A new object {sources, diagnostics, sources_on, tokens}. It reads every bundle's files. */
json_t *sources_report(const struct library *library);

#endif
