/* A shelf over real files. Each test runs in a folder of its own, and opens with SHELF_TEST. */
#ifndef SOURCES_SHELF_TESTKIT_H
#define SOURCES_SHELF_TESTKIT_H

#include "src/sources/folder_testkit.h"
#include "src/sources/shelf.h"

#define SHELF_TEST(name) TEST_WITH(name, folderkit_enter, shelfkit_leave)

int shelfkit_leave(void **state);

/* A skill whose body is "Body of NAME", with more lines of frontmatter. */
void shelfkit_put_skill(const char *name, const char *fields);
void shelfkit_add_remote(const char *name, const char *description);
void shelfkit_deny(const char *pattern);

/* Reads the folder, once a test. The shelf lasts until the test ends. */
struct shelf *shelfkit_open(void);

/* An empty buffer, which lasts until the next call or the end of the test. */
struct buf *shelfkit_buf(void);

#endif
