/* What the files that read and write a fixture's folder share. */
#ifndef MOCKS_FIXTURE_DISK_H
#define MOCKS_FIXTURE_DISK_H

#include "mocks/fixture.h"

/* A new string: what FIXTURE_SEAL holds for this manifest, as sha256sum would print it. */
char *fixture_seal(struct span manifest);

/*
 * The two layouts. Each may leave a part in *fixture when it fails. `names` is an object, which
 * gains a key for each file that belongs to the fixture.
 */
bool fixture_read_sealed(struct fixture *fixture, const char *folder, json_t *names,
                         struct error *error);
bool fixture_read_bare(struct fixture *fixture, const char *folder, struct error *error);

#endif
