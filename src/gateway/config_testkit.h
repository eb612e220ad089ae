/* For tests of settings: each runs in an empty folder, with no variable set. */
#ifndef GATEWAY_CONFIG_TESTKIT_H
#define GATEWAY_CONFIG_TESTKIT_H

#include "src/base/testkit.h"
#include "src/gateway/config.h"

#define FOLDER_TEST(name) TEST_WITH(name, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

/* Writes any file; and gateway.config.json, from JSON that is written with ' for ". */
void put(const char *path, const char *text);
void put_config(const char *json);

/* Both read the settings into `config`. One expects that to work, and one an error with these
 * words. */
extern struct config config;
void load(void);
void assert_refused(const char *message);

#endif
