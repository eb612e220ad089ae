#include "harness/record/fair_copy.h"

#include <sys/stat.h>

#include "mocks/fixture/testkit.h"
#include "src/base/file.h"

static struct fixture raw;
static struct fair_copy copy;
static struct redactor *redactor;

static int begin(void **state __attribute__((unused)))
{
    redactor = redactor_new();
    return 0;
}

static int end(void **state __attribute__((unused)))
{
    fixture_release(&raw);
    fair_copy_release(&copy);
    redactor_free(redactor);
    return 0;
}

static void add(const char *reply)
{
    struct fixture_exchange *exchange = testkit_exchange(&raw, "POST /", "", reply);
    exchange->arrival = raw.count;
    fair_copy_update(&copy, redactor, &raw);
}

static const char *first_reply(void)
{
    return buf_text(&copy.traffic.exchanges[0].response.body);
}

#define FRESH_TEST(name) TEST_WITH(name, begin, end)

FRESH_TEST(an_exchange_is_cleaned_again_only_when_it_grows_or_a_secret_is_learnt)
{
    add("I saw k7Qz9x2Lm4Vb8");
    const char *before = first_reply();
    add("Nothing new");
    assert_ptr_equal(first_reply(), before);
    fixture_response_add(&raw.exchanges[0].response, span_of(" today"));
    add("Nor here");
    assert_string_equal(first_reply(), "I saw k7Qz9x2Lm4Vb8 today");
    add("{\"password\":\"k7Qz9x2Lm4Vb8\"}");
    assert_string_equal(first_reply(), "I saw " REDACTED " today");
}

/* Returns the inode of the first reply's file. */
static ino_t save(const char *folder, json_t *ledger)
{
    struct error error;
    struct fixture loaded = {0};
    copy.traffic.source = json_pack("{ss}", "kind", "recorded");
    assert_true(fixture_write_again(&copy.traffic, folder, folder, ledger, &error));
    assert_true(fixture_load(&loaded, folder, &error));
    assert_string_equal(buf_text(&loaded.exchanges[0].response.body), first_reply());
    fixture_release(&loaded);

    struct file_list list;
    struct stat status;
    assert_true(file_list(folder, &list, &error));
    char *path = file_join(folder, list.names[0]);
    assert_contains(path, "001-response");
    assert_int_equal(stat(path, &status), 0);
    free(path);
    file_list_release(&list);
    return status.st_ino;
}

FRESH_TEST(a_body_is_written_again_only_when_it_has_changed)
{
    struct error error;
    char *folder = file_make_scratch_folder("assay-fair-copy", &error);
    json_t *ledger = json_object();
    add("I saw k7Qz9x2Lm4Vb8");
    ino_t first = save(folder, ledger);
    add("{\"password\":\"another-0ne-9Xq2\"}");
    assert_int_equal(save(folder, ledger), first);
    add("{\"password\":\"k7Qz9x2Lm4Vb8\"}");
    assert_int_not_equal(save(folder, ledger), first);
    assert_true(file_remove_tree(folder, &error));
    json_decref(ledger);
    free(folder);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
