/* What the files that read and write a fixture's folder share. */
#ifndef MOCKS_FIXTURE_DISK_H
#define MOCKS_FIXTURE_DISK_H

#include "mocks/fixture.h"

/* A new string: what FIXTURE_SEAL holds for this manifest, as sha256sum would print it. */
char *fixture_seal(struct span manifest);

/* Notes the hash of a file just written; and tells whether one is untouched since, and its size. */
void fixture_ledger_add(json_t *ledger, const char *path, const char *hash);
bool fixture_ledger_has(const json_t *ledger, const char *path, const char *hash, size_t *size);

/*
 * The two layouts. Each may leave a part in *fixture when it fails. `names` is an object, which
 * gains a key for each file that belongs to the fixture. A body that `ledger` has is not read,
 * and stays empty; NULL has none.
 */
bool fixture_read_sealed(struct fixture *fixture, const char *folder, json_t *names,
                         const json_t *ledger, struct error *error);
bool fixture_read_bare(struct fixture *fixture, const char *folder, struct error *error);

#endif
