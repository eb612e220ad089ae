#include "ci/package/manuals/manuals.h"

#include "src/base/file.h"
#include "src/base/help.h"

/* A command's table lives only while the command runs, so the walk goes through each of them. */
static struct {
    struct page next; /* all but its line, which the command brings to help_print */
    struct buf bash, zsh;
} walk;

void manuals_add_replaced(struct buf *out, struct span text, char old, const char *new)
{
    for (size_t i = 0; i < text.size; i++)
        buf_add(out, text.data[i] == old ? span_of(new) : span_slice(text, i, i + 1));
}

static _Noreturn void give_up(const char *message)
{
    fprintf(stderr, "manuals: %s\n", message);
    exit(EXIT_FAILURE);
}

/* Writes `text` under the command's name, and releases it. */
static void save(const char *before, const char *command, const char *after, struct buf *text)
{
    struct buf path = {0};
    struct error error;
    buf_add_text(&path, before);
    manuals_add_replaced(&path, span_of(command), ' ', "-");
    buf_add_text(&path, after);
    if (!file_write(buf_text(&path), buf_span(text), &error))
        give_up(error.message);
    buf_release(&path);
    buf_release(text);
}

static void visit(const struct page *parent, const struct command *command)
{
    char *argv[] = {(char *)command->name, (char[]){"--help"}, NULL};
    walk.next = (struct page){.parent = parent, .summary = command->about};
    if (command->run(2, argv) != EXIT_SUCCESS)
        give_up("a command refused --help");
}

void help_print(const struct command_line *line, FILE *file)
{
    (void)file;
    const struct page page = {line, walk.next.parent, walk.next.summary};
    struct buf text = {0};
    int64_t seconds;
    if (!span_to_integer(span_of(getenv("SOURCE_DATE_EPOCH")), &seconds))
        give_up("SOURCE_DATE_EPOCH must be a number of seconds");
    man_add_page(&text, &page, seconds * 1000);
    save("man/man1/", line->name, ".1", &text);
    bash_add_command(&walk.bash, line);
    zsh_add_command(&walk.zsh, line);

    for (const struct command *command = line->commands; command && command->name; command++)
        visit(&page, command);
    walk.next = (struct page){0};
    if (page.parent)
        return;
    bash_add_script(&text, line->name, buf_text(&walk.bash));
    save("bash-completion/completions/", line->name, "", &text);
    zsh_add_script(&text, line->name, buf_text(&walk.zsh));
    save("zsh/site-functions/_", line->name, "", &text);
}
