/*
 * One request to a mock, and the reply as a list of steps. Steps happen at once until one has to
 * wait; the rest then queue behind it. So a mock states its whole reply before its handler returns,
 * and keeps nothing: the visit journals the bytes, notices a peer that leaves, and frees itself.
 *
 *     visit_add_header ..., visit_respond                           a whole reply
 *     visit_add_header ..., visit_begin, visit_write ..., visit_end a chunked one
 *     visit_end                                                     none at all
 *
 * visit_wait_for and visit_pause may stand before any step.
 */
#ifndef MOCKS_CORE_MOCK_EXCHANGE_H
#define MOCKS_CORE_MOCK_EXCHANGE_H

#include "mocks/core/body.h"
#include "mocks/core/journal.h"
#include "mocks/core/wait_for.h"

struct visit;

/* How a mock serves HTTPS. All zeros is plain HTTP. The files must outlive the mock. */
struct mock_tls {
    struct tls_files *files;
    bool require_client_cert;
};

/* A whole reply, or the head of a chunked one, on its way out. Content-Type is among the headers.
 */
struct visit_reply {
    int status;
    struct headers headers;
    struct buf body;
    bool is_raw; /* a fault has replaced the body with bytes of its own */
};

void visit_reply_release(struct visit_reply *reply);

/* A mock's listening side. The mock fills in the first group, and may change journal and gate. */
struct visit_host {
    const char *party;
    struct journal *journal; /* may be NULL */
    struct gate *gate;       /* may be NULL */
    struct mock_tls tls;
    void (*handler)(void *arg, struct visit *visit);
    void (*tamper)(void *arg, const char *tags, struct visit_reply *reply); /* may be NULL */
    void *arg;

    struct loop *loop;
    struct http_server *server;
    struct visit *waiting; /* the visits that have outlasted their handler */
};

bool visit_host_listen(struct visit_host *host, struct loop *loop, int port, struct error *error);

/* A new string: the origin at which it listens, and then `path`. */
char *visit_host_url(const struct visit_host *host, const char *path);

/* Closes the connections of the visits that are still waiting, and ends their entries. */
void visit_host_drop_all(struct visit_host *host);
void visit_host_release(struct visit_host *host);

/* The request, valid until the last step is stated; its body as JSON or NULL; its entry or NULL. */
const struct http_request *visit_request(const struct visit *visit);
const json_t *visit_json(const struct visit *visit);
struct journal_entry *visit_entry(const struct visit *visit);

/* Why visit_json gives NULL, as a sentence for the client. */
const char *visit_json_fault(const struct visit *visit);

/* Adds to the entry's summary. */
void visit_note(struct visit *visit, const char *format, ...) PRINTF_LIKE(2, 3);

/* Records that a real peer would refuse this request too. */
void visit_note_refusal(struct visit *visit, const char *reason);

/* Sets the words that the host's `tamper` is given with the reply. */
void visit_tag(struct visit *visit, const char *tags);

/*
 * Lets the mock state steps after its handler has returned. `gone` comes if the visit is dropped
 * first, and it must then be forgotten. Call this again with NULL before the last step.
 */
void visit_hold(struct visit *visit, loop_callback *gone, void *arg);

/* Neither does anything when given NULL or 0. */
void visit_wait_for(struct visit *visit, const json_t *condition);
void visit_pause(struct visit *visit, uint64_t delay_ms);

void visit_add_header(struct visit *visit, const char *name, const char *value);

/* `content_type` may be NULL. */
void visit_respond(struct visit *visit, int status, const char *content_type, struct span body);

/* Takes `body`. */
void visit_respond_json(struct visit *visit, int status, json_t *body);

/* A 200 that a client may keep for `max_age_s`, or a 304 if it has this very body. Takes `body`. */
void visit_respond_cacheable(struct visit *visit, int max_age_s, json_t *body);

void visit_begin(struct visit *visit, int status, const char *content_type);

/* Sends the bytes as one HTTP chunk. */
void visit_write(struct visit *visit, struct span bytes);

enum visit_ending {
    VISIT_END, /* the chunked body ends properly */
    VISIT_CLOSE,
    VISIT_RESET,
    VISIT_HANG, /* nothing more, until the peer leaves */
};

void visit_end(struct visit *visit, enum visit_ending ending);

/* The ending called "close", "reset" or "hang". Any other word, and NULL, gives VISIT_END. */
enum visit_ending visit_ending_named(const char *word);

#endif
