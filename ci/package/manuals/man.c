/* One command's page, in the man macros of roff. */
#include <ctype.h>

#include "ci/package/manuals/manuals.h"
#include "src/base/timestamp.h"
#include "src/base/version.h"

/* What add_text does besides escaping. */
enum style {
    AS_IS = 0,
    PROSE = 1,     /* `code` is bold, and each sentence starts a line, as roff expects */
    PAGE_NAME = 2, /* a dash for each space */
    CAPITALS = 4,
};

static void add_text(struct buf *out, struct span text, unsigned style)
{
    bool is_bold = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i], last = out->data[out->size - 1];
        if (c == '-' || (c == ' ' && style & PAGE_NAME)) {
            buf_add_text(out, "\\-");
        } else if (c == '\\' || c == '\'') {
            buf_add_text(out, c == '\\' ? "\\e" : "\\(aq");
        } else if (c == '.' && last == '\n') {
            buf_add_text(out, "\\&.");
        } else if (c == '`' && style & PROSE) {
            is_bold = !is_bold;
            buf_add_text(out, is_bold ? "\\fB" : "\\fR");
        } else if (c == ' ' && last == '.' && style & PROSE) {
            buf_add_char(out, '\n');
        } else {
            buf_add_char(out, (char)(style & CAPITALS ? toupper((unsigned char)c) : c));
        }
    }
}

/* `before` and `after` are roff. */
static void add(struct buf *out, const char *before, const char *text, unsigned style,
                const char *after)
{
    buf_add_text(out, before);
    add_text(out, span_of(text), style);
    buf_add_text(out, after);
}

static void add_head(struct buf *out, const struct page *page, int64_t unix_ms)
{
    const struct command_line *line = page->line;
    add(out, ".TH ", line->name, PAGE_NAME | CAPITALS, " 1 ");
    buf_printf(out, "%.10s \"", timestamp_from_ms(unix_ms).text);
    add_text(out, (struct span){line->name, strcspn(line->name, " ")}, AS_IS);
    buf_add_text(out, " " ASSAY_VERSION "\" \"Assay Manual\"\n.nh\n.ad l\n");

    add(out, ".SH NAME\n", line->name, PAGE_NAME, " \\- ");
    struct span first_sentence = {line->about, strcspn(line->about, ".")};
    add_text(out, page->summary ? span_of(page->summary) : first_sentence, PROSE);
    add(out, "\n.SH SYNOPSIS\n\\fB", line->name, AS_IS,
        line->options ? "\\fR [OPTION...]" : "\\fR");
    add(out, line->synopsis ? " " : "", line->synopsis, AS_IS, "\n");
    add(out, ".SH DESCRIPTION\n", line->about, PROSE, "\n");
}

static void add_term(struct buf *out, const char *dashes, const char *term, const char *value,
                     const char *about)
{
    buf_add_text(out, ".TP\n\\fB");
    add(out, dashes, term, AS_IS, "\\fR");
    if (value)
        add(out, " \\fI", value, AS_IS, "\\fR");
    add(out, "\n", about, PROSE, "\n");
}

/* Each line is an example of its own. `before` is the roff that leads to the first. */
static void add_examples(struct buf *out, const char *before, const char *lines)
{
    for (struct span rest = span_of(lines), example; span_split(&rest, '\n', &example);) {
        buf_printf(out, "%s.EX\n", before);
        add_text(out, example, AS_IS);
        buf_add_text(out, "\n.EE\n");
        before = ".PP\n";
    }
}

static void add_relatives(struct buf *out, const struct page *page)
{
    const char *before = ".SH SEE ALSO\n.BR ";
    if (page->parent) {
        add(out, before, page->parent->line->name, PAGE_NAME, " (1)");
        before = ",\n.BR ";
    }
    for (const struct command *below = page->line->commands; below && below->name; below++) {
        add(out, before, page->line->name, PAGE_NAME, "\\-");
        add(out, "", below->name, AS_IS, " (1)");
        before = ",\n.BR ";
    }
    if (page->parent || page->line->commands)
        buf_add_char(out, '\n');
}

void man_add_page(struct buf *out, const struct page *page, int64_t unix_ms)
{
    const struct command_line *line = page->line;
    add_head(out, page, unix_ms);
    for (const struct use *use = line->uses; use && use->about; use++) {
        add(out, ".SS ", use->about, AS_IS, "\n");
        add_examples(out, "", use->commands);
    }
    buf_add_text(out, line->commands ? ".SH COMMANDS\n" : "");
    for (const struct command *command = line->commands; command && command->name; command++)
        add_term(out, "", command->name, NULL, command->about);

    buf_add_text(out, ".SH OPTIONS\n");
    for (const struct option_spec *option = NULL; (option = options_next(line, option));) {
        char *about = options_describe(option);
        add_term(out, "\\-\\-", option->name, option->value, about);
        free(about);
    }

    for (const struct note *note = line->notes; note && note->about; note++) {
        if (note->heading)
            add(out, ".SH ", note->heading, CAPITALS, "\n");
        if (note->term)
            add_term(out, "", note->term, NULL, note->about);
        else
            add(out, note->heading ? "" : ".PP\n", note->about, PROSE, "\n");
    }

    add_examples(out, ".SH EXAMPLES\n", line->examples);
    add_relatives(out, page);
}
