#include <stdio.h>
#include <unistd.h>

#include "mocks/fixture_disk.h"
#include "mocks/fixture_testkit.h"
#include "src/base/file.h"

#define SOURCE "\"source\":{\"kind\":\"constructed\"}"
#define GET "\"request\":{\"method\":\"GET\",\"target\":\"/\"}"

static struct error error;
static char *scratch;

/* Each test runs in an empty folder, and calls its fixture "f". */
static int enter_scratch(void **state __attribute__((unused)))
{
    scratch = file_make_scratch_folder("fixture-test", &error);
    return !scratch || chdir(scratch) != 0;
}

static int leave_scratch(void **state __attribute__((unused)))
{
    bool ok = chdir("/") == 0 && file_remove_tree(scratch, &error);
    free(scratch);
    return !ok;
}

static void put(const char *path, const char *text)
{
    assert_true(file_write(path, span_of(text), &error));
}

static void put_manifest(const char *text)
{
    char *seal = fixture_seal(span_of(text));
    put("f/manifest.json", text);
    put("f/manifest.sha256", seal);
    free(seal);
}

static bool write_sample(const char *folder)
{
    struct fixture fixture = {0};
    struct fixture_exchange *exchange = testkit_exchange(&fixture, "POST /?a=1", "{}", "ab|c");
    headers_add(&exchange->request.headers, "Content-Type", "application/json");
    headers_add(&exchange->response.headers, "X-Twice", "1");
    headers_add(&exchange->response.headers, "X-Twice", "b: 2");
    fixture_response_add(&exchange->response, (struct span){"\0\xff", 2});
    exchange->response.cut = true;
    testkit_exchange(&fixture, "GET /card", "", "")->response.status = 404;
    bool ok = fixture_write(&fixture, folder, &error);
    fixture_release(&fixture);
    return ok;
}

static void assert_loads(size_t count)
{
    struct fixture fixture = {0};
    if (!fixture_load(&fixture, "f", &error))
        fail_msg("%s", error.message);
    assert_int_equal(fixture.count, count);
    fixture_release(&fixture);
}

static void assert_refused(const char *reason)
{
    struct fixture fixture = {0};
    assert_false(fixture_load(&fixture, "f", &error));
    assert_contains(error.message, reason);
    assert_int_equal(fixture.count, 0);
}

TEST(what_is_written_loads_the_same)
{
    struct fixture fixture = {0};
    assert_true(write_sample("f/"));
    assert_true(fixture_load(&fixture, "f", &error));
    assert_int_equal(fixture.count, 2);
    assert_json(fixture.source, "{'kind':'constructed'}");

    const struct fixture_exchange *first = &fixture.exchanges[0];
    assert_string_equal(first->request.target, "/?a=1");
    assert_span(buf_span(&first->request.body), "{}");
    assert_string_equal(first->response.headers.fields[1].value, "b: 2");
    assert_int_equal(first->response.body.size, 5);
    assert_memory_equal(first->response.body.data, "abc\0\xff", 5);
    assert_int_equal(first->response.chunk_count, 3);
    assert_memory_equal(first->response.chunks, ((size_t[]){2, 1, 2}), 3 * sizeof(size_t));
    assert_true(first->response.cut);
    assert_int_equal(fixture.exchanges[1].response.status, 404);
    assert_false(fixture.exchanges[1].response.chunked);
    fixture_release(&fixture);
}

static void assert_every_byte_counts(const char *path)
{
    struct buf bytes = {0};
    assert_true(file_read(path, SIZE_MAX, &bytes, &error));
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.data[i] ^= 0x20;
        assert_true(file_write(path, buf_span(&bytes), &error));
        assert_refused(path);
        bytes.data[i] ^= 0x20;
    }
    assert_int_equal(remove(path), 0);
    assert_refused(path);
    assert_true(file_write(path, buf_span(&bytes), &error));
    buf_release(&bytes);
}

TEST(any_changed_byte_or_missing_file_is_named)
{
    assert_true(write_sample("f"));
    assert_every_byte_counts("f/manifest.json");
    assert_every_byte_counts("f/manifest.sha256");
    assert_every_byte_counts("f/001-request.json");
    assert_every_byte_counts("f/001-response.bin");
    assert_loads(2);
}

TEST(a_bad_manifest_is_explained)
{
    static const char *const cases[][2] = {
        {"{\n]", "f/manifest.json:2:"},
        {"{\"format\":2}", "format 2 needs a newer assay"},
        {"{\"format\":\"1\"}", "`format` must be"},
        {"{\"exchanges\":[]}", "`source.kind` must be"},
        {"{" SOURCE "}", "`exchanges` must be a list"},
        {"{" SOURCE ",\"exchanges\":[{}]}", "exchange 1: `request` needs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_manifest(cases[i][0]);
        assert_refused(cases[i][1]);
    }
}

/* Seals a manifest of `count` equal exchanges, whose response has these members. */
static void put_responses(size_t count, const char *members)
{
    struct buf text = {0};
    buf_add_text(&text, "{" SOURCE ",\"exchanges\":[");
    for (size_t i = 0; i < count; i++)
        buf_printf(&text, "%s{" GET ",\"response\":{%s}}", i ? "," : "", members);
    buf_add_text(&text, "]}");
    put_manifest(buf_text(&text));
    buf_release(&text);
}

TEST(a_bad_response_is_explained)
{
    static const char *const cases[][2] = {
        {"\"status\":199", "a `status` from 200 to 599"},
        {"\"status\":200,\"headers\":[\"A: b\\r\\nC: d\"]", "`headers` must be"},
        {"\"status\":200,\"chunks\":[1]", "`chunks` must list"},
        {"\"status\":200,\"chunks\":[0]", "`chunks` must list"},
        {"\"status\":200,\"cut\":true", "needs `chunks`"},
        {"\"status\":200,\"body\":{\"file\":\"../x\",\"sha256\":\"0\"}", "in the fixture's folder"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_responses(1, cases[i][0]);
        assert_refused(cases[i][1]);
    }
}

TEST(exchanges_are_limited)
{
    put_responses(FIXTURE_MAX_EXCHANGES, "\"status\":200");
    assert_loads(FIXTURE_MAX_EXCHANGES);
    put_responses(FIXTURE_MAX_EXCHANGES + 1, "\"status\":200");
    assert_refused("limit of 10000 exchanges");
}

TEST(a_fixture_that_would_not_load_replaces_nothing)
{
    struct fixture fixture = {0};
    assert_true(write_sample("f"));
    testkit_exchange(&fixture, "GET no-slash", "", "");
    assert_false(fixture_write(&fixture, "f", &error));
    assert_contains(error.message, "starts with /");
    assert_loads(2);
    fixture_release(&fixture);
}

TEST(a_body_is_limited)
{
    put("f/agent-card.json", "");
    assert_int_equal(truncate("f/agent-card.json", FIXTURE_MAX_BODY_BYTES), 0);
    assert_loads(1);
    assert_int_equal(truncate("f/agent-card.json", FIXTURE_MAX_BODY_BYTES + 1), 0);
    assert_refused("f/agent-card.json: larger than the limit");
}

TEST(a_bare_task_gets_an_envelope_and_no_other_change)
{
    struct fixture fixture = {0};
    put("f/final-task.json", "{ \"n\": 1.50 }\n");
    assert_true(fixture_load(&fixture, "f", &error));
    testkit_assert_reply(&fixture.exchanges[0].response,
                         "{'jsonrpc':'2.0','id':'replay','result':{ 'n': 1.50 }\n}");
    fixture_release(&fixture);
}

TEST(a_folder_of_other_things_is_no_fixture)
{
    assert_refused("f: no such fixture folder");
    put("f/notes.txt", "mine");
    assert_refused("f: not a fixture");
}

TEST(a_fixture_replaces_an_older_one_and_leaves_nothing_beside_it)
{
    put_responses(3, "\"status\":200");
    assert_true(write_sample("f"));
    assert_loads(2);
    struct file_list list;
    assert_true(file_list(".", &list, &error));
    assert_int_equal(list.count, 1);
    file_list_release(&list);
}

TEST(nothing_but_a_fixture_is_replaced)
{
    assert_true(write_sample("f"));
    assert_int_equal(symlink("f", "link"), 0);
    put("file", "mine");
    put("bare/agent-card.json", "{}");
    put("app/manifest.json", "{\"name\":\"a web app\"}");
    static const char *const paths[] = {"link", "link/", "file", "bare", "app", ".", "f/..", ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_false(fixture_may_replace(paths[i], &error));

    put("f/notes.txt", "mine");
    assert_false(write_sample("f"));
    assert_contains(error.message, "does not list notes.txt");
    assert_true(file_exists("f/notes.txt"));
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(what_is_written_loads_the_same),
        IN_SCRATCH(any_changed_byte_or_missing_file_is_named),
        IN_SCRATCH(a_bad_manifest_is_explained),
        IN_SCRATCH(a_bad_response_is_explained),
        IN_SCRATCH(exchanges_are_limited),
        IN_SCRATCH(a_fixture_that_would_not_load_replaces_nothing),
        IN_SCRATCH(a_body_is_limited),
        IN_SCRATCH(a_bare_task_gets_an_envelope_and_no_other_change),
        IN_SCRATCH(a_folder_of_other_things_is_no_fixture),
        IN_SCRATCH(a_fixture_replaces_an_older_one_and_leaves_nothing_beside_it),
        IN_SCRATCH(nothing_but_a_fixture_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
