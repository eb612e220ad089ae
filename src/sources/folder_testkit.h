/* A scratch folder for one test, which is its working directory while it runs. */
#ifndef SOURCES_FOLDER_TESTKIT_H
#define SOURCES_FOLDER_TESTKIT_H

#include "src/base/testkit.h"

/* Both return what cmocka wants of a set-up or a teardown. */
int folderkit_enter(void **state);
int folderkit_leave(void);

const char *folderkit_path(void);

/* Writes a file there, and makes the folders above it. */
void folderkit_put(const char *path, const char *contents);

#endif
