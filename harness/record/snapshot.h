/*
 * What a gateway did in one plan, as text: one view for each request to the LLM or an agent and for
 * each tool call's frames, and then the answer and the other frames. Secrets and addresses are
 * masked here, and what the gateway made up by made_up.h. The recorder and the replay make views in
 * the same way, so comparing them finds only what the gateway changed.
 *
 * A file starts with "format 2", and each view follows a line "=== TITLE". No line of a view can
 * start that way. Format 1 has no first line, and its views have no headers, ids or overlaps.
 */
#ifndef RECORD_SNAPSHOT_H
#define RECORD_SNAPSHOT_H

#include "harness/record/made_up.h"
#include "harness/stream/plan_stream.h"
#include "src/net/headers.h"

/* A step's recording is a folder with these two: the views, and a fixture of client and LLM. */
#define VIEWS_FILE "expected.txt"
#define VIEWS_TRAFFIC "traffic"
#define VIEWS_FORMAT 2
#define VIEWS_MAX_BYTES (256 * 1024 * 1024)
#define VIEWS_LLM_PARTY "llm"
#define VIEWS_WORKDIR "<workdir>" /* the alias of the gateway's working directory */

/* In that fixture's source. Format 1 has only the first. */
#define VIEWS_ALIASES "aliases"         /* those of the recorded run */
#define VIEWS_STEP "step"               /* its number in that run */
#define VIEWS_MADE_UP "made_up"         /* from made_up_take_names */
#define VIEWS_HAD_SOURCES "had_sources" /* whether the working folder had any file or setting */

#define VIEW_LLM_TITLE "LLM request "    /* and its number in the recording, from 1 */
#define VIEW_MESSAGE_TITLE "message to " /* and the agent's name */
#define VIEW_OTHER_TITLE "request to "   /* and the agent's name, and what it asks for */

enum view_kind {
    VIEW_LLM_REQUEST,
    VIEW_MESSAGE,
    VIEW_OTHER_REQUEST, /* such as a poll or a card fetch, which a gateway need not repeat */
    VIEW_FRAMES,
};

struct view {
    enum view_kind kind;
    char *title;
    struct buf text;
    json_t *overlaps; /* its keys name the moments at which this call was open beside others */

    /* For whoever compares. */
    struct view *partner;
    bool is_exact;
    bool is_dropped; /* it is not written */
    const void *origin;
};

/* `struct views views = {0}` is empty. To make views, set the first three. */
struct views {
    int format;
    json_t *aliases; /* owned: text of this run, such as an address, to what stands for it */
    struct made_up *made_up; /* borrowed */
    struct view **items;
    size_t count;
};

/* All borrowed. */
struct view_request {
    const char *method, *target;
    const struct headers *headers;
    struct span body;
};

void view_free(struct view *view);
void views_release(struct views *views);

/* An empty view. */
struct view *views_add(struct views *views, struct span title);

struct view *views_add_llm_request(struct views *views, size_t number,
                                   const struct view_request *request);

/* NULL for one that is no message, and that the views have already or their format leaves out. */
struct view *views_add_agent_request(struct views *views, const char *agent,
                                     const struct view_request *request);
void views_add_stream(struct views *views, const struct plan_stream *stream);

/* Puts placeholders in place of what was made up. */
void view_mask(struct view *view, struct made_up *made_up);
void views_mask(struct views *views);

/* The file in a step's recording. Views are written in order of their titles. */
void views_write(const struct views *views, struct buf *out);
bool views_load(struct views *views, const char *folder, struct error *error);

#endif
