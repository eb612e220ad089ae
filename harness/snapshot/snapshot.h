/*
 * What a target did in one step, as text: one snapshot for each request to the LLM, an agent or a
 * service, and then the answer and the rest of the reply. Secrets and addresses are
 * masked here, and what the target made up by made_up.h. The recorder and the replay make
 * snapshots in the same way, so comparing them finds only what the target changed.
 *
 * A file starts with "format 2", and each snapshot follows a line "=== TITLE". No line of a
 * snapshot can start that way. Format 1 has no first line, and its snapshots have no headers, ids
 * or overlaps.
 */
#ifndef SNAPSHOT_SNAPSHOT_H
#define SNAPSHOT_SNAPSHOT_H

#include "harness/snapshot/made_up.h"
#include "harness/traffic/event_stream.h"
#include "src/net/headers.h"

/* A step's recording is a folder with these two: the snapshots, and a fixture of client and LLM. */
#define SNAPSHOTS_FILE "expected.txt"
#define SNAPSHOTS_TRAFFIC "traffic"
#define SNAPSHOTS_FORMAT 2
#define SNAPSHOTS_MAX_BYTES (256 * 1024 * 1024)
#define SNAPSHOTS_LLM_PARTY "llm"

/* In that fixture's source. Format 1 has only the first. */
#define SNAPSHOTS_ALIASES "aliases"         /* those of the recorded run */
#define SNAPSHOTS_STEP "step"               /* its number in that run */
#define SNAPSHOTS_MADE_UP "made_up"         /* from made_up_take_names */
#define SNAPSHOTS_FRONT "front"             /* the target's, unless it was a gateway */
#define SNAPSHOTS_HAD_SOURCES "had_sources" /* whether the working folder had anything */
#define SNAPSHOTS_TOOK_MS "took_ms" /* until its reply had ended, and its last request begun */
#define SNAPSHOTS_WENT_ON "went_on" /* true if a request began after its reply */

#define SNAPSHOT_LLM_TITLE "LLM request "    /* and its number in the recording, from 1 */
#define SNAPSHOT_MESSAGE_TITLE "message to " /* and the agent's name */
#define SNAPSHOT_CALL_TITLE "call to "       /* and the service's name */
#define SNAPSHOT_OTHER_TITLE "request to "   /* and the agent's name, and what it asks for */

enum snapshot_kind {
    SNAPSHOT_LLM_REQUEST,
    SNAPSHOT_MESSAGE,       /* or a call to a service */
    SNAPSHOT_OTHER_REQUEST, /* such as a poll or a card fetch, which a gateway need not repeat */
    SNAPSHOT_FRAMES,
};

struct snapshot {
    enum snapshot_kind kind;
    char *title;
    struct buf text;
    json_t *overlaps; /* its keys name the moments at which this call was open beside others */

    /* For whoever compares. */
    struct snapshot *partner;
    bool is_exact;
    bool is_dropped; /* it is not written */
    const void *origin;
};

/* `struct snapshots snapshots = {0}` is empty. To make snapshots, set the first four. */
struct snapshots {
    int format;
    json_t *aliases; /* owned: text of this run, such as an address, to what stands for it */
    struct made_up *made_up; /* borrowed */
    bool goes_by_names; /* no contract says which members are ids and times, so their names must */
    struct snapshot **items;
    size_t count;
};

/* All borrowed. */
struct snapshot_request {
    const char *method, *target;
    const struct headers *headers;
    struct span body;
};

void snapshot_free(struct snapshot *snapshot);
void snapshots_release(struct snapshots *snapshots);

/* An empty snapshot. */
struct snapshot *snapshots_add(struct snapshots *snapshots, struct span title);

struct snapshot *snapshots_add_llm_request(struct snapshots *snapshots, size_t number,
                                           const struct snapshot_request *request);

/* NULL for one that is no message, and that the snapshots have already or their format leaves out.
 */
struct snapshot *snapshots_add_agent_request(struct snapshots *snapshots, const char *agent,
                                             const struct snapshot_request *request);
struct snapshot *snapshots_add_service_request(struct snapshots *snapshots, const char *service,
                                               const struct snapshot_request *request);

/* What the LLM is asked besides a reply, such as an embedding. The target is below its base URL. */
struct snapshot *snapshots_add_aside(struct snapshots *snapshots,
                                     const struct snapshot_request *request);

/* The reply: a gateway's stream, or front_call_account of any other target. */
void snapshots_add_stream(struct snapshots *snapshots, const struct event_stream *stream);
void snapshots_add_account(struct snapshots *snapshots, const json_t *account);

/* Puts placeholders in place of what was made up. */
void snapshot_mask(struct snapshot *snapshot, struct made_up *made_up);
void snapshots_mask(struct snapshots *snapshots);

/* The file in a step's recording. Snapshots are written in order of their titles. */
void snapshots_write(const struct snapshots *snapshots, struct buf *out);
bool snapshots_load(struct snapshots *snapshots, const char *folder, struct error *error);

#endif
