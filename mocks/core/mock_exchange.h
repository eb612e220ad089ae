/*
 * One request to a mock, and the reply as a list of steps. Steps happen at once until one has to
 * wait; the rest then queue behind it. So a mock states its whole reply before its handler returns,
 * and keeps nothing: the exchange journals the bytes, notices a peer that leaves, and frees itself.
 *
 *     mock_exchange_add_header ..., mock_exchange_respond                           a whole reply
 *     mock_exchange_add_header ..., mock_exchange_begin, mock_exchange_write ..., mock_exchange_end
 * a chunked one mock_exchange_end                                                     none at all
 *
 * mock_exchange_wait_for and mock_exchange_pause may stand before any step.
 */
#ifndef MOCKS_CORE_MOCK_EXCHANGE_H
#define MOCKS_CORE_MOCK_EXCHANGE_H

#include "mocks/core/body.h"
#include "mocks/core/journal.h"
#include "mocks/core/wait_for.h"

struct mock_exchange;

/* How a mock serves HTTPS. All zeros is plain HTTP. The files must outlive the mock. */
struct mock_tls {
    struct tls_files *files;
    bool require_client_cert;
};

/* A whole reply, or the head of a chunked one, on its way out. Content-Type is among the headers.
 */
struct mock_reply {
    int status;
    struct headers headers;
    struct buf body;
    bool is_raw; /* a fault has replaced the body with bytes of its own */
};

void mock_reply_release(struct mock_reply *reply);

/* A mock's listening side. The mock fills in the first group, and may change journal and gate. */
struct mock_host {
    const char *party;
    struct journal *journal;   /* may be NULL */
    struct wait_for *wait_for; /* may be NULL */
    struct mock_tls tls;
    void (*handler)(void *arg, struct mock_exchange *exchange);
    void (*tamper)(void *arg, const char *tags, struct mock_reply *reply); /* may be NULL */
    void *arg;

    struct loop *loop;
    struct http_server *server;
    struct mock_exchange *waiting; /* the exchanges that have outlasted their handler */
};

bool mock_host_listen(struct mock_host *host, struct loop *loop, int port, struct error *error);

/* A new string: the origin at which it listens, and then `path`. */
char *mock_host_url(const struct mock_host *host, const char *path);

/* Closes the connections of the exchanges that are still waiting, and ends their entries. */
void mock_host_drop_all(struct mock_host *host);
void mock_host_release(struct mock_host *host);

/* The request, valid until the last step is stated; its body as JSON or NULL; its entry or NULL. */
const struct http_request *mock_exchange_request(const struct mock_exchange *exchange);
const json_t *mock_exchange_json(const struct mock_exchange *exchange);
struct journal_entry *mock_exchange_entry(const struct mock_exchange *exchange);

/* Why mock_exchange_json gives NULL, as a sentence for the client. */
const char *mock_exchange_json_flaw(const struct mock_exchange *exchange);

/* Adds to the entry's summary. */
void mock_exchange_note(struct mock_exchange *exchange, const char *format, ...) PRINTF_LIKE(2, 3);

/* Records that a real peer would refuse this request too. */
void mock_exchange_note_refusal(struct mock_exchange *exchange, const char *reason);

/* Sets the words that the host's `tamper` is given with the reply. */
void mock_exchange_tag(struct mock_exchange *exchange, const char *tags);

/*
 * Lets the mock state steps after its handler has returned. `gone` comes when the exchange is
 * freed, whether it ended or was dropped: never before the handler returns, but maybe within a last
 * step.
 */
void mock_exchange_hold(struct mock_exchange *exchange, loop_callback *gone, void *arg);

/* Neither does anything when given NULL or 0. */
void mock_exchange_wait_for(struct mock_exchange *exchange, const json_t *condition);
void mock_exchange_pause(struct mock_exchange *exchange, uint64_t delay_ms);

void mock_exchange_add_header(struct mock_exchange *exchange, const char *name, const char *value);

/* `content_type` may be NULL. */
void mock_exchange_respond(struct mock_exchange *exchange, int status, const char *content_type,
                           struct span body);

/* Takes `body`. */
void mock_exchange_respond_json(struct mock_exchange *exchange, int status, json_t *body);

/* A 200 that a client may keep for `max_age_s`, or a 304 if it has this very body. Takes `body`. */
void mock_exchange_respond_cacheable(struct mock_exchange *exchange, int max_age_s, json_t *body);

void mock_exchange_begin(struct mock_exchange *exchange, int status, const char *content_type);

/* Sends the bytes as one HTTP chunk. */
void mock_exchange_write(struct mock_exchange *exchange, struct span bytes);

enum mock_exchange_ending {
    MOCK_END, /* the chunked body ends properly */
    MOCK_CLOSE,
    MOCK_RESET,
    MOCK_HANG, /* nothing more, until the peer leaves */
};

void mock_exchange_end(struct mock_exchange *exchange, enum mock_exchange_ending ending);

/* The ending called "close", "reset" or "hang". Any other word, and NULL, gives MOCK_END. */
enum mock_exchange_ending mock_exchange_ending_named(const char *word);

#endif
