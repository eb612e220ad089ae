#include "harness/check/rules/topics.h"

#include <fnmatch.h>

/* clang-format off */
#define TOPICS(ROW) \
    ROW(card)        /* the card's members, and how it is served */ \
    ROW(security)    /* its security schemes */ \
    ROW(signature)   /* its signatures */ \
    ROW(transport)   /* TLS */ \
    ROW(interface)   /* each declared interface answers, in its dialect */ \
    ROW(basics)      /* send and get */ \
    ROW(tracker)     /* each task, across all replies and events */ \
    ROW(lifecycle)   /* not waiting, canceling, and ended tasks */ \
    ROW(multi_turn)  /* contexts and follow-ups */ \
    ROW(history)     /* historyLength */ \
    ROW(listing)     /* filters and pages */ \
    ROW(push)        /* push configs */ \
    ROW(webhook)     /* their delivery */ \
    ROW(bindu)       /* Bindu's card, and what its gateway needs */ \
    ROW(did)         /* DID documents and signed artifacts */ \
    ROW(x402)        /* demands for payment */ \
    ROW(model)       /* the shapes of objects */ \
    ROW(auth)        /* credentials, a second caller, auth-required */ \
    ROW(extended)    /* the extended card */ \
    ROW(framing)     /* envelopes and error bodies */ \
    ROW(versions)    /* versions and extensions */ \
    ROW(bindings)    /* agreement between them */ \
    ROW(streaming)   /* a streamed message */ \
    ROW(subscribing) /* subscriptions, and several streams of one task */ \
    ROW(events)      /* what holds of every stream */ \
    ROW(grpc)        /* what only that binding has */ \
    ROW(requests)    /* last, since a bad request may do an agent harm */
/* clang-format on */
#define DECLARE(name) extern const struct topic name##_topic;
#define POINT_TO(name) &name##_topic,

TOPICS(DECLARE)
const struct topic *const topics[] = {TOPICS(POINT_TO) NULL};

const struct check *topics_check_at(size_t index)
{
    for (size_t i = 0; topics[i]; i++) {
        for (const struct check *check = topics[i]->checks; check->id; check++) {
            if (index-- == 0)
                return check;
        }
    }
    return NULL;
}

bool topics_select(const char *const *patterns, size_t count, const char *id)
{
    for (size_t i = 0; i < count; i++) {
        struct span rest = span_of(id);
        if (!fnmatch(patterns[i], id, 0) ||
            (span_skip(&rest, patterns[i]) && span_starts_with(rest, ".")))
            return true;
    }
    return count == 0;
}

bool topics_know_patterns(const char *const *patterns, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct check *check;
        size_t at = 0;
        while ((check = topics_check_at(at)) && !topics_select(&patterns[i], 1, check->id))
            at++;
        if (!check)
            return error_set(error, "--only \"%s\" selects no check", patterns[i]);
    }
    return true;
}
