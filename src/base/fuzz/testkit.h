/*
 * What every x_fuzz.c includes. Such a file defines `fuzz_target`, and is linked with libFuzzer to
 * make a fuzzer, or with main.c to make a quick property test. The Makefile finds it by its name.
 * Its opening comment states the properties that it tests.
 *
 * A crash, a leak, undefined behaviour or an input that takes 30 s also fails a fuzzer. Inputs have
 * at most 8 KiB, so larger limits are left to the unit tests.
 */
#ifndef BASE_FUZZ_TESTKIT_H
#define BASE_FUZZ_TESTKIT_H

#include "src/base/jsonx.h"

#define FUZZ_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each list ends with NULL, and may be left out. */
struct fuzz_target {
    /* Aborts if a property is broken. Returns whether the parser made something of the input. */
    bool (*run)(struct span input);

    /*
     * Seeds from the project. "GLOB" is whole files. "GLOB#PATTERN" is the values in those YAML
     * files whose path, such as /steps/0/plan, matches: a scalar as its text, others as JSON.
     */
    const char *const *files;
    const char *const *samples; /* seeds of kinds that no file holds */
    const char *const *words;   /* what a mutation may insert */
};

extern const struct fuzz_target fuzz_target;

/* libFuzzer's entry. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Properties. Unlike assert, these are never compiled out. */

#define fuzz_require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* Requires that the two say the same, shows both if not, and releases them. */
void fuzz_require_same(struct buf *a, struct buf *b);

/* Requires a message of valid UTF-8, and a line, if it has one, that `input` could have. */
void fuzz_require_error(const struct error *error, struct span input);

/* Appends bytes after their size, so that two fields cannot be taken for one. */
void fuzz_note(struct buf *log, struct span bytes);

/* A reading of the input. It writes what it found into *log, and says if it found anything. */
typedef bool fuzz_reading(struct span input, struct buf *log);

/* Requires the same log of a text file, and of it saved with a byte order mark and CRLF. */
bool fuzz_any_editor(fuzz_reading *read, struct span input);

/* Streams. */

struct fuzz_stream {
    struct span rest;
    size_t max_piece_bytes; /* 0 for all in one piece */
    uint64_t random;
    char *piece;
};

/* Cuts off the next piece, into a block of its own that lasts only until the next call. */
bool fuzz_stream_next(struct fuzz_stream *stream, struct span *piece);

/* Requires the same log of the input whole, byte by byte, and cut at random. */
bool fuzz_any_split(bool (*read)(struct fuzz_stream *stream, struct buf *log), struct span input);

/* Tools. */

/* A number below `bound` from a sequence that depends only on *state. */
size_t fuzz_random(uint64_t *state, size_t bound);

/* A folder that is removed at exit; and the path, until the next call, of a file put there. */
const char *fuzz_folder(void);
const char *fuzz_put(const char *name, struct span bytes);

#endif
