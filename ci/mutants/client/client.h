/*
 * An A2A client that passes every case of `assay check-client`, unless the variable FLAW names
 * something for it to do wrong. flaws.tsv says which cases must notice each. It speaks 1.0 on
 * JSON-RPC and HTTP+JSON, and 0.3 on JSON-RPC. It is short-lived, and frees little.
 *
 *     main.c     the conversation
 *     call.c     the card, and one request with its reply
 *     events.c   server-sent events
 *     task.c     what has come, and the answer in it
 */
#ifndef CI_MUTANTS_CLIENT_CLIENT_H
#define CI_MUTANTS_CLIENT_CLIENT_H

#include "src/base/jsonx.h"

struct agent {
    json_t *card;
    const char *url, *tenant;
    bool is_1_0, is_rest, streams;
};

enum call_end {
    CALL_ANSWERED,
    CALL_CUT,     /* the connection broke */
    CALL_INVALID, /* the agent will never take this request */
    CALL_FAILED,
};

/* main.c */
bool flaw(const char *name);
_Noreturn void give_up(const char *why);
void pause_ms(long delay_ms);

/* call.c. Each payload of a reply goes to task_take. */
struct agent call_discover(const char *url);
enum call_end call_send(const struct agent *agent, json_t *message);
enum call_end call_get(const struct agent *agent, const char *id);

/* events.c. Returns the data of the next whole event in `unread` as a new string, or NULL. */
char *events_next(struct buf *unread);

/* task.c. A state is spelled as in 0.3, and is empty until one has come. */
void task_take(json_t *payload);
const char *task_state(void);
const char *task_id(void);
const char *task_context(void);
bool task_is_message(void);
bool task_has_last_chunk(void);
char *task_answer(void);

#endif
