/*
 * The harness's one redactor: whatever the recorder, `check`, `verify` or a report writes down has
 * passed through it. docs/reference/recordings.md says what it takes for a secret.
 *
 * It works in two steps, because peers quote what they are sent. First it learns secrets: from the
 * user, and from traffic, by their names and shapes. Then it hides them, in their own places and
 * wherever else they appear. Every other byte stays as it was, and JSON stays JSON. Hiding finds
 * secrets by name and shape too, so a text that was not learnt from loses those that it shows.
 */
#ifndef TRAFFIC_REDACT_H
#define TRAFFIC_REDACT_H

#include "harness/traffic/clues.h"
#include "mocks/fixture/fixture.h"

#define REDACT_MAX_PLACES 24 /* that a summary names */

struct redactor;

struct redactor *redactor_new(void);
void redactor_free(struct redactor *redactor);

/* Settings, which come before anything is learnt */

/* Another header, parameter or JSON member that holds a secret; a header that holds none. */
void redactor_add_name(struct redactor *redactor, const char *name);
void redactor_keep_header(struct redactor *redactor, const char *name);

/* A token that is also a plain word of `text`, such as a recipe, is not hunted in other texts. */
void redactor_add_ordinary_text(struct redactor *redactor, struct span text);

/* What stands in `text`, such as a scenario, is test data, and is not removed for its looks. */
void redactor_add_made_up_text(struct redactor *redactor, struct span text);

/* Learning */

/* A value that the user gave as a secret, however short. `marker` must outlive the redactor. */
void redactor_learn_secret(struct redactor *redactor, struct span value, const char *marker);

/* Headers that the user gave as credentials: each value, and the parts that may be quoted alone. */
void redactor_learn_credentials(struct redactor *redactor, const struct headers *headers);

/* A URL that the user gave, any parameter of which may be a credential. */
void redactor_learn_url(struct redactor *redactor, const char *url);

/* A shell command that the user gave. It may be NULL. */
void redactor_learn_command(struct redactor *redactor, const char *command);

/* The variables with telling names, of a list such as `environ`. */
void redactor_learn_environment(struct redactor *redactor, char *const *variables);

void redactor_learn_request(struct redactor *redactor, const char *target,
                            const struct headers *headers, struct span body);
void redactor_learn_reply(struct redactor *redactor, const struct headers *headers,
                          struct span body);
void redactor_learn_exchange(struct redactor *redactor, const struct fixture_exchange *exchange);

/* Rises with each new thing learnt. While it stays the same, so does what a text is cleaned to. */
size_t redactor_revision(const struct redactor *redactor);

/* Hiding */

/* A new string, or more of *out: a text, a body or a stream without its secrets. */
char *redactor_clean(struct redactor *redactor, struct span text);
void redactor_add_clean(struct redactor *redactor, struct span text, struct buf *out);

/* A new string: a shell command without its secrets. NULL gives NULL. */
char *redact_command(const char *command);

/* Cleans it in place, and sets its `redacted`. */
void redactor_clean_exchange(struct redactor *redactor, struct fixture_exchange *exchange);

/* Appends where secrets have been removed, as "header Cookie, a JWT"; or nothing. */
void redactor_add_summary(struct redactor *redactor, struct buf *out);

#endif
