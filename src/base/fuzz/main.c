/*
 * Makes a fuzz target into a quick test that needs no clang. Run it from the top of the project.
 *
 *     x_fuzz                 the seeds, and then mutations of them that are the same on every run
 *     x_fuzz --export DIR    writes DIR/seeds/ and DIR/words for libFuzzer
 *
 * An input that fails is kept beside the program, as x_fuzz.failed.
 */
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/fuzz/testkit.h"
#include "src/base/yamlx.h"

#define MUTATIONS 1000
#define MAX_EDITS 4 /* in one mutation */
#define MAX_RUN_BYTES 32
#define MAX_FILE_BYTES ((size_t)16 * 1024 * 1024)

static struct buf *seeds;
static size_t seed_count;

/* For the signal handler. */
static struct span current;
static char *failed_path;

static size_t count_of(const char *const *list)
{
    size_t count = 0;
    while (list && list[count])
        count++;
    return count;
}

static struct buf *new_seed(void)
{
    seeds = mem_grow(seeds, seed_count, sizeof *seeds);
    return &seeds[seed_count++];
}

static void add_values(const struct yamlx *node, struct buf *path, const char *pattern)
{
    if (fnmatch(pattern, buf_text(path), 0) == 0) {
        json_t *value = yamlx_to_json(node);
        if (node->kind == YAMLX_SCALAR)
            buf_add(new_seed(), yamlx_span(node));
        else
            jsonx_write(new_seed(), value);
        json_decref(value);
        return;
    }
    for (size_t i = 0, size = path->size; i < node->count; i++) {
        if (node->kind == YAMLX_MAP)
            buf_printf(path, "/%s", node->items[i]->key->text);
        else
            buf_printf(path, "/%zu", i);
        add_values(node->items[i], path, pattern);
        buf_truncate(path, size);
    }
}

static void add_file(const char *file, const char *pattern)
{
    struct error error;
    struct buf text = {0}, path = {0};
    fuzz_require(file_read(file, MAX_FILE_BYTES, pattern ? &text : new_seed(), &error));
    struct yamlx *root = pattern ? yamlx_parse(buf_span(&text), &error) : NULL;
    if (root)
        add_values(root, &path, pattern);
    yamlx_free(root);
    buf_release(&path);
    buf_release(&text);
}

static void add_files(const char *where)
{
    const char *hash = strchr(where, '#');
    char *files = mem_copy(where, strcspn(where, "#"));
    size_t before = seed_count;
    glob_t found = {0};
    glob(files, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_file(found.gl_pathv[i], hash ? hash + 1 : NULL);
    globfree(&found);
    free(files);
    if (seed_count == before) {
        fprintf(stderr, "%s gives no seed; is this the top of the project?\n", where);
        exit(1);
    }
}

static void export(const char *folder)
{
    struct error error;
    struct buf path = {0}, words = {0};
    for (size_t i = 0; i < seed_count; i++) {
        buf_printf(&path, "%s/seeds/%zu", folder, i);
        fuzz_require(file_write(path.data, buf_span(&seeds[i]), &error));
        buf_release(&path);
    }
    for (size_t i = 0; i < count_of(fuzz_target.words); i++) {
        buf_add_char(&words, '"');
        for (const char *at = fuzz_target.words[i]; *at; at++)
            buf_printf(&words, "\\x%02X", (unsigned char)*at);
        buf_add_text(&words, "\"\n");
    }
    buf_printf(&path, "%s/words", folder);
    fuzz_require(file_write(path.data, buf_span(&words), &error));
    buf_release(&path);
    buf_release(&words);
}

/* Puts a byte, a word, a run from some seed, or nothing, in place of a few bytes or of none. */
static void edit(struct buf *input, uint64_t *random)
{
    struct span old = buf_span(input);
    size_t at = fuzz_random(random, old.size + 1), word_count = count_of(fuzz_target.words);
    struct buf out = {0};
    buf_add(&out, span_slice(old, 0, at));
    size_t kind = fuzz_random(random, 4);
    if (kind == 0) {
        buf_add_char(&out, (char)fuzz_random(random, 256));
    } else if (kind == 1 && word_count) {
        buf_add_text(&out, fuzz_target.words[fuzz_random(random, word_count)]);
    } else if (kind == 2) {
        struct span other = buf_span(&seeds[fuzz_random(random, seed_count)]);
        other = span_from(other, fuzz_random(random, other.size + 1));
        buf_add(&out, span_slice(other, 0, fuzz_random(random, MAX_RUN_BYTES)));
    }
    at += fuzz_random(random, 2) ? fuzz_random(random, MAX_RUN_BYTES) : 0;
    buf_add(&out, span_from(old, at));
    buf_release(input);
    *input = out;
}

static void keep_input(int signal_number)
{
    int fd = open(failed_path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    if (write(fd, current.data, current.size) < 0)
        _exit(1);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static bool try_input(struct span input)
{
    current = input;
    return fuzz_target.run(input);
}

static void test(const char *program)
{
    failed_path = buf_format("%s.failed", program);
    signal(SIGABRT, keep_input);
    signal(SIGSEGV, keep_input);
    for (size_t i = 0; i < seed_count; i++)
        try_input(buf_span(&seeds[i]));

    uint64_t random = 1;
    int accepted = 0;
    for (int i = 0; i < MUTATIONS; i++) {
        struct buf input = {0};
        buf_add(&input, buf_span(&seeds[fuzz_random(&random, seed_count)]));
        for (size_t edits = 1 + fuzz_random(&random, MAX_EDITS); edits; edits--)
            edit(&input, &random);
        accepted += try_input(buf_span(&input));
        buf_release(&input);
    }
    /* Properties say little of a parser that refuses everything. */
    current = span_of("");
    fuzz_require(accepted > 0);
    printf("[       OK ] %zu seeds and %d mutations, %d of them accepted\n", seed_count, MUTATIONS,
           accepted);
}

int main(int argc, char **argv)
{
    bool exports = argc == 3 && strcmp(argv[1], "--export") == 0;
    if (argc > 1 && !exports) {
        fprintf(stderr, "Usage: %s [--export DIR]\n", argv[0]);
        return 2;
    }
    for (size_t i = 0; i < count_of(fuzz_target.files); i++)
        add_files(fuzz_target.files[i]);
    for (size_t i = 0; i < count_of(fuzz_target.samples); i++)
        buf_add_text(new_seed(), fuzz_target.samples[i]);
    if (exports)
        export(argv[2]);
    else
        test(argv[0]);
    return 0;
}
