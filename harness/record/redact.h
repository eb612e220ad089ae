/* The redactor, as the views and the evidence call it. */
#ifndef RECORD_REDACT_H
#define RECORD_REDACT_H

#include "harness/traffic/redact.h"

#define REDACT_MIN_QUOTED_BYTES 8

struct secrets {
    size_t min_bytes;
    struct span value;
};

static inline void redact_fixture(struct fixture *fixture, const char *const *names, size_t count)
{
    struct redactor *redactor = redactor_new();
    for (size_t i = 0; i < count; i++)
        redactor_add_name(redactor, names[i]);
    redactor_clean_fixture(redactor, fixture);
    redactor_free(redactor);
}

static inline struct secrets *secrets_new(size_t min_bytes)
{
    struct secrets *secrets = mem_alloc(sizeof *secrets);
    secrets->min_bytes = min_bytes;
    return secrets;
}

static inline void secrets_add(struct secrets *secrets, struct span value)
{
    secrets->value = value;
}

static inline void secrets_hide(const struct secrets *secrets, struct span text, const char *marker,
                                struct buf *out)
{
    if (secrets->value.size < secrets->min_bytes) {
        buf_add(out, text);
        return;
    }
    struct redactor *redactor = redactor_new();
    redactor_learn_secret(redactor, secrets->value, marker);
    redactor_add_clean(redactor, text, out);
    redactor_free(redactor);
}

static inline void secrets_free(struct secrets *secrets)
{
    free(secrets);
}

#endif
