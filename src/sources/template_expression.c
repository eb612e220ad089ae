/*
 *     condition  = all {"or" all}
 *     all        = negation {"and" negation}
 *     negation   = "not" negation | comparison
 *     comparison = operand [("==" | "!=" | "in" | "not" "in") operand]
 *     operand    = atom | "(" condition ")"
 *     output     = atom {"|" "indent" ["(" ... ")"]}
 *
 * Every level of recursion takes a token, so TEMPLATE_MAX_TAG_TOKENS bounds the stack.
 */
#include "src/sources/template_expression.h"

#include <ctype.h>
#include <string.h>

enum operation {
    LITERAL,
    NAME,
    NOT,
    AND,
    OR,
    EQUAL,
    WITHIN
};

struct template_expression {
    enum operation operation;
    char *text; /* a literal's value, or the name */
    bool is_flag;
    struct template_expression *left, *right;
};

/* Tokens */

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_word_char(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool is_keyword(struct span token)
{
    static const char *const keywords[] = {"and", "or", "not", "in", "is", "if"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (span_is(token, keywords[i]))
            return true;
    }
    return false;
}

/* The size of the word, string or operator that a non-empty text starts with; 0 if none. */
static size_t token_size(struct span text)
{
    size_t size = 0;
    while (size < text.size && is_word_char(text.data[size]))
        size++;
    if (size)
        return size;
    if (is_one_of(text.data[0], "'\"")) {
        for (size = 1; size < text.size && text.data[size] != text.data[0]; size++)
            size += text.data[size] == '\\';
        return size < text.size ? size + 1 : 0;
    }
    if (span_starts_with(text, "==") || span_starts_with(text, "!="))
        return 2;
    return is_one_of(text.data[0], "()[]|.,=<>+-*/%~");
}

void template_tag_read(struct template_tag *tag, struct span text, const char *closer)
{
    tag->count = tag->next = 0;
    for (;;) {
        while (text.size && isspace((unsigned char)text.data[0]))
            text = span_from(text, 1);
        tag->after = text;
        tag->trims_after = span_skip(&tag->after, "-");
        tag->closed = span_skip(&tag->after, closer);
        size_t size = text.size ? token_size(text) : 0;
        if (tag->closed || !size || tag->count == TEMPLATE_MAX_TAG_TOKENS)
            return;
        tag->tokens[tag->count++] = span_slice(text, 0, size);
        text = span_from(text, size);
    }
}

bool template_tag_take(struct template_tag *tag, const char *word)
{
    bool found = tag->next < tag->count && span_is(tag->tokens[tag->next], word);
    tag->next += found;
    return found;
}

bool template_tag_is_expression(const struct template_tag *tag)
{
    if (!tag->count)
        return false;
    char first = tag->tokens[0].data[0];
    if (is_one_of(first, "([") || span_is(tag->tokens[0], "not"))
        return tag->closed;
    if (is_keyword(tag->tokens[0]) || !(is_word_char(first) || is_one_of(first, "'\"")))
        return false;
    if (tag->count == 1)
        return tag->closed;
    struct span second = tag->tokens[1];
    return is_keyword(second) || span_is(second, "==") ||
           is_one_of(second.data[0], "([|.!<>+-*/%~");
}

/* Parsing */

void template_expression_free(struct template_expression *expression)
{
    if (!expression)
        return;
    template_expression_free(expression->left);
    template_expression_free(expression->right);
    free(expression->text);
    free(expression);
}

static struct template_expression *node_new(struct template_expression fields)
{
    struct template_expression *node = mem_alloc(sizeof *node);
    *node = fields;
    return node;
}

/* Returns the expression if `ok`, and otherwise frees it. */
static struct template_expression *keep_if(bool ok, struct template_expression *expression)
{
    if (ok)
        return expression;
    template_expression_free(expression);
    return NULL;
}

/* These two take their operands, and give NULL if one is NULL. */
static struct template_expression *negate(struct template_expression *operand)
{
    return operand ? node_new((struct template_expression){NOT, .left = operand}) : NULL;
}

static struct template_expression *join(enum operation operation, struct template_expression *left,
                                        struct template_expression *right)
{
    return keep_if(left && right,
                   node_new((struct template_expression){operation, .left = left, .right = right}));
}

static struct template_expression *parse_string(struct span token)
{
    static const char escapes[] = "nrt\\'\"", meanings[] = "\n\r\t\\'\"";
    struct buf text = {0};
    for (size_t i = 1; i + 1 < token.size; i++) {
        char c = token.data[i];
        if (c == '\\') {
            if (!is_one_of(token.data[++i], escapes)) {
                buf_release(&text);
                return NULL;
            }
            c = meanings[strchr(escapes, token.data[i]) - escapes];
        }
        buf_add_char(&text, c);
    }
    return node_new((struct template_expression){LITERAL, buf_take(&text)});
}

static struct template_expression *parse_atom(struct template_tag *tag)
{
    if (tag->next == tag->count)
        return NULL;
    struct span token = tag->tokens[tag->next++];
    if (is_one_of(token.data[0], "'\""))
        return parse_string(token);
    if (span_is(token, "true") || span_is(token, "false"))
        return node_new((struct template_expression){LITERAL, span_copy(token), .is_flag = true});
    if (!is_word_char(token.data[0]) || isdigit((unsigned char)token.data[0]) || is_keyword(token))
        return NULL;
    const json_t *declared = json_object_getn(tag->names, token.data, token.size);
    if (!declared && !tag->undeclared.data)
        tag->undeclared = token;
    return node_new((struct template_expression){NAME, span_copy(token), json_is_true(declared)});
}

static struct template_expression *parse_condition(struct template_tag *tag);

static struct template_expression *parse_operand(struct template_tag *tag)
{
    if (!template_tag_take(tag, "("))
        return parse_atom(tag);
    struct template_expression *inner = parse_condition(tag);
    return keep_if(template_tag_take(tag, ")"), inner);
}

static struct template_expression *parse_comparison(struct template_tag *tag)
{
    struct template_expression *left = parse_operand(tag);
    if (template_tag_take(tag, "=="))
        return join(EQUAL, left, parse_operand(tag));
    if (template_tag_take(tag, "!="))
        return negate(join(EQUAL, left, parse_operand(tag)));
    if (template_tag_take(tag, "in"))
        return join(WITHIN, left, parse_operand(tag));
    if (template_tag_take(tag, "not"))
        return negate(join(WITHIN, left, template_tag_take(tag, "in") ? parse_operand(tag) : NULL));
    return left;
}

static struct template_expression *parse_negation(struct template_tag *tag)
{
    return template_tag_take(tag, "not") ? negate(parse_negation(tag)) : parse_comparison(tag);
}

static struct template_expression *parse_all(struct template_tag *tag)
{
    struct template_expression *left = parse_negation(tag);
    while (left && template_tag_take(tag, "and"))
        left = join(AND, left, parse_negation(tag));
    return left;
}

static struct template_expression *parse_condition(struct template_tag *tag)
{
    struct template_expression *left = parse_all(tag);
    while (left && template_tag_take(tag, "or"))
        left = join(OR, left, parse_all(tag));
    return left;
}

/*
 * A name is blamed only in a tag that is otherwise sound: in {{ loop.index }} it is not at
 * flaw.
 */
static struct template_expression *finish(struct template_tag *tag,
                                          struct template_expression *expression)
{
    bool sound = expression && tag->closed && tag->next == tag->count;
    if (!sound)
        tag->undeclared = (struct span){0};
    return keep_if(sound && !tag->undeclared.data, expression);
}

struct template_expression *template_expression_condition(struct template_tag *tag)
{
    return finish(tag, parse_condition(tag));
}

/* goose needs `indent` to keep a value inside a YAML block. We parse the YAML first. */
static bool skip_indent(struct template_tag *tag)
{
    if (!template_tag_take(tag, "indent"))
        return false;
    if (!template_tag_take(tag, "("))
        return true;
    for (; tag->next < tag->count; tag->next++) {
        if (template_tag_take(tag, ")"))
            return true;
    }
    return false;
}

struct template_expression *template_expression_output(struct template_tag *tag)
{
    struct template_expression *atom = parse_atom(tag);
    while (atom && template_tag_take(tag, "|"))
        atom = keep_if(skip_indent(tag), atom);
    return finish(tag, atom);
}

/* Evaluation */

static struct template_value value_of(struct span text, bool is_flag)
{
    return (struct template_value){text, is_flag ? span_is(text, "true") : text.size > 0};
}

static struct template_value truth(bool holds)
{
    return value_of(span_of(holds ? "true" : "false"), true);
}

bool template_expression_evaluate(const struct template_expression *expression,
                                  const json_t *values, struct template_value *out,
                                  struct error *error)
{
    struct template_value left = {0}, right = {0};
    if (expression->left && !template_expression_evaluate(expression->left, values, &left, error))
        return false;
    bool settled = expression->operation == (left.holds ? OR : AND);
    if (expression->right && !settled &&
        !template_expression_evaluate(expression->right, values, &right, error))
        return false;

    switch (expression->operation) {
    case LITERAL:
        *out = value_of(span_of(expression->text), expression->is_flag);
        break;
    case NAME:
        *out = value_of(jsonx_span(json_object_get(values, expression->text)), expression->is_flag);
        if (!out->text.data)
            return error_set(error, "the parameter \"%s\" has no value", expression->text);
        break;
    case NOT:
        *out = truth(!left.holds);
        break;
    case AND:
    case OR:
        *out = settled ? left : right;
        break;
    case EQUAL:
        *out = truth(span_equal(left.text, right.text));
        break;
    case WITHIN:
        *out = truth(!left.text.size || span_find(right.text, left.text) != SPAN_NOT_FOUND);
        break;
    }
    return true;
}
