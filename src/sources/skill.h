/* A SKILL.md or a Claude subagent file as a source. The two differ only in a few keys. */
#ifndef SOURCES_SKILL_H
#define SOURCES_SKILL_H

#include "src/sources/diagnostic.h"
#include "src/sources/frontmatter.h"
#include "src/sources/source.h"

#define SKILL_MAX_NAME_BYTES 64

/*
 * Makes a source of kind SOURCE_SKILL or SOURCE_AGENT, or returns NULL having reported why not.
 * `stem` is its name if it gives no fit one. The caller sets its path and its bundle.
 */
struct source *skill_new(enum source_kind kind, const struct frontmatter *file, struct span stem,
                         const struct diagnostics *report);

#endif
