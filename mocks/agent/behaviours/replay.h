/*
 * The agent kind `replay`, which answers from a fixture with the recorded bytes. Its own keys:
 *
 *     fixture      text, required: a folder, as seen from the options' `folder`
 *     live_id      boolean: put the request's JSON-RPC id in place of the recorded one
 *     live_origin  boolean, true by default: put this agent's address in place of the recorded ones
 *
 * It fails to start if the fixture is missing or has changed, and the error names the file.
 */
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
