/*
 * What the mocks were asked and what they answered: whole requests and replies, in order of
 * arrival. Several mocks may share one journal, which must outlive their use of it.
 *
 * A journal either keeps its entries, for a scenario to judge, or streams each one to a file as it
 * ends and forgets it, so that a mock on its own can run for ever.
 */
#ifndef MOCKS_CORE_JOURNAL_H
#define MOCKS_CORE_JOURNAL_H

#include <stdio.h>

#include "src/net/http_server.h"

/* A journal that keeps its entries is full once their requests and replies hold this much. */
#define JOURNAL_MAX_BYTES (256 * 1024 * 1024)

struct journal;

enum journal_kind {
    JOURNAL_OTHER,
    JOURNAL_COMPLETION, /* a request to the LLM's endpoint, refused ones included */
    JOURNAL_CARD,
    JOURNAL_MESSAGE, /* these three count the attempt, whether or not the agent accepted it */
    JOURNAL_POLL,
    JOURNAL_CANCEL,
};

/* Only mocks write to an entry. Its address is stable for as long as the journal keeps it. */
struct journal_entry {
    size_t number; /* from 1 */
    char *party;   /* "llm", or the agent's name */
    enum journal_kind kind;
    char *summary;       /* one line: "message/send, answered payment-required". Never NULL */
    uint64_t started_ms; /* on the loop's clock */
    uint64_t ended_ms;

    struct http_request request;
    json_t *json; /* the request's body; NULL if it is not JSON */
    json_t
        *message;  /* JOURNAL_MESSAGE: {text, message, params, headers, payment?}; see service.h */
    char *refusal; /* why a real provider or agent would refuse the request too; else NULL */
    const char *operation; /* what an agent took it for in its own dialect: "stream"; or NULL */
    const char *rule;      /* the rule for clients that an agent's refusal rests on; may be NULL */

    void *reading; /* what the mock made of the request, in a type of its own; may be NULL */
    void (*free_reading)(void *reading);

    int status; /* 0 while no head has been sent */
    struct headers reply_headers;
    struct buf reply; /* the body so far */
    bool ended;
    bool abandoned; /* the peer hung up before the reply ended */
};

/*
 * `changed` may be NULL. It comes from the loop, never from inside a mock, some time after entries
 * have been added or have ended; it may free the journal and the mocks.
 */
struct journal *journal_new(struct loop *loop, loop_callback *changed, void *arg);

/* Writes each entry to `file` as a line of JSON. `failed` comes once, if that cannot be done. */
struct journal *journal_new_streaming(struct loop *loop, FILE *file, loop_callback *failed,
                                      void *arg);
void journal_free(struct journal *journal);

size_t journal_count(const struct journal *journal);
const struct journal_entry *journal_at(const struct journal *journal, size_t index);

/* Replaces JOURNAL_MAX_BYTES, so that a test need not move that much. */
void journal_set_max_bytes(struct journal *journal, size_t max_bytes);
size_t journal_max_bytes(const struct journal *journal);

/* Mocks answer 507 and record nothing more once this is true, so the owner must fail its run. */
bool journal_is_full(const struct journal *journal);

/* A new object: the line that a streaming journal writes. See docs/reference/mocks.md. */
json_t *journal_entry_to_json(const struct journal_entry *entry);

/* For mocks: every entry that is begun must be ended, and not touched afterwards. */
struct journal_entry *journal_begin(struct journal *journal, const char *party,
                                    const struct http_request *request);
void journal_end(struct journal *journal, struct journal_entry *entry);

#endif
