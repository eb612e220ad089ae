#ifndef MATCH_PATH_H
#define MATCH_PATH_H

#include "src/base/jsonx.h"

/*
 * Like jsonx_get, but a key may hold dots, as "task.finished" does, and the longest key wins. An
 * index below 0 counts from the end, so -1 is the last item.
 */
const json_t *path_follow(const json_t *root, struct span path);

#endif
