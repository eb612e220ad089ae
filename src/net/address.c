#include "src/net/address.h"

#include <arpa/inet.h>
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
