/* Templates. Plain text renders unchanged, and a value is never scanned for tags. */
#include "src/sources/template.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"

/* Renders with `value` as the name v, which is as long in each call. */
static void render(const struct template *template, const char *value, struct buf *out)
{
    json_t *values = json_pack("{ss ss ss}", "a", "x", "f", "false", "v", value);
    struct error error;
    fuzz_require(template_render(template, values, out, &error));
    fuzz_require(utf8_is_valid(buf_span(out)));
    json_decref(values);
}

static void check(const struct template *template, struct span input)
{
    struct buf plain = {0}, tagged = {0};
    render(template, "\1\1a\1\1", &plain);
    render(template, "{{a}}", &tagged);
    if (!span_contains(input, "{"))
        fuzz_require(span_equal(buf_span(&plain), input));
    /* A value is never scanned for tags. Only a condition can tell the two apart. */
    if (!span_contains(input, "if"))
        fuzz_require(plain.size == tagged.size);
    buf_release(&plain);
    buf_release(&tagged);
}

static bool run(struct span input)
{
    if (!utf8_is_valid(input))
        return false;
    json_t *names = json_pack("{sb sb sb}", "a", 0, "f", 1, "v", 0);
    struct template *template;
    struct error error;
    bool accepted = template_parse(&template, input, names, &error) == TEMPLATE_OK;
    fuzz_require(accepted == (template != NULL));
    if (accepted)
        check(template, input);
    else
        fuzz_require_error(&error, input);
    template_free(template);
    json_decref(names);
    return accepted;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples = FUZZ_LIST("é {{ v }} {{- a | indent(2) -}} {{ 'x' }} {# c #} {{two words}}",
                         "{% if a == 'x' and not (f or v in \"y\") %}1{% elif f %}2{% else %}3"
                         "{%- endif %}\n{% raw %}{{ b }}{% endraw %}"),
    .words = FUZZ_LIST("{{", "}}", "{%", "%}", "{#", "#}", "-", "{% if f %}", "{% endif %}",
                       "{% else %}", " not ", " != ", "(", "'", "true"),
};
