#include "src/net/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <curl/curl.h>
#include <string.h>

#include "src/base/mem.h"
#include "src/base/span.h"

static bool ipv4_is_link_local(const void *address)
{
    const unsigned char *bytes = address;
    return bytes[0] == 169 && bytes[1] == 254;
}

static bool ipv6_is_link_local(const struct in6_addr *address)
{
    return IN6_IS_ADDR_LINKLOCAL(address) ||
           (IN6_IS_ADDR_V4MAPPED(address) && ipv4_is_link_local(address->s6_addr + 12));
}

bool address_is_link_local(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return ipv6_is_link_local(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return address->sa_family == AF_INET &&
           ipv4_is_link_local(&((const struct sockaddr_in *)address)->sin_addr);
}

/* libcurl does the parsing, so that what is judged is what would be dialled. */
char *address_host_of_url(const char *url)
{
    CURLU *parsed = mem_check(curl_url());
    char *part = NULL;
    char *host = NULL;
    if (curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK &&
        curl_url_get(parsed, CURLUPART_HOST, &part, 0) == CURLUE_OK) {
        const char *start = part + (part[0] == '[');
        host = mem_copy(start, strcspn(start, "]"));
        for (char *at = host; *at; at++)
            *at = (char)tolower((unsigned char)*at);
    }
    curl_free(part);
    curl_url_cleanup(parsed);
    return host;
}

/* A part of a URL as a new string, which is empty if it has none. */
static char *part_of(CURLU *url, CURLUPart which, unsigned flags)
{
    char *part = NULL;
    curl_url_get(url, which, &part, flags);
    char *copy = mem_strdup(part ? part : "");
    curl_free(part);
    return copy;
}

static bool has_part(CURLU *url, CURLUPart which, const char *wanted)
{
    char *part = part_of(url, which, CURLU_NO_DEFAULT_PORT);
    bool same = span_is_ignoring_case(span_of(part), wanted);
    free(part);
    return same;
}

static bool share_part(CURLU *a, CURLU *b, CURLUPart which)
{
    char *part = part_of(a, which, CURLU_NO_DEFAULT_PORT);
    bool same = has_part(b, which, part);
    free(part);
    return same;
}

static bool copy_part(CURLU *to, CURLU *from, CURLUPart which)
{
    char *part = part_of(from, which, 0);
    bool ok = curl_url_set(to, which, *part ? part : NULL, 0) == CURLUE_OK;
    free(part);
    return ok;
}

/* Only the path and the query are taken from `location`, so no reading of it can leave the origin.
 */
char *address_within_origin(const char *url, const char *location)
{
    CURLU *from = mem_check(curl_url());
    bool ok = curl_url_set(from, CURLUPART_URL, url, 0) == CURLUE_OK;
    CURLU *to = mem_check(curl_url_dup(from));

    ok = ok && curl_url_set(to, CURLUPART_URL, location, 0) == CURLUE_OK &&
         share_part(from, to, CURLUPART_HOST) && share_part(from, to, CURLUPART_PORT) &&
         (share_part(from, to, CURLUPART_SCHEME) || has_part(to, CURLUPART_SCHEME, "http")) &&
         copy_part(from, to, CURLUPART_PATH) && copy_part(from, to, CURLUPART_QUERY);
    char *target = ok ? part_of(from, CURLUPART_URL, 0) : NULL;
    curl_url_cleanup(to);
    curl_url_cleanup(from);
    return target;
}

bool address_host_is_link_local(const char *host)
{
    struct in_addr ipv4;
    struct in6_addr ipv6;
    if (inet_aton(host, &ipv4))
        return ipv4_is_link_local(&ipv4);
    return inet_pton(AF_INET6, host, &ipv6) == 1 && ipv6_is_link_local(&ipv6);
}

bool address_host_is_loopback(const char *host)
{
    unsigned char bytes[4];
    return !strcmp(host, "localhost") || !strcmp(host, "::1") ||
           (inet_pton(AF_INET, host, bytes) == 1 && bytes[0] == 127);
}

static bool is_public_v4(uint32_t address)
{
    static const struct {
        uint32_t first;
        int bits;
    } blocks[] = {{0x00000000, 8},  {0x0A000000, 8},  {0x64400000, 10}, {0x7F000000, 8},
                  {0xA9FE0000, 16}, {0xAC100000, 12}, {0xC0A80000, 16}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if ((address ^ blocks[i].first) >> (32 - blocks[i].bits) == 0)
            return false;
    }
    return true;
}

bool address_host_is_public(const char *host)
{
    static const char *const domains[] = {".localhost", ".local", ".internal", ".test",
                                          ".home.arpa", ".lan",   ".svc"};
    struct in_addr v4;
    struct in6_addr v6;
    if (inet_pton(AF_INET, host, &v4) == 1)
        return is_public_v4(ntohl(v4.s_addr));
    if (inet_pton(AF_INET6, host, &v6) == 1)
        return (v6.s6_addr[0] & 0xE0) == 0x20; /* global unicast */
    struct span name = span_of(host);
    name.size -= span_ends_with(name, ".");
    for (size_t i = 0; i < COUNT_OF(domains); i++) {
        if (span_ends_with(name, domains[i]))
            return false;
    }
    return span_contains(name, ".");
}
