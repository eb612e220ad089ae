/* What a name, or the look of a value, says about whether the value is a secret. */
#ifndef TRAFFIC_CLUES_H
#define TRAFFIC_CLUES_H

#include "src/base/span.h"

#define REDACTED "[redacted]"
#define CLUE_MIN_KEY_BYTES 19 /* no issuer has a shorter one */

/* In rising order of suspicion. */
enum name_kind {
    NAME_PUBLIC, /* "pageToken", "type": a replay needs it, however it looks */
    NAME_OTHER,
    NAME_VAGUE,  /* "key": a secret if its value looks random */
    NAME_TOKEN,  /* a secret, unless it is a currency or a word of a text */
    NAME_SECRET, /* "password" */
};

/* Goes by how the name ends, whatever its case and punctuation. */
enum name_kind clue_of_name(struct span name);

/* Whether the name ends in one of `endings`, written as " apikey secret ". */
bool clue_name_ends_in(struct span name, const char *endings);

/* Whether a header is known to carry no credential. A credential may go by any other name. */
bool clue_header_is_harmless(struct span name);

/* How many words a value has, if it is words and punctuation alone; else 0. */
size_t clue_count_words(struct span value);

/* Whether it looks drawn at random. A UUID does not: most are ids. */
bool clue_is_random(struct span value);
bool clue_is_uuid(struct span value);

/* "USDC", or an address on Ethereum: the other thing that is called a token. */
bool clue_is_asset(struct span value);

/* Whether it only stands where a secret might: "[redacted]", "$TOKEN", "required". */
bool clue_is_stand_in(struct span value);

/* If `word` starts with a key in a form that its issuer is known by, says which; else NULL. */
const char *clue_issuer_of(struct span word);

#endif
