#include "harness/record/store.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/file.h"

void store_release(struct store *store)
{
    free(store->draft);
    free(store->refuge);
    store->latest = store->draft = store->refuge = NULL;
}

static bool is_free(const struct store *store, struct error *error)
{
    if (!store->may_replace(store->folder, error))
        return false;
    struct file_list list = {0};
    bool ok =
        store->replaces || !file_exists(store->folder) || file_list(store->folder, &list, error);
    if (ok && list.count)
        ok = error_set(error, "%s holds an earlier recording; give --replace, or another --out",
                       store->folder);
    file_list_release(&list);
    return ok;
}

bool store_check(const struct store *store, struct error *error)
{
    char *parent = file_parent(store->folder);
    bool ok = is_free(store, error) && file_make_folders(parent, error);
    if (ok && access(parent, W_OK | X_OK) != 0)
        ok = error_set(error, "%s: %s", parent, strerror(errno));
    free(parent);
    return ok;
}

/* One that an earlier recorder left is a recording too, so this takes the next free name. */
static bool claim_draft(struct store *store, struct error *error)
{
    struct span folder = span_of(store->folder);
    while (span_ends_with(folder, "/"))
        folder.size--;
    for (int number = 1; !store->draft; number++) {
        char *path = number == 1 ? buf_format("%.*s.unfinished", SPAN_ARGS(folder))
                                 : buf_format("%.*s.unfinished-%d", SPAN_ARGS(folder), number);
        if (mkdir(path, 0777) == 0) {
            store->draft = path;
            break;
        }
        bool is_taken = errno == EEXIST || error_set(error, "%s: %s", path, strerror(errno));
        free(path);
        if (!is_taken)
            return false;
    }
    return true;
}

static void remove_folder(char **folder)
{
    struct error ignored; /* a newer recording is in place, whatever becomes of this one */
    if (*folder)
        file_remove_tree(*folder, &ignored);
    free(*folder);
    *folder = NULL;
}

/* An older draft may still hold a secret that has been learnt since, so only one is left. */
bool store_keep(struct store *store, struct error *error)
{
    if (claim_draft(store, error) && store->write(store->arg, store->draft, error)) {
        store->latest = store->draft;
        remove_folder(&store->refuge);
        return true;
    }
    struct error second;
    if (!store->refuge)
        store->refuge = file_make_scratch_folder("assay-recording", &second);
    if (store->refuge && store->write(store->arg, store->refuge, &second)) {
        store->latest = store->refuge;
        remove_folder(&store->draft);
        return true;
    }
    if (store->latest != store->draft)
        remove_folder(&store->draft);
    if (store->latest != store->refuge)
        remove_folder(&store->refuge);
    return false;
}

bool store_finish(struct store *store, struct error *error)
{
    if (is_free(store, error) && store->write(store->arg, store->folder, error)) {
        remove_folder(&store->draft);
        remove_folder(&store->refuge);
        store->latest = NULL;
        return true;
    }
    struct error ignored; /* the first failure is the one to report */
    if (store_keep(store, &ignored))
        return error_prefix(error, "the recording is kept in %s", store->latest);
    if (store->latest)
        error_prefix(error, "what was recorded so far is kept in %s", store->latest);
    return false;
}
