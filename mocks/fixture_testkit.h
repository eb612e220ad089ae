/* Builds fixtures in memory, for the tests of what reads them. */
#ifndef MOCKS_FIXTURE_TESTKIT_H
#define MOCKS_FIXTURE_TESTKIT_H

#include "mocks/fixture.h"
#include "src/base/testkit.h"

/*
 * Adds an exchange with status 200. `line` is "METHOD TARGET". In both bodies ' stands for ".
 * A reply that holds a | is chunked, and cut there.
 */
struct fixture_exchange *testkit_exchange(struct fixture *fixture, const char *line,
                                          const char *request, const char *reply);

/* Compares a response's body and chunks with `reply`, written as above. */
void testkit_assert_reply(const struct fixture_response *response, const char *reply);

#endif
