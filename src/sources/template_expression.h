/* What stands between a template's delimiters: its tokens, their meaning, and their value. */
#ifndef SOURCES_TEMPLATE_EXPRESSION_H
#define SOURCES_TEMPLATE_EXPRESSION_H

#include "src/sources/template.h"

/* One tag, split into tokens that point into the template's text. */
struct template_tag {
    struct span tokens[TEMPLATE_MAX_TAG_TOKENS];
    size_t count;
    size_t next;       /* the first token not yet taken */
    bool closed;       /* else the tokens stop at the limit, the end, or what is no token */
    bool trims_after;  /* it closes with a `-` */
    struct span after; /* the text that follows the tokens and the closer */

    const json_t *names;    /* as for template_parse; the caller sets it */
    struct span undeclared; /* the name that made a parse fail, if one did */
};

struct template_value {
    struct span text;
    bool holds;
};

struct template_expression;

/* Reads from just inside an opening delimiter up to `closer`. */
void template_tag_read(struct template_tag *tag, struct span text, const char *closer);

/* Takes the next token if it is `word`. */
bool template_tag_take(struct template_tag *tag, const char *word);

/* Whether Jinja would see the start of an expression here, be it one of ours or not. */
bool template_tag_is_expression(const struct template_tag *tag);

/* Each takes all the remaining tokens or returns NULL: those of {{ }}, and those after an `if`. */
struct template_expression *template_expression_output(struct template_tag *tag);
struct template_expression *template_expression_condition(struct template_tag *tag);
void template_expression_free(struct template_expression *expression);

/* *out borrows from the expression or from `values`. Fails on a name with no value. */
bool template_expression_evaluate(const struct template_expression *expression,
                                  const json_t *values, struct template_value *out,
                                  struct error *error);

#endif
