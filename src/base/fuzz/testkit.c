#include "src/base/fuzz/testkit.h"

#include <stdio.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/utf8.h"

#define MAX_RANDOM_PIECE_BYTES 24

static char *folder;
static struct buf last_path;

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: it is not true that %s\n", file, line, condition);
    abort();
}

void fuzz_require_same(struct buf *a, struct buf *b)
{
    if (!span_equal(buf_span(a), buf_span(b))) {
        fprintf(stderr, "two readings differ:\n%s\n--- and ---\n%s\n", buf_text(a), buf_text(b));
        abort();
    }
    buf_release(a);
    buf_release(b);
}

void fuzz_require_error(const struct error *error, struct span input)
{
    fuzz_require(error->message[0] && utf8_is_valid(span_of(error->message)));
    /* At worst each byte ends a line, and YAML ends the last one itself. */
    fuzz_require(error->line >= 0 && (size_t)error->line <= input.size + 2);
}

void fuzz_note(struct buf *log, struct span bytes)
{
    buf_printf(log, "%zu:", bytes.size);
    buf_add(log, bytes);
    buf_add_char(log, '\n');
}

bool fuzz_any_editor(fuzz_reading *read, struct span input)
{
    struct buf log = {0}, saved = {0}, saved_log = {0};
    bool accepted = read(input, &log);
    if (!utf8_is_valid(input) || span_contains(input, "\r") || span_starts_with(input, UTF8_BOM)) {
        buf_release(&log);
        return accepted;
    }
    buf_add_text(&saved, UTF8_BOM);
    for (size_t i = 0; i < input.size; i++) {
        if (input.data[i] == '\n')
            buf_add_char(&saved, '\r');
        buf_add_char(&saved, input.data[i]);
    }
    read(buf_span(&saved), &saved_log);
    buf_release(&saved);
    fuzz_require_same(&log, &saved_log);
    return accepted;
}

bool fuzz_stream_next(struct fuzz_stream *stream, struct span *piece)
{
    free(stream->piece);
    stream->piece = NULL;
    if (!stream->rest.size)
        return false;
    size_t size = stream->max_piece_bytes
                      ? 1 + fuzz_random(&stream->random, stream->max_piece_bytes)
                      : stream->rest.size;
    size = span_slice(stream->rest, 0, size).size;
    stream->piece = memcpy(mem_alloc(size), stream->rest.data, size);
    stream->rest = span_from(stream->rest, size);
    *piece = (struct span){stream->piece, size};
    return true;
}

static bool read_split(bool (*read)(struct fuzz_stream *, struct buf *), struct span input,
                       size_t max_piece_bytes, struct buf *log)
{
    struct fuzz_stream stream = {input, max_piece_bytes, input.size};
    bool accepted = read(&stream, log);
    free(stream.piece);
    return accepted;
}

bool fuzz_any_split(bool (*read)(struct fuzz_stream *stream, struct buf *log), struct span input)
{
    struct buf whole = {0}, again = {0}, cut = {0};
    bool accepted = read_split(read, input, 0, &whole);
    buf_add(&again, buf_span(&whole));
    read_split(read, input, 1, &cut);
    fuzz_require_same(&whole, &cut);
    read_split(read, input, MAX_RANDOM_PIECE_BYTES, &cut);
    fuzz_require_same(&again, &cut);
    return accepted;
}

/* Knuth's 64-bit linear congruence, whose high bits are the good ones. */
size_t fuzz_random(uint64_t *state, size_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % bound;
}

static void remove_folder(void)
{
    struct error ignored;
    file_remove_tree(folder, &ignored);
}

const char *fuzz_folder(void)
{
    if (!folder) {
        struct error error;
        folder = file_make_scratch_folder("assay-fuzz", &error);
        fuzz_require(folder != NULL);
        atexit(remove_folder);
    }
    return folder;
}

const char *fuzz_put(const char *name, struct span bytes)
{
    struct error error;
    buf_truncate(&last_path, 0);
    buf_printf(&last_path, "%s/%s", fuzz_folder(), name);
    /* Renaming over an old file makes ext4 write the new one out, which is ten times slower. */
    remove(last_path.data);
    fuzz_require(file_write(last_path.data, bytes, &error));
    return last_path.data;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_target.run((struct span){(const char *)data, size});
    return 0;
}
