/* Nothing here dials anything. */
#include "src/base/testkit.h"
#include "src/net/address.h"

#include <arpa/inet.h>

#include "src/net/url.h"

static bool url_is_link_local(const char *url)
{
    char *host = url_host(url);
    assert_non_null(host);
    bool verdict = address_host_is_link_local(host);
    free(host);
    return verdict;
}

TEST(a_link_local_host_is_known_however_it_is_spelled)
{
    static const char *const urls[] = {
        "http://169.254.0.1/",
        "http://0xa9.0xfe.0.1/",
        "http://2851995649/",
        "http://[FE80::1]:80/",
        "http://[febf::1%25lo]",
        "http://[::ffff:169.254.0.1]/",
        "http://example.com@169.254.0.1/",
    };
    for (size_t i = 0; i < COUNT_OF(urls); i++)
        assert_true(url_is_link_local(urls[i]));
}

TEST(its_neighbours_and_names_are_not)
{
    static const char *const urls[] = {
        "http://169.253.255.255/", "http://169.255.0.0/",         "http://[fec0::1]/",
        "http://[::1]/",           "http://169.254.example.com/", "http://169.254.0.1@example.com/",
    };
    for (size_t i = 0; i < COUNT_OF(urls); i++)
        assert_false(url_is_link_local(urls[i]));
}

TEST(a_resolved_address_is_judged_the_same_way)
{
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    assert_false(address_is_link_local((struct sockaddr *)&ipv4));
    assert_false(address_is_link_local((struct sockaddr *)&ipv6));
    inet_pton(AF_INET, "169.254.0.1", &ipv4.sin_addr);
    inet_pton(AF_INET6, "fe80::1", &ipv6.sin6_addr);
    assert_true(address_is_link_local((struct sockaddr *)&ipv4));
    assert_true(address_is_link_local((struct sockaddr *)&ipv6));
}

TEST(a_host_is_public_unless_its_address_or_name_is_for_local_use)
{
    static const char *const local[] = {"127.0.0.2",  "0.0.0.0",        "10.1.2.3",
                                        "172.16.0.0", "172.31.255.255", "192.168.0.1",
                                        "::1",        "fd00::1",        "localhost",
                                        "agent",      "a.localhost.",   "host.docker.internal"};
    static const char *const public[] = {"172.15.255.255", "172.32.0.0", "2001:db8::1",
                                         "agent.example", "localhost.example"};
    for (size_t i = 0; i < COUNT_OF(local); i++)
        assert_false(address_host_is_public(local[i]));
    for (size_t i = 0; i < COUNT_OF(public); i++)
        assert_true(address_host_is_public(public[i]));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
