/* The agent kind `replay`, which answers from a fixture with the recorded bytes. */
#ifndef MOCKS_AGENT_BEHAVIOURS_REPLAY_H
#define MOCKS_AGENT_BEHAVIOURS_REPLAY_H

#include "mocks/core/journal.h"

/* A request that is not in the fixture gets an error of Assay's own, whose message starts so. */
#define REPLAY_MISS_PREFIX "assay replay: "
bool replay_was_missed(const struct journal_entry *entry);

/*
 * The folder that `fixture` names, for the caller to free: the one seen from `folder` if there is
 * one, or else the one below `bundled`. Either may be NULL: the working directory, and no bundle.
 */
char *replay_locate(const char *fixture, const char *folder, const char *bundled,
                    struct error *error);

#endif
