/*
 * A template is compiled to a list of steps that only ever jump forward:
 *
 *     {% if a %}A{% else %}B{% endif %}     0 UNLESS a -> 3   1 TEXT A   2 JUMP -> 4   3 TEXT B
 *
 * The jumps that leave one `if` are chained through their targets until its `endif` is known.
 */
#include "src/sources/template.h"

#include <ctype.h>

#include "src/base/utf8.h"
#include "src/sources/template_expression.h"

#define NO_STEP SIZE_MAX
#define QUOTED_TAG_CHARS 80

enum step_kind {
    TEXT,
    OUTPUT,
    UNLESS,
    JUMP
};

struct step {
    enum step_kind kind;
    struct span text;
    struct template_expression *expression;
    size_t target;
};

struct template
{
    char *text; /* which the steps point into */
    struct step *steps;
    size_t count;
};

struct open_if {
    struct span opening;
    size_t test;      /* the UNLESS that awaits its target; NO_STEP after `else` */
    size_t last_jump; /* or NO_STEP */
};

struct parser {
    struct template *template;
    struct span rest;
    struct span opening; /* the text from the current tag on */
    struct template_tag tag;
    struct open_if ifs[TEMPLATE_MAX_DEPTH];
    size_t depth;
    struct error *error;
};

/* Reports the current tag. */
static bool fail(struct parser *parser, const char *why)
{
    int line = 1;
    for (const char *c = parser->template->text; c < parser->opening.data; c++)
        line += *c == '\n';
    struct span rest = utf8_first(parser->opening, QUOTED_TAG_CHARS), quoted = rest;
    span_split(&rest, '\n', &quoted);
    size_t end = span_find(quoted, span_of(span_starts_with(quoted, "{{") ? "}}" : "%}"));
    if (end != SPAN_NOT_FOUND)
        quoted = span_slice(quoted, 0, end + 2);
    if (parser->tag.undeclared.data)
        return error_set_at(parser->error, line, 1, "%.*s uses \"%.*s\", which is not a parameter",
                            SPAN_ARGS(quoted), SPAN_ARGS(parser->tag.undeclared));
    return error_set_at(parser->error, line, 1, "%.*s %s", SPAN_ARGS(quoted), why);
}

static size_t add_step(struct parser *parser, struct step step)
{
    struct template *template = parser->template;
    template->steps = mem_grow(template->steps, template->count, sizeof step);
    template->steps[template->count] = step;
    return template->count++;
}

/* Adds the text that comes before parser->opening. */
static void add_text_before_tag(struct parser *parser)
{
    struct span text = span_slice(parser->rest, 0, parser->rest.size - parser->opening.size);
    bool trims = span_starts_with(span_from(parser->opening, 2), "-");
    while (trims && text.size && isspace((unsigned char)text.data[text.size - 1]))
        text.size--;
    if (text.size)
        add_step(parser, (struct step){TEXT, text});
}

static void resume_at(struct parser *parser, struct span rest, bool trims)
{
    while (trims && rest.size && isspace((unsigned char)rest.data[0]))
        rest = span_from(rest, 1);
    parser->rest = rest;
}

static void read_tag(struct parser *parser, const char *closer)
{
    struct span inside = span_from(parser->opening, 2);
    span_skip(&inside, "-");
    template_tag_read(&parser->tag, inside, closer);
}

/* Whether the tag is `word` and nothing else. */
static bool tag_is(const struct template_tag *tag, const char *word)
{
    return tag->closed && tag->count == 1 && span_is(tag->tokens[0], word);
}

static bool parse_output(struct parser *parser)
{
    struct template_expression *expression = template_expression_output(&parser->tag);
    if (!expression)
        return fail(parser, "is not supported: only a parameter or a quoted string can be "
                            "inserted; to keep it as text, put it in {% raw %}");
    add_step(parser, (struct step){OUTPUT, .expression = expression});
    resume_at(parser, parser->tag.after, parser->tag.trims_after);
    return true;
}

static bool parse_comment(struct parser *parser)
{
    struct span inside = span_from(parser->opening, 2);
    span_skip(&inside, "-");
    size_t end = span_find(inside, span_of("#}"));
    if (end == SPAN_NOT_FOUND)
        return fail(parser, "opens a comment that no #} closes");
    resume_at(parser, span_from(inside, end + 2), end && inside.data[end - 1] == '-');
    return true;
}

static bool parse_raw(struct parser *parser)
{
    struct span opening = parser->opening;
    for (struct span rest = parser->rest; rest.size; rest = span_from(rest, 1)) {
        if (!span_starts_with(rest, "{%"))
            continue;
        parser->opening = rest;
        read_tag(parser, "%}");
        if (tag_is(&parser->tag, "endraw")) {
            add_text_before_tag(parser);
            resume_at(parser, parser->tag.after, parser->tag.trims_after);
            return true;
        }
    }
    parser->opening = opening;
    return fail(parser, "has no {% endraw %}");
}

static bool parse_test(struct parser *parser)
{
    struct template_expression *condition = template_expression_condition(&parser->tag);
    if (!condition)
        return fail(parser, "is not supported: a condition is made of parameters, quoted strings, "
                            "true, false, ==, !=, in, not, and, or and parentheses");
    parser->ifs[parser->depth - 1].test =
        add_step(parser, (struct step){UNLESS, .expression = condition});
    return true;
}

static bool parse_if(struct parser *parser)
{
    if (parser->depth == TEMPLATE_MAX_DEPTH)
        return fail(parser, "is nested too deeply");
    parser->ifs[parser->depth++] = (struct open_if){parser->opening, NO_STEP, NO_STEP};
    return parse_test(parser);
}

/* At an `elif` or `else`: the branch before it leaves the `if`, and its failed test comes here. */
static bool end_branch(struct parser *parser)
{
    if (!parser->depth)
        return fail(parser, "has no {% if %}");
    struct open_if *open = &parser->ifs[parser->depth - 1];
    if (open->test == NO_STEP)
        return fail(parser, "comes after {% else %}");
    open->last_jump = add_step(parser, (struct step){JUMP, .target = open->last_jump});
    parser->template->steps[open->test].target = parser->template->count;
    open->test = NO_STEP;
    return true;
}

static bool parse_endif(struct parser *parser)
{
    if (!parser->depth)
        return fail(parser, "has no {% if %}");
    struct template *template = parser->template;
    struct open_if open = parser->ifs[--parser->depth];
    if (open.test != NO_STEP)
        template->steps[open.test].target = template->count;
    while (open.last_jump != NO_STEP) {
        struct step *jump = &template->steps[open.last_jump];
        open.last_jump = jump->target;
        jump->target = template->count;
    }
    return true;
}

static bool parse_statement(struct parser *parser)
{
    struct template_tag *tag = &parser->tag;
    read_tag(parser, "%}");
    resume_at(parser, tag->after, tag->trims_after);
    if (!tag->closed && tag->count == TEMPLATE_MAX_TAG_TOKENS)
        return fail(parser, "has too many names, strings and operators");
    if (template_tag_take(tag, "if"))
        return parse_if(parser);
    if (template_tag_take(tag, "elif"))
        return end_branch(parser) && parse_test(parser);
    if (tag_is(tag, "else"))
        return end_branch(parser);
    if (tag_is(tag, "endif"))
        return parse_endif(parser);
    if (tag_is(tag, "raw"))
        return parse_raw(parser);
    return fail(parser, "is not supported: the tags are if, elif, else, endif, raw and endraw");
}

/* Moves parser->opening to the next tag, or to the end. The tokens of a {{ }} are left read. */
static bool find_tag(struct parser *parser)
{
    for (parser->opening = parser->rest; parser->opening.size;
         parser->opening = span_from(parser->opening, 1)) {
        if (parser->opening.data[0] != '{')
            continue;
        if (span_starts_with(parser->opening, "{%") || span_starts_with(parser->opening, "{#"))
            return true;
        if (span_starts_with(parser->opening, "{{")) {
            read_tag(parser, "}}");
            if (template_tag_is_expression(&parser->tag))
                return true;
        }
    }
    return false;
}

static bool parse_steps(struct parser *parser)
{
    while (find_tag(parser)) {
        add_text_before_tag(parser);
        char kind = parser->opening.data[1];
        if (!(kind == '{'   ? parse_output(parser)
              : kind == '%' ? parse_statement(parser)
                            : parse_comment(parser)))
            return false;
    }
    add_text_before_tag(parser);
    if (!parser->depth)
        return true;
    parser->opening = parser->ifs[parser->depth - 1].opening;
    return fail(parser, "has no {% endif %}");
}

enum template_status template_parse(struct template **out, struct span text, const json_t *names,
                                    struct error *error)
{
    *out = mem_alloc(sizeof **out);
    (*out)->text = span_copy(text);
    struct parser parser = {*out, {(*out)->text, text.size}, .tag.names = names, .error = error};
    if (parse_steps(&parser))
        return TEMPLATE_OK;
    template_free(*out);
    *out = NULL;
    return parser.tag.undeclared.data ? TEMPLATE_UNDECLARED : TEMPLATE_UNSUPPORTED;
}

void template_free(struct template *template)
{
    if (!template)
        return;
    for (size_t i = 0; i < template->count; i++)
        template_expression_free(template->steps[i].expression);
    free(template->steps);
    free(template->text);
    free(template);
}

static bool run_steps(const struct template *template, const json_t *values, struct buf *out,
                      struct error *error)
{
    size_t room = TEMPLATE_MAX_OUTPUT_BYTES;
    for (size_t next = 0; next < template->count;) {
        const struct step *step = &template->steps[next++];
        struct template_value value = {step->text};
        if (step->expression &&
            !template_expression_evaluate(step->expression, values, &value, error))
            return false;
        if (step->kind == UNLESS || step->kind == JUMP) {
            next = value.holds ? next : step->target;
            continue;
        }
        if (value.text.size > room)
            return error_set(error, "with these values the text is longer than %zu bytes",
                             TEMPLATE_MAX_OUTPUT_BYTES);
        room -= value.text.size;
        buf_add(out, value.text);
    }
    return true;
}

bool template_render(const struct template *template, const json_t *values, struct buf *out,
                     struct error *error)
{
    size_t start = out->size;
    bool ok = run_steps(template, values, out, error);
    if (!ok)
        buf_truncate(out, start);
    return ok;
}
