#include "src/net/folder_watch.h"

#include "src/base/mem.h"
#include "src/net/loop_internal.h"

struct folder_watch {
    uv_fs_event_t handle;
    folder_watch_callback *changed;
    void *arg;
};

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    struct folder_watch *watch = (struct folder_watch *)handle;
    (void)events;
    watch->changed(watch->arg, name && status == 0 ? name : "");
}

struct folder_watch *folder_watch_new(struct loop *loop, const char *folder,
                                      folder_watch_callback *changed, void *arg,
                                      struct error *error)
{
    struct folder_watch *watch = mem_alloc(sizeof *watch);
    watch->changed = changed;
    watch->arg = arg;
    uv_fs_event_init(loop_uv(loop), &watch->handle);
    int status = uv_fs_event_start(&watch->handle, on_event, folder, 0);
    if (status == 0)
        return watch;
    error_set(error, "cannot watch %s: %s", folder, uv_strerror(status));
    folder_watch_free(watch);
    return NULL;
}

static void free_closed(uv_handle_t *handle)
{
    free(handle);
}

void folder_watch_free(struct folder_watch *watch)
{
    if (watch)
        uv_close((uv_handle_t *)&watch->handle, free_closed);
}
