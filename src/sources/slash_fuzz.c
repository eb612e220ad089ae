/*
 * Slash names in a question. Each is found once, their arguments do not overlap, and none is found
 * inside a fenced block.
 */
#include "src/sources/slash.h"

#include "src/base/fuzz/testkit.h"

/* A shelf with the skills a to f, for as long as the process lives. */
static const struct shelf *open_shelf(void)
{
    static struct shelf shelf;
    if (shelf.library)
        return &shelf;
    for (int name = 'a'; name <= 'f'; name++) {
        char *path = buf_format(".goose/skills/%c/SKILL.md", name);
        fuzz_put(path, span_of("---\ndescription: A skill\n---\nIts body.\n"));
        free(path);
    }
    struct error error;
    shelf_init(&shelf, library_load(fuzz_folder(), &(struct library_options){0}, &error), NULL, 0);
    fuzz_require(shelf.library != NULL);
    return &shelf;
}

/* In a fence that is longer than any of its own, a question calls for nothing. */
static void check_fenced(struct span question)
{
    struct buf fenced = {0};
    for (size_t i = 0; i < question.size + 3; i++)
        buf_add_char(&fenced, '~');
    buf_add_char(&fenced, '\n');
    buf_add(&fenced, question);
    struct slash found[SLASH_MAX_NAMES];
    fuzz_require(slash_scan(open_shelf(), buf_span(&fenced), found) == 0);
    buf_release(&fenced);
}

static bool run(struct span question)
{
    struct slash found[SLASH_MAX_NAMES];
    size_t count = slash_scan(open_shelf(), question, found);
    fuzz_require(count <= SLASH_MAX_NAMES);
    const char *previous_end = question.data;
    for (size_t i = 0; i < count; i++) {
        struct span args = found[i].args;
        fuzz_require(args.data > previous_end && !span_contains(args, "\n"));
        previous_end = args.data + args.size;
        fuzz_require(previous_end <= question.data + question.size);
        for (size_t j = 0; j < i; j++)
            fuzz_require(found[j].source != found[i].source);
    }
    check_fenced(question);
    return count > 0;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/slash/*.yaml#*/question"),
    .samples = FUZZ_LIST("/a x /b, (/c) ` /d ` /a\r\n```\n/e\n```\n/f /e /d é"),
    .words = FUZZ_LIST(" /a ", " /b", "(/c)", "`", "\n```", "\n~~~", "\n"),
};
