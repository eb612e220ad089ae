/*
 * An agent may sign a text that holds a secret. Its signature no longer fits once the secret is
 * gone, and a replayed target would refuse what it had accepted. So that agent gets a stand-in key
 * throughout the recording, and whatever its own key had signed is signed again. A signature that
 * was wrong stays wrong.
 */
#ifndef RECORD_SIGNATURES_H
#define RECORD_SIGNATURES_H

#include "mocks/fixture/fixture.h"

/* `clean` has the exchanges of `raw`, without their secrets. It may have been mended before. */
void signatures_mend(struct fixture *clean, const struct fixture *raw);

#endif
