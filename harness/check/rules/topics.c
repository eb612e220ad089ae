#include "harness/check/rules/topics.h"

#include <fnmatch.h>

const struct subject *const subjects[] = {
    &card_subject,        /* the card's members, and how it is served */
    &security_subject,    /* its security schemes */
    &signature_subject,   /* its signatures */
    &transport_subject,   /* TLS */
    &interface_subject,   /* each declared interface answers, in its dialect */
    &basics_subject,      /* send and get */
    &tracker_subject,     /* each task, across all replies and events */
    &lifecycle_subject,   /* not waiting, canceling, and ended tasks */
    &multi_turn_subject,  /* contexts and follow-ups */
    &history_subject,     /* historyLength */
    &listing_subject,     /* filters and pages */
    &push_subject,        /* push configs */
    &webhook_subject,     /* their delivery */
    &bindu_subject,       /* Bindu's card, and what its gateway needs */
    &did_subject,         /* DID documents and signed artifacts */
    &x402_subject,        /* demands for payment */
    &model_subject,       /* the shapes of objects */
    &auth_subject,        /* credentials, a second caller, auth-required */
    &extended_subject,    /* the extended card */
    &framing_subject,     /* envelopes and error bodies */
    &versions_subject,    /* versions and extensions */
    &bindings_subject,    /* agreement between them */
    &streaming_subject,   /* a streamed message */
    &subscribing_subject, /* subscriptions, and several streams of one task */
    &events_subject,      /* what holds of every stream */
    &requests_subject, /* last, since an agent that takes a bad request may be the worse for it */
    NULL,
};

const struct check *subjects_check_at(size_t index)
{
    for (size_t i = 0; subjects[i]; i++) {
        for (const struct check *check = subjects[i]->checks; check->id; check++) {
            if (index-- == 0)
                return check;
        }
    }
    return NULL;
}

bool subjects_select(const char *const *patterns, size_t count, const char *id)
{
    for (size_t i = 0; i < count; i++) {
        struct span rest = span_of(id);
        if (!fnmatch(patterns[i], id, 0) ||
            (span_skip(&rest, patterns[i]) && span_starts_with(rest, ".")))
            return true;
    }
    return count == 0;
}

bool subjects_know_patterns(const char *const *patterns, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct check *check;
        size_t at = 0;
        while ((check = subjects_check_at(at)) && !subjects_select(&patterns[i], 1, check->id))
            at++;
        if (!check)
            return error_set(error, "--only \"%s\" selects no check", patterns[i]);
    }
    return true;
}
