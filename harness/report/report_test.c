#include "harness/report/report.h"

#include <string.h>

#include "harness/report/excerpt.h"
#include "harness/report/message.h"
#include "harness/report/terminal.h"
#include "harness/scenario/testkit.h"
#include "src/base/utf8.h"

/* A result that failed because `text` does not fit the `answer` in `source`. */
static struct result *failed(const char *source, struct span text)
{
    struct yamlx *root = testkit_yaml(source);
    json_t *value = jsonx_string(text);
    struct mismatch mismatch;
    assert_false(match(yamlx_get(root, "answer"), value, &mismatch));
    struct result *result = result_new("a/b", "It answers", "a/b.yaml");
    struct failure *failure = result_fail(result, "step 1", "%s", mismatch.reason);
    failure_point_at(failure, result->path, span_of(source), mismatch.node);
    failure_show_mismatch(failure, "answer", &mismatch);
    mismatch_release(&mismatch);
    json_decref(value);
    yamlx_free(root);
    return result;
}

/* Takes `result`. */
static char *details_of(struct result *result)
{
    struct buf out = {0};
    terminal_add_details(&out, result);
    result_free(result);
    return buf_take(&out);
}

TEST(a_failure_shows_its_line_its_value_and_its_timeline)
{
    struct result *result =
        failed("a: 1\r\nanswer: {lacks: \xC3\xA9, contains: 5 USDC}\r\n", span_of("5 USD "));
    failure_note(result->failure, "see shop");
    result_add_moment(result, 39, "gateway", "llm", "request 2")->failed = true;
    result_add_moment(result, 0, "client", "gateway", "POST /plan");
    result->rerun = mem_strdup("assay run a/b.yaml");
    char *text = details_of(result);
    assert_string_equal(text, "  a/b.yaml:2:20: step 1\n"
                              "   2 | answer: {lacks: \xC3\xA9, contains: 5 USDC}\n"
                              "     |                    ^^^^^^^^^^^^^^^^ not found\n"
                              "\n"
                              "  answer was: \"5 USD \"\n"
                              "  note: see shop\n"
                              "\n"
                              "     0 ms  client  -> gateway  POST /plan\n"
                              "    39 ms  gateway -> llm      request 2"
                              "                                    <- failed here\n"
                              "\n"
                              "  rerun: assay run a/b.yaml\n");
    free(text);
}

TEST(a_long_value_is_shown_around_the_near_miss)
{
    struct buf value = {0};
    for (int i = 0; i < 20000; i++)
        buf_add_text(&value, i == 15000 ? "the price is 0.02 USDC" : "\xE2\x82\xAC");
    char *text = details_of(failed("answer: {contains: the price is 0.01}", buf_span(&value)));
    assert_contains(text, "the price is 0.02 USDC");
    assert_contains(text, "bytes before]");
    assert_contains(text, "bytes after]");
    assert_lacks(text, "\\x");
    assert_true(strlen(text) < 2 * EXCERPT_MAX_BYTES);
    free(text);
    buf_release(&value);
}

TEST(a_window_has_limits)
{
    char text[EXCERPT_MAX_BYTES + 1];
    memset(text, 'x', sizeof text);
    assert_int_equal(excerpt_window((struct span){text, sizeof text - 1}, 900).size,
                     sizeof text - 1);
    assert_int_equal(excerpt_window((struct span){text, sizeof text}, 0).size, EXCERPT_MAX_BYTES);
    memset(text, '\n', sizeof text);
    assert_int_equal(excerpt_window((struct span){text, EXCERPT_MAX_LINES + 1}, 0).size,
                     EXCERPT_MAX_LINES);
}

TEST(a_long_timeline_keeps_the_moment_that_failed)
{
    struct result *result = failed("answer: a", span_of("b"));
    for (uint64_t i = 0; i < 200; i++)
        result_add_moment(result, i, "a", "b", "poll")->failed = i == 100;
    char *text = details_of(result);
    assert_contains(text, "[76 earlier]");
    assert_contains(text, "<- failed here");
    assert_contains(text, "[94 later]");
    free(text);
}

TEST(what_a_terminal_would_obey_is_spelt_out)
{
    struct buf out = {0};
    static const char bytes[] = "\x1b[2J\r\0\xff\xC2\x9B\xE2\x80\xAE\xC3\xA9";
    excerpt_add_visible(&out, (struct span){bytes, sizeof bytes - 1});
    assert_string_equal(out.data, "\\x1b[2J\\r\\x00\\xff\\u009b\\u202e\xC3\xA9");
    buf_release(&out);
}

/* One result of each kind, with every byte that a peer could send in every text. */
static struct report hostile_report(void)
{
    struct buf bytes = {0};
    buf_add_text(&bytes, "</failure>]]>&\xEF\xBF\xBF");
    for (int c = 1; c < 256; c++)
        buf_add_char(&bytes, (char)c);
    struct report report = {.exit_code = 3, .error = mem_strdup(bytes.data)};
    for (enum result_status status = RESULT_PASSED; status <= RESULT_KNOWN_FAILURE; status++) {
        struct result *result = result_new(bytes.data, bytes.data, bytes.data);
        struct failure *failure = result_fail(result, bytes.data, "%s", bytes.data);
        json_t *value = jsonx_string((struct span){bytes.data, bytes.size + 1});
        failure_show(failure, bytes.data, value);
        json_decref(value);
        failure_note(failure, "%s", bytes.data);
        failure->advice = mem_strdup(bytes.data);
        result->rerun = mem_strdup(bytes.data);
        result->traffic = mem_strdup(bytes.data);
        struct moment *moment =
            result_add_moment(result, 0, bytes.data, bytes.data, "%s", bytes.data);
        moment->detail = mem_strdup(bytes.data);
        moment->reply = mem_strdup("HTTP 200\n\n{\"a\": \"</failure>\"}");
        moment->marked = mem_strdup("a");
        result_skip(result, "%s", bytes.data);
        result->status = status;
        report_add(&report, result);
    }
    buf_release(&bytes);
    return report;
}

TEST(junit_holds_only_what_xml_allows)
{
    struct report report = hostile_report();
    struct buf out = {0};
    report_add_junit(&out, &report);
    assert_true(utf8_is_valid(buf_span(&out)));
    for (size_t i = 0; i < out.size; i++)
        assert_true((unsigned char)out.data[i] >= ' ' || out.data[i] == '\n');
    assert_lacks(out.data, "]]>");
    assert_lacks(out.data, "\xEF\xBF\xBF");
    assert_contains(out.data, "&lt;/failure&gt;]]&gt;&amp;");
    assert_contains(out.data, "tests=\"6\" failures=\"1\" errors=\"1\" skipped=\"2\"");
    buf_release(&out);
    report_release(&report);
}

TEST(json_is_valid_and_counts_each_status)
{
    struct error error;
    struct report report = hostile_report();
    struct buf out = {0};
    report_add_json(&out, &report);
    json_t *root = jsonx_parse(buf_span(&out), &error);
    assert_json(jsonx_get(root, "summary"),
                "{'passed':1,'failed':1,'warning':1,'skipped':1,'known-failure':1}");
    assert_int_equal(jsonx_integer(root, "format", 0), 1);
    assert_true(jsonx_is(root, "results.4.status", "known-failure"));
    assert_true(
        jsonx_equal(jsonx_get(root, "results.1.failure.value"), report.results[1]->failure->value));
    json_decref(root);
    buf_release(&out);
    report_release(&report);
}

TEST(no_kind_lets_a_control_code_through)
{
    void (*const kinds[])(struct buf *, const struct report *) = {
        report_add_tap, report_add_markdown, report_add_github, report_add_html};
    struct report report = hostile_report();
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        struct buf out = {0};
        kinds[kind](&out, &report);
        assert_true(utf8_is_valid(buf_span(&out)));
        for (size_t i = 0; i < out.size; i++)
            assert_true((unsigned char)out.data[i] >= ' ' || out.data[i] == '\n');
        buf_release(&out);
    }
    report_release(&report);
}

TEST(html_escapes_every_text_even_when_read_back)
{
    struct error error;
    struct report report = hostile_report(), copy = {0};
    struct buf out = {0};
    report_add_json(&out, &report);
    assert_true(report_read_json(&copy, buf_span(&out), &error));
    buf_truncate(&out, 0);
    report_add_html(&out, &copy);
    assert_lacks(out.data, "failure>]]");
    assert_lacks(out.data, "</failure");
    assert_contains(out.data, "<mark>&quot;&lt;/failure&gt;&quot;</mark>");
    buf_release(&out);
    report_release(&copy);
    report_release(&report);
}

TEST(a_finding_shows_its_exchange_with_the_field_marked)
{
    struct result *result = result_new("task/state", "A state is known", NULL);
    result_fail(result, NULL, "unknown state")->advice = mem_strdup("send completed");
    struct headers headers = {0};
    headers_add(&headers, "X-Anything", "a secret");
    headers_add(&headers, "Accept", "*/*");
    struct moment *moment = result_add_moment(result, 0, "assay", "agent", "GetTask");
    moment->detail = message_request("GET", "/tasks/1", &headers, span_of(""));
    moment->reply =
        message_reply(200, &(struct headers){0}, span_of("{\"id\":\"x\",\"state\":\"x\"}"));
    moment->marked = mem_strdup("state");
    char *text = details_of(result);
    assert_contains(text, "  to fix it: send completed\n");
    assert_contains(text, "     GET /tasks/1\n     X-Anything: [hidden]\n     Accept: */*\n");
    assert_contains(text, "       \"id\": \"x\",\n   >   \"state\": \"x\"\n     }\n");
    free(text);
    headers_release(&headers);
}

TEST(a_field_of_any_type_is_found)
{
    static const char *const cases[][2] = {
        {"a", "[]"}, {"b.0", "null"}, {"b.1", "{}"}, {"b.2.c", "1"},
        {"b.3", ""}, {"", ""},        {"z.z", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf out = {0};
        const char *message = "HTTP 200\n\n{\"a\":[],\"b\":[null,{},{\"c\":1}]}";
        assert_true(span_is(message_lay_out(&out, message, cases[i][0]), cases[i][1]));
        buf_release(&out);
    }
}

TEST(a_body_has_a_limit)
{
    static const char zeros[MESSAGE_MAX_BODY_BYTES + 1];
    char *whole = message_new("x", &(struct headers){0}, (struct span){zeros, sizeof zeros - 1});
    char *cut = message_new("x", &(struct headers){0}, (struct span){zeros, sizeof zeros});
    assert_true(span_ends_with(span_of(whole), "\\x00"));
    assert_string_equal(cut + strlen(whole), "\n[cut after 32768 bytes]");
    free(whole);
    free(cut);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
