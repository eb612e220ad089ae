#include "src/net/url.h"

#include <assert.h>
#include <ctype.h>
#include <curl/curl.h>
#include <limits.h>

#define ESCAPE_BLOCK_BYTES 65536 /* libcurl 7.88 refuses to escape megabytes at once */

/* NULL if it is no URL. */
static CURLU *parse(const char *url)
{
    CURLU *parsed = mem_check(curl_url());
    if (url && curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK)
        return parsed;
    curl_url_cleanup(parsed);
    return NULL;
}

/* A part of a URL as a new string, which is empty if it has none. `url` may be NULL. */
static char *part_of(CURLU *url, CURLUPart which, unsigned flags)
{
    char *part = NULL;
    curl_url_get(url, which, &part, flags);
    char *copy = mem_strdup(part ? part : "");
    curl_free(part);
    return copy;
}

static bool part_is(CURLU *url, CURLUPart which, const char *wanted)
{
    char *part = part_of(url, which, CURLU_NO_DEFAULT_PORT);
    bool same = span_is_ignoring_case(span_of(part), wanted);
    free(part);
    return same;
}

/* libcurl would also take one slash before the host, or three. */
static CURLU *parse_http(const char *url)
{
    struct url_slices slices = url_slice(url);
    struct span scheme = {url, slices.origin.size - slices.authority.size};
    bool is_http =
        span_is_ignoring_case(scheme, "http://") || span_is_ignoring_case(scheme, "https://");
    return is_http && slices.authority.size ? parse(url) : NULL;
}

bool url_is_http(const char *url)
{
    CURLU *parsed = parse_http(url);
    bool is_http = parsed != NULL;
    curl_url_cleanup(parsed);
    return is_http;
}

bool url_is_plain(const char *url)
{
    return url_is_http(url) && !strpbrk(url, "?#") &&
           !span_contains(url_slice(url).authority, "@") &&
           (span_starts_with(span_of(url), "http:") || span_starts_with(span_of(url), "https:"));
}

static char *lower_host_of(CURLU *url)
{
    char *host = part_of(url, CURLUPART_HOST, 0);
    for (char *at = host; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return host;
}

char *url_host(const char *url)
{
    CURLU *parsed = parse(url);
    char *part = lower_host_of(parsed);
    const char *start = part + (*part == '[');
    char *host = *part ? mem_copy(start, strcspn(start, "]")) : NULL;
    free(part);
    curl_url_cleanup(parsed);
    return host;
}

/* Takes `url`. NULL gives NULL. */
static char *take_origin(CURLU *url, unsigned port_flags)
{
    char *scheme = part_of(url, CURLUPART_SCHEME, 0), *host = lower_host_of(url);
    char *port = part_of(url, CURLUPART_PORT, port_flags);
    char *origin = url ? buf_format("%s://%s%s%s", scheme, host, *port ? ":" : "", port) : NULL;
    free(port);
    free(host);
    free(scheme);
    curl_url_cleanup(url);
    return origin;
}

char *url_origin(const char *url)
{
    if (span_contains(url_slice(url).authority, "@"))
        return NULL;
    return take_origin(parse_http(url), CURLU_DEFAULT_PORT);
}

char *url_for_log(const char *url)
{
    return take_origin(parse_http(url), 0);
}

static bool share_part(CURLU *a, CURLU *b, CURLUPart which)
{
    char *part = part_of(a, which, CURLU_NO_DEFAULT_PORT);
    bool same = part_is(b, which, part);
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

/* Only the path and query are taken from `location`, so no reading of it can leave the origin. */
char *url_within_origin(const char *url, const char *location)
{
    CURLU *from = parse(url), *to = parse(url);
    bool ok = to && curl_url_set(to, CURLUPART_URL, location, 0) == CURLUE_OK &&
              share_part(from, to, CURLUPART_HOST) && share_part(from, to, CURLUPART_PORT) &&
              (share_part(from, to, CURLUPART_SCHEME) || part_is(to, CURLUPART_SCHEME, "http")) &&
              copy_part(from, to, CURLUPART_PATH) && copy_part(from, to, CURLUPART_QUERY);
    char *target = ok ? part_of(from, CURLUPART_URL, 0) : NULL;
    curl_url_cleanup(to);
    curl_url_cleanup(from);
    return target;
}

struct url_slices url_slice(const char *url)
{
    if (!url)
        return (struct url_slices){0};
    size_t scheme = strcspn(url, ":/?#");
    size_t authority = strncmp(url + scheme, "://", 3) == 0 ? scheme + 3 : 0;
    size_t path = authority ? authority + strcspn(url + authority, "/?#") : 0;
    size_t query = path + strcspn(url + path, "?#");
    return (struct url_slices){
        .origin = {url, path},
        .authority = {url + authority, path - authority},
        .path = {url + path, query - path},
        .query = {url + query, strcspn(url + query, "#")},
    };
}

void url_add_escaped(struct buf *out, struct span text)
{
    for (; text.size; text = span_from(text, ESCAPE_BLOCK_BYTES)) {
        struct span block = span_slice(text, 0, ESCAPE_BLOCK_BYTES);
        char *escaped = mem_check(curl_easy_escape(NULL, block.data, (int)block.size));
        buf_add_text(out, escaped);
        curl_free(escaped);
    }
}

void url_add_unescaped(struct buf *out, struct span text)
{
    assert(text.size <= INT_MAX);
    if (!text.size)
        return; /* to libcurl, a size of 0 means a C string */
    int size;
    char *bytes = mem_check(curl_easy_unescape(NULL, text.data, (int)text.size, &size));
    buf_add(out, (struct span){bytes, (size_t)size});
    curl_free(bytes);
}
