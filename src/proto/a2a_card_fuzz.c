/* Cards and URLs. A URL's parts add up to it, and a safe path cannot change the origin. */
#include "src/proto/a2a_card.h"

#include <string.h>

#include "src/base/fuzz/testkit.h"
#include "src/net/url.h"

/* The parts are the URL, and a path that is called safe leaves the origin that it follows alone. */
static void check_url(const char *text)
{
    struct url_slices url = url_slice(text);
    char *joined = buf_format("%.*s%.*s%.*s", SPAN_ARGS(url.origin), SPAN_ARGS(url.path),
                              SPAN_ARGS(url.query));
    fuzz_require(span_is((struct span){text, strcspn(text, "#")}, joined));
    free(joined);
    if (!a2a_path_is_safe(url.path))
        return;
    joined = buf_format("http://127.0.0.1:1%.*s", SPAN_ARGS(url.path));
    fuzz_require(span_is(url_slice(joined).origin, "http://127.0.0.1:1"));
    free(joined);
}

static bool run(struct span input)
{
    char *text = span_copy(input);
    check_url(text);
    free(text);

    struct error error;
    json_t *json = jsonx_parse(input, &error);
    struct a2a_card card = a2a_card_read(json, span_of("/a2a"));
    fuzz_require(!card.dialect || a2a_dialect_named(card.dialect->name) == card.dialect);
    /* The path chooses among the interfaces, but does not decide whether there is one. */
    fuzz_require(!card.dialect == !a2a_card_read(json, span_of("")).dialect);
    if (card.url)
        check_url(card.url);
    bool accepted = a2a_is_card(json);
    json_decref(json);
    return accepted;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("fixtures/*/001-response.json"),
    .samples = FUZZ_LIST("http://user@127.0.0.1:1/a2a/?a=b#c"),
    .words =
        FUZZ_LIST("://", "/a2a", "?", "#", "@", "null", "\\u0000", "\"additionalInterfaces\":"),
};
