#include "src/base/file.h"
#include "src/base/testkit.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static struct error error;

TEST(a_file_is_read_up_to_its_limit)
{
    struct buf text = {0};
    char *folder = file_make_scratch_folder("file-test", &error);
    char *path = file_join(folder, "a/b/c.txt");
    assert_true(file_write(path, span_of("12345"), &error));
    assert_true(file_read(path, 5, &text, &error));
    assert_string_equal(buf_text(&text), "12345");
    assert_false(file_read(path, 4, &text, &error));
    assert_contains(error.message, "c.txt: larger than the limit of 4 bytes");
    assert_false(file_read(folder, 5, &text, &error));
    assert_true(file_remove_tree(folder, &error));
    assert_false(file_exists(folder));
    buf_release(&text);
    free(path);
    free(folder);
}

TEST(removing_a_tree_leaves_what_its_links_point_at)
{
    struct file_list list;
    char *kept = file_make_scratch_folder("file-test", &error);
    char *removed = file_make_scratch_folder("file-test", &error);
    char *paths[] = {file_join(kept, "b"), file_join(kept, "B"), file_join(removed, "link")};
    assert_true(file_write(paths[0], span_of(""), &error));
    assert_true(file_write(paths[1], span_of(""), &error));
    assert_int_equal(symlink(kept, paths[2]), 0);
    assert_true(file_remove_tree(removed, &error));

    assert_true(file_list(kept, &list, &error));
    assert_int_equal(list.count, 2);
    assert_string_equal(list.names[0], "B");
    assert_true(file_remove_tree(kept, &error));
    file_list_release(&list);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        free(paths[i]);
    free(kept);
    free(removed);
}

static void assert_holds(const char *path, const char *expected)
{
    struct buf text = {0};
    assert_true(file_read(path, 100, &text, &error));
    assert_string_equal(buf_text(&text), expected);
    buf_release(&text);
}

TEST(redirected_output_is_added_to_and_another_link_is_overwritten)
{
    char *folder = file_make_scratch_folder("file-test", &error);
    char *path = file_join(folder, "out"), *link = file_join(folder, "link");
    int saved = dup(STDOUT_FILENO), file = open(path, O_WRONLY | O_CREAT, 0600);
    fflush(stdout);
    dup2(file, STDOUT_FILENO);
    printf("before ");
    bool written = file_write("/dev/stdout", span_of("report"), &error);
    printf(" after");
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    assert_true(written);
    assert_holds(path, "before report after");

    assert_int_equal(symlink(path, link), 0);
    assert_true(file_write(link, span_of("new"), &error));
    assert_holds(path, "new");
    assert_true(file_remove_tree(folder, &error));
    close(file);
    close(saved);
    free(link);
    free(path);
    free(folder);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
