/* What the harness's tests share: YAML from text, and files in a folder of the test's own. */
#ifndef SCENARIO_TESTKIT_H
#define SCENARIO_TESTKIT_H

#include "src/base/testkit.h"
#include "src/base/yamlx.h"

struct yamlx *testkit_yaml(const char *text);

/* A setup and teardown that run a test in an empty working directory. */
int testkit_enter_scratch(void **state);
int testkit_leave_scratch(void **state);

#define SCRATCH_TEST(name) TEST_WITH(name, testkit_enter_scratch, testkit_leave_scratch)

void testkit_write(const char *path, const char *text);

/* Writes `text`, and then a comment that brings the file to `size` bytes. */
void testkit_write_padded(const char *path, const char *text, size_t size);

#endif
