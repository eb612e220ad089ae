/* The report of sources_report.h, laid out for a terminal. */
#ifndef GATEWAY_SOURCES_TABLE_H
#define GATEWAY_SOURCES_TABLE_H

#include "src/base/jsonx.h"

/* Appends whole lines. No control character of a source's file gets through. */
void sources_table_write(struct buf *out, const json_t *report);

/* How many files the report says were skipped. */
size_t sources_table_count_skipped(const json_t *report);

#endif
