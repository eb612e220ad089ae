#include "src/sources/bundle_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include "src/sources/shelf_testkit.h"

static void assert_refused(const char *bundle, const char *path, const char *reason)
{
    struct error error;
    assert_false(bundle_file_read(bundle, path, shelfkit_buf(), &error));
    assert_contains(error.message, reason);
}

SHELF_TEST(no_link_or_dot_leads_out_of_the_bundle)
{
    folderkit_put("bundle/docs/in.md", "Inside");
    folderkit_put("outside/out.md", "Outside");
    assert_int_equal(symlink("../outside/out.md", "bundle/link.md"), 0);
    assert_int_equal(symlink("../outside", "bundle/linked"), 0);
    assert_int_equal(symlink("outside", "swapped"), 0);
    assert_refused("bundle", "link.md", "cannot be opened");
    assert_refused("bundle", "linked/out.md", "cannot be opened");
    assert_refused("swapped", "out.md", "cannot be opened");
    assert_refused("bundle", "../outside/out.md", "not part of the bundle");
    assert_refused("bundle", "/docs/in.md", "not part of the bundle");

    struct error error;
    struct buf *out = shelfkit_buf();
    assert_true(bundle_file_read("bundle", "docs/in.md", out, &error));
    assert_string_equal(buf_text(out), "Inside");
}

SHELF_TEST(a_pipe_is_refused_without_waiting)
{
    assert_int_equal(mkfifo("pipe.md", 0600), 0);
    assert_refused(".", "pipe.md", "not a regular file");
    assert_refused(".", "", "not a regular file");
}

SHELF_TEST(a_file_may_fill_the_limit)
{
    struct error error;
    folderkit_put("big.txt", "");
    assert_int_equal(truncate("big.txt", (off_t)BUNDLE_FILE_MAX_BYTES), 0);
    assert_true(bundle_file_read(".", "big.txt", shelfkit_buf(), &error));
    assert_int_equal(truncate("big.txt", (off_t)BUNDLE_FILE_MAX_BYTES + 1), 0);
    assert_refused(".", "big.txt", "larger than");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
