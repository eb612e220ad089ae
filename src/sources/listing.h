/* Tier 1: the names and descriptions of what a shelf shows, and never a body. */
#ifndef SOURCES_LISTING_H
#define SOURCES_LISTING_H

#include "src/sources/shelf.h"

#define LISTING_MAX_PROMPT_SOURCES 100
#define LISTING_MAX_PROMPT_DESCRIPTION 360 /* code points */
#define LISTING_MAX_LINE_DESCRIPTION 160   /* likewise */
#define LISTING_MAX_PAGE_SOURCES 200
#define LISTING_MAX_TOOL_SOURCES 10
#define LISTING_MAX_SUGGESTIONS 3

/* Appends <available_sources>, or nothing if the shelf shows no goose recipe, skill or agent. */
void listing_add_prompt(const struct shelf *shelf, struct buf *out);

/* Appends the first few sources, a line each, for a tool's description. */
void listing_add_preview(const struct shelf *shelf, struct buf *out);

/*
 * The answer to load(): appends a page of sources under the headings of their kinds, after passing
 * over `offset` of them, and counts the rest. False, with nothing added, if that is past the end.
 */
bool listing_add_page(const struct shelf *shelf, uint64_t offset, struct buf *out);

/* Appends a sentence saying that no source has this name, and the names that are like it. */
void listing_add_unknown(const struct shelf *shelf, struct span name, struct buf *out);

#endif
