/* These are functions of text: nothing here opens a connection. */
#include "src/gateway/endpoints.h"

#include "src/base/testkit.h"

static json_t *hosts_of(const char *json)
{
    struct error error;
    json_t *entries = testkit_json(json);
    json_t *hosts = endpoints_read_hosts(entries, &error);
    json_decref(entries);
    return hosts;
}

TEST(a_link_local_address_is_refused_however_it_is_written)
{
    const char *urls[] = {"http://169.254.0.1/",         "https://169.254.255.255:8443/a",
                          "http://0xA9FE0001/",          "http://2851995649/",
                          "http://a.test@169.254.0.1/",  "http://[fe80::1]/",
                          "http://[::ffff:169.254.0.1]/"};
    json_t *listed = hosts_of("['169.254.0.1']");
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        assert_contains(endpoints_objection(urls[i], NULL), "link-local");
        assert_contains(endpoints_objection(urls[i], listed), "link-local");
    }
    assert_null(endpoints_objection("http://169.253.255.255/", NULL));
    assert_null(endpoints_objection("http://169.255.0.0/", NULL));
    json_decref(listed);
}

TEST(a_list_allows_only_its_hosts)
{
    const char *allowed[] = {"http://ONE.test:81/x", "https://a.b.two.test", "http://127.1/",
                             "http://[::1]:80/", "http://user:pass@one.test/"};
    const char *refused[] = {"http://a.one.test/",          "http://two.test/",
                             "http://nottwo.test/",         "http://one.test.other.test/",
                             "http://one.test@other.test/", "http://other.test/one.test",
                             "http://other.test#.two.test"};
    json_t *hosts = hosts_of("['One.test', '*.two.test', '127.0.0.1', '::1']");
    for (size_t i = 0; i < COUNT_OF(allowed); i++)
        assert_null(endpoints_objection(allowed[i], hosts));
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_contains(endpoints_objection(refused[i], hosts), "allowedHosts");
    json_array_clear(hosts);
    assert_contains(endpoints_objection(allowed[0], hosts), "allowedHosts");
    json_decref(hosts);
}

TEST(a_url_that_cannot_be_dialled_is_refused)
{
    assert_contains(endpoints_objection("http://a.test:65536/", NULL), "valid host and port");
    assert_contains(endpoints_objection("http://[::1/", NULL), "valid host and port");
}

TEST(an_entry_is_a_host_and_nothing_more)
{
    const char *lists[] = {
        "['']",        "['*']",        "['a.test:80']", "['[::1]:80']", "['http://a.test']",
        "['a.test/']", "['a.*.test']", "['a b']"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        assert_null(hosts_of(lists[i]));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
