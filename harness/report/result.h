/*
 * The verdict on one scenario or check, with all that any report needs to show it. A result owns
 * everything in it and refers to nothing else. Text that came from a peer is stored as it came:
 * each report escapes it in its own way.
 */
#ifndef REPORT_RESULT_H
#define REPORT_RESULT_H

#include "harness/match/match.h"

enum result_status {
    RESULT_PASSED,
    RESULT_FAILED,
    RESULT_WARNING,
    RESULT_SKIPPED,
    RESULT_KNOWN_FAILURE,
};

/* Where an expectation is written. Lines and columns count from 1; 0 means that there is none. */
struct place {
    char *path;
    int line, column;
    int width;  /* in code points, within that line */
    char *text; /* the whole line */
};

struct failure {
    struct place place;
    char *title;   /* when it happened: "step 1, LLM request 2" */
    char *reason;  /* what is wrong, in a few words: "not found" */
    char *subject; /* what was looked at: "tool_result (messages[3].content)"; may be NULL */
    json_t *value; /* what that was; NULL if it was missing */
    char *sought;  /* text around which a long value is shown; may be NULL */
    char *advice;  /* how to fix it; may be NULL */
    char *culprit; /* its likely cause, in words that other failures may share; may be NULL */
    char **notes;
    size_t note_count;
    bool is_only_changes; /* nothing is wrong but the result's `changes` */

    /* For a profile to judge by. No report has them. */
    char *expectation; /* what stands at `place`, by its keys: "answer Hi"; may be NULL */
    bool is_fatal;     /* the gateway died, which no known failure covers */
};

/* One message between two parties. */
struct moment {
    uint64_t at_ms; /* since the start */
    char *from, *to;
    char *summary; /* "request 1, answered with call_shop_report" */
    char *detail;  /* the whole message, for reports with room for it; may be NULL */
    char *reply;   /* likewise what came back. message_new makes both */
    char *marked;  /* the path of the field at fault in the reply, or "": show both in any report */
    bool failed;   /* the failure showed here */
};

/* Something that a gateway does differently from a recording. One id may have several of these. */
struct result_change {
    char *id;
    char *place; /* "step 1, LLM request 2, tool load_recipe" */
    char *lines; /* each starts with "- " or "+ " */
    bool is_accepted;
};

struct result {
    char *id, *name;
    char *path; /* the scenario's file; may be NULL */
    enum result_status status;
    char *reason; /* why it was skipped, or is known to fail */
    uint64_t duration_ms;
    struct failure *failure; /* NULL if nothing went wrong */
    struct moment *timeline; /* in order of time */
    size_t moment_count;
    struct result_change *changes;
    size_t change_count;
    char *session; /* for a law: the file of a generated scenario that breaks it; may be NULL */
    char *traffic; /* the folder in which traffic and logs were kept; may be NULL */
    char *rerun;   /* a shell command that repeats it; may be NULL */
};

/* A result that has passed so far. */
struct result *result_new(const char *id, const char *name, const char *path);
void result_free(struct result *result);

void result_skip(struct result *result, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails a result that has no failure yet. `title` may be NULL. Returns the failure, to add to. */
struct failure *result_fail(struct result *result, const char *title, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Adds to the timeline, after all that is not later. The moment is valid until the next call. */
struct moment *result_add_moment(struct result *result, uint64_t at_ms, const char *from,
                                 const char *to, const char *format, ...) PRINTF_LIKE(5, 6);

/* Takes its strings. */
void result_add_change(struct result *result, struct result_change change);

/* At most `max` moments, from *first up to *end: those around the failure, or else the last. */
void result_choose_moments(const struct result *result, size_t max, size_t *first, size_t *end);

/* Replaces each text that may quote a peer with the new string that `rewrite` makes of it. */
typedef char *result_rewriter(void *arg, struct span text);
void result_rewrite(struct result *result, result_rewriter *rewrite, void *arg);

/* What reports group by: the id up to its first slash, or else its first dot; or else "other". */
struct span result_topic(const struct result *result);

/* A new string: the title, if there is one, and the reason. */
char *failure_message(const struct failure *failure);

/* As the JSON report spells it: "known-failure". */
const char *result_status_name(enum result_status status);

/* Points at a node, with its key, of the file at `path` that holds `source`. */
void failure_point_at(struct failure *failure, const char *path, struct span source,
                      const struct yamlx *node);

/* Points at the word where an error was found. */
void failure_point_at_error(struct failure *failure, const char *path, struct span source,
                            const struct error *error);

/* The subject of a failure that shows the target's output only for want of a value to show. */
#define FAILURE_OUTPUT_SUBJECT "the end of its output"

/* Says what was looked at and what it was. `value` is shared, not taken. */
void failure_show(struct failure *failure, const char *subject, const json_t *value);

/* The same from a mismatch, whose path is added to `subject`. */
void failure_show_mismatch(struct failure *failure, const char *subject,
                           const struct mismatch *mismatch);

void failure_note(struct failure *failure, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
