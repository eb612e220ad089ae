/*
 * One pass over a text in search of secrets. It is the redactor's own: others use redact.h.
 *
 * A text is JSON, prose, or a stream of events that hold either. Strings, escapes and base64 are
 * opened and searched as texts of their own, and what is found is carried back to the bytes that
 * spelt it. So an edit never crosses the end of a string, and JSON stays JSON.
 *
 * A scan that learns adds to the set what it finds by name or shape. One that hides makes edits of
 * those, and of each value in the set. Time is linear in the text.
 */
#ifndef TRAFFIC_SCAN_H
#define TRAFFIC_SCAN_H

#include "harness/traffic/clues.h"
#include "harness/traffic/secret_set.h"

#define SCAN_MAX_LAYERS 8     /* texts within texts */
#define SCAN_JUDGED_BYTES 256 /* how much of a value is looked at to tell what it is */

struct redactor {
    struct secret_set *known;
    json_t *names;        /* as keys, in lower case: the user's own names for secrets */
    json_t *kept_headers; /* likewise: headers that the user vouches for */
    struct buf ordinary;  /* text whose words are not hunted */
    struct buf made_up;   /* text in which nothing is a secret */
    json_t *removed;      /* as keys: where secrets were found */
};

struct pieces;

struct scan {
    struct redactor *redactor;
    bool learns;
    bool sent; /* the text is a client's own, so a "password" in it is one */
    int layers;
    struct pieces *pieces; /* in the events of a stream; else NULL */
    struct edits edits;
};

/* How sure it is that a value is a secret. The less sure, the less a plain one is hunted. */
enum certainty {
    SECRET_SEEN,  /* it had a telling name */
    SECRET_SENT,  /* a client used it as one */
    SECRET_GIVEN, /* the user said so */
};

/* redact.c */

void redactor_learn(struct redactor *redactor, struct span value, enum certainty certainty);
bool redactor_has_name(const struct redactor *redactor, struct span name);

/* Learns what lets a payment be spent. Its amount and payee are in the offer too, and must stay. */
void redactor_learn_payment(struct redactor *redactor, struct span json);

/* Notes where a secret was, for the summary: "member", "api_token". `name` may be absent. */
void redactor_note(struct redactor *redactor, const char *place, struct span name);

/* scan.c */

/* Leaves the edits in order and apart. */
void scan_body(struct scan *scan, struct span body);

/* A text within another, which is JSON or prose. */
void scan_text(struct scan *scan, struct span text);

/* Whether a value under a name of that kind is a secret. */
bool scan_is_secret(const struct scan *scan, enum name_kind kind, struct span value);

/* Learns or hides `value`, which is part of the text. The place is as for redactor_note. */
void scan_found(struct scan *scan, struct span value, const char *place, struct span name);

/* scan_json.c */

/* Consumes the JSON at the front of *text, as far as it is JSON. */
void scan_json(struct scan *scan, struct span *text);

/* The inside of a JSON string, as written. */
void scan_string(struct scan *scan, struct span text);

/* scan_prose.c */

void scan_prose(struct scan *scan, struct span text);

/* scan_stream.c */

void scan_stream(struct scan *scan, struct span body);

/* Takes a member's string if it may be one piece of a longer text, to be searched as a whole. */
bool scan_takes_piece(struct scan *scan, struct span key, struct span string);

#endif
