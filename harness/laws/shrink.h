/*
 * Smaller forms of a generated session. Laws need no expected values, so any part of a session can
 * be judged; the caller runs each form, and goes on from one that still fails in the same way.
 */
#ifndef LAWS_SHRINK_H
#define LAWS_SHRINK_H

#include "src/base/jsonx.h"

/*
 * A new session: the one that the edit with this index makes of `session`, or NULL past the last.
 * Edits that remove much come first. The result need not be a valid scenario.
 */
json_t *shrink_edit(const json_t *session, size_t index);

#endif
