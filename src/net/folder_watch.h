/* Tells of changes to the entries of one folder, by the system's file events. */
#ifndef NET_FOLDER_WATCH_H
#define NET_FOLDER_WATCH_H

#include "src/base/error.h"
#include "src/net/loop.h"

struct folder_watch;

/*
 * `name` is the entry that was made, written, renamed or removed; "" if the system does not say.
 * One change may be told several times. Events wait for the loop while it is not running.
 */
typedef void folder_watch_callback(void *arg, const char *name);

struct folder_watch *folder_watch_new(struct loop *loop, const char *folder,
                                      folder_watch_callback *changed, void *arg,
                                      struct error *error);
void folder_watch_free(struct folder_watch *watch);

#endif
