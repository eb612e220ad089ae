/*
 * What a gateway did in one plan, as text that is the same on every run: one view for each LLM
 * request, each message to an agent and each tool call's frames, and then the answer and the other
 * frames. Secrets, generated ids, times and addresses are masked. The recorder and the replay make
 * views in the same way, so comparing them finds only what the gateway changed.
 *
 * In a file, each view follows a line "=== TITLE". No line of a view can start that way.
 */
#ifndef RECORD_VIEW_H
#define RECORD_VIEW_H

#include "harness/stream/plan_stream.h"

/* A step's recording is a folder with these two: the views, and a fixture of client and LLM. */
#define VIEWS_FILE "expected.txt"
#define VIEWS_TRAFFIC "traffic"
#define VIEWS_MAX_BYTES (256 * 1024 * 1024)
#define VIEWS_LLM_PARTY "llm"
#define VIEWS_WORKDIR "<workdir>" /* the alias of the gateway's working directory */
#define VIEWS_ALIASES "aliases"   /* in that fixture's source: those of the recorded run */

#define VIEW_LLM_TITLE "LLM request "    /* and its number in the recording, from 1 */
#define VIEW_MESSAGE_TITLE "message to " /* and the agent's name */

struct view {
    char *title;
    struct buf text;
    bool matched; /* for whoever compares */
};

/* `struct views views = {0}` is empty. */
struct views {
    json_t *aliases; /* owned: text of this run, such as an address, to what stands for it */
    struct view *items;
    size_t count;
};

void views_release(struct views *views);

/* A view stays where it is until the next is added. `body` is a request's. */
struct view *views_add_llm_request(struct views *views, size_t number, struct span body);
struct view *views_add_message(struct views *views, const char *agent, struct span body);
void views_add_stream(struct views *views, const struct plan_stream *stream);

/* Makes `folder`, the gateway's working directory, one of the aliases. */
void views_alias_workdir(struct views *views, const char *folder);

/* The file in a step's recording. It is written in an order that parallel calls do not change. */
bool views_save(const struct views *views, const char *folder, struct error *error);
bool views_load(struct views *views, const char *folder, struct error *error);

#endif
