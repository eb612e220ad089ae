/* Nothing here dials anything. */
#include "src/net/url.h"

#include "src/base/testkit.h"

TEST(a_host_comes_in_its_usual_form)
{
    char *hosts[] = {url_host("https://u:p@Example.COM:8/x"), url_host("http://0x7f.1")};
    assert_string_equal(hosts[0], "example.com");
    assert_string_equal(hosts[1], "127.0.0.1");
    assert_null(url_host("no url"));
    free(hosts[0]);
    free(hosts[1]);
}

TEST(a_redirect_stays_within_the_origin_or_leads_nowhere)
{
    static const char *const cases[][3] = {
        {"http://a.test/x?k=1", "/x/", "http://a.test/x/"},
        {"http://a.test/x/y", "z?k=1", "http://a.test/x/z?k=1"},
        {"http://u:p@a.test/x", "HTTP://other@A.test:80/x/", "http://u:p@a.test/x/"},
        {"https://a.test/x", "http://a.test/x/", "https://a.test/x/"},
        {"http://a.test/x", "http://a.test//b.test/", "http://a.test//b.test/"},
        {"http://a.test/x", "https://a.test/x", NULL},
        {"http://a.test/x", "http://a.test:81/x", NULL},
        {"http://a.test:81/x", "http://a.test/x", NULL},
        {"https://a.test/x", "http://a.test:443/x", NULL},
        {"http://a.test/x", "//b.test/x", NULL},
        {"http://a.test/x", "http://a.test@b.test/x", NULL},
        {"http://a.test/x", "http://a.test.b.test/x", NULL},
        {"http://a.test/x", "ftp://a.test/x", NULL},
        {"no url", "/x", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *target = url_within_origin(cases[i][0], cases[i][1]);
        assert_string_equal(target ? target : "-", cases[i][2] ? cases[i][2] : "-");
        free(target);
    }
}

static void expect_origin(const char *url, const char *expected)
{
    char *origin = url_origin(url);
    assert_string_equal(origin ? origin : "none", expected);
    free(origin);
}

TEST(an_origin_is_a_scheme_a_host_and_a_port)
{
    expect_origin("https://Agent.Example/a?b", "https://agent.example:443");
    expect_origin("http://agent.example:443", "http://agent.example:443");
    expect_origin("http://[::1]", "http://[::1]:80");
    expect_origin("http://[::1]:81/", "http://[::1]:81");
    expect_origin("http://agent.example@other.example/", "none");
    expect_origin("http://agent.example\\.other.example/", "none");
    expect_origin("agent.example:80", "none");
    expect_origin("http://", "none");
    expect_origin(NULL, "none");
}

TEST(an_http_url_has_two_slashes_a_host_and_no_blank)
{
    static const char *const bad[] = {
        "",
        "a.test",
        "ftp://a.test",
        "http:/a.test",
        "http:///a.test",
        "http://:80",
        "http://a.test:65536",
        "http://a.test/a b",
        "http://a.test/?a\r\nb",
        "http://a.test/#a b",
        "http://a\n@a.test/",
        "http://a.test/\x7F",
    };
    static const char *const not_plain[] = {"HTTP://a.test", "http://u@a.test", "http://a.test?",
                                            "https://a.test/#"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(url_is_http(bad[i]) || url_is_plain(bad[i]));
    for (size_t i = 0; i < COUNT_OF(not_plain); i++)
        assert_true(url_is_http(not_plain[i]) && !url_is_plain(not_plain[i]));
    assert_true(url_is_plain("https://[::1]:8/@a/"));
}

TEST(slices_are_the_bytes_as_written_even_of_no_url)
{
    struct url_slices url = url_slice("HTTP://u@0x7f.1:None/a/../b?c#d");
    assert_true(span_is(url.origin, "HTTP://u@0x7f.1:None") &&
                span_is(url.authority, "u@0x7f.1:None"));
    assert_true(span_is(url.path, "/a/../b") && span_is(url.query, "?c"));
    assert_true(span_is(url_slice("/a://b").path, "/a://b"));
}

TEST(any_bytes_of_any_length_are_escaped_and_read_back)
{
    struct buf bytes = {0}, escaped = {0}, back = {0};
    buf_add_repeated(&bytes, (struct span){"a~ \0\xFF+%", 7}, 20000);
    url_add_escaped(&escaped, buf_span(&bytes));
    assert_true(span_starts_with(buf_span(&escaped), "a~%20%00%FF%2B%25a"));
    url_add_unescaped(&back, buf_span(&escaped));
    assert_true(span_equal(buf_span(&back), buf_span(&bytes)));

    buf_truncate(&back, 0);
    url_add_unescaped(&back, (struct span){"unread", 0});
    url_add_unescaped(&back, (struct span){"%zz%4a+%41", 9});
    assert_string_equal(buf_text(&back), "%zzJ+%4");
    buf_release(&back);
    buf_release(&escaped);
    buf_release(&bytes);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
