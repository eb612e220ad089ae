#include "src/sources/template.h"

#include "src/base/testkit.h"

#define NAMES "{'town':false,'none':false,'no':false,'on':true,'off':true,'odd':true,'unset':false}"
#define VALUES "{'town':'Oslo','none':'','no':'false','on':'true','off':'false','odd':'yes'}"

static enum template_status parse(struct template **out, const char *text, struct error *error)
{
    json_t *names = testkit_json(NAMES);
    enum template_status status = template_parse(out, span_of(text), names, error);
    json_decref(names);
    return status;
}

static bool render(const char *text, const json_t *values, struct buf *out, struct error *error)
{
    struct template *template;
    if (parse(&template, text, error) != TEMPLATE_OK)
        fail_msg("%s", error->message);
    bool ok = template_render(template, values, out, error);
    template_free(template);
    return ok;
}

static void assert_renders(const char *text, const char *expected)
{
    json_t *values = testkit_json(VALUES);
    struct buf out = {0};
    struct error error;
    assert_true(render(text, values, &out, &error));
    assert_string_equal(buf_text(&out), expected);
    buf_release(&out);
    json_decref(values);
}

static void assert_condition(const char *condition, bool holds)
{
    char *text = buf_format("{%% if %s %%}yes{%% else %%}no{%% endif %%}", condition);
    assert_renders(text, holds ? "yes" : "no");
    free(text);
}

static int assert_refused(const char *text, enum template_status status, const char *why)
{
    struct template *template;
    struct error error;
    assert_int_equal(parse(&template, text, &error), status);
    assert_null(template);
    assert_contains(error.message, why);
    return error.line;
}

static void repeat(struct buf *buf, const char *text, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buf_add_text(buf, text);
}

TEST(names_and_literals_are_inserted)
{
    assert_renders("", "");
    assert_renders("To {{ town }}, {{town}}.", "To Oslo, Oslo.");
    assert_renders("{{ '{{' }} {{ \"}}\" }} {{ 'it\\'s\\n' }}", "{{ }} it's\n");
    assert_renders("{{ town | indent(4, first=true) }} {{ town|indent }}", "Oslo Oslo");
}

TEST(braces_around_what_is_no_expression_are_text)
{
    static const char *const texts[] = {"{{two words}}", "{{}}",     "{{ .Values.x }}", "{{ town",
                                        "{{\"a\": 1}}",  "{ town }", "{{ 'open }}",     "{{"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_renders(texts[i], texts[i]);
    assert_renders("{{{ town }}}", "{Oslo}");
}

TEST(the_first_branch_that_holds_is_taken)
{
    assert_renders("{% if on %}1{% elif on %}2{% else %}3{% endif %}.", "1.");
    assert_renders("{% if off %}1{% elif on %}2{% elif on %}3{% else %}4{% endif %}.", "2.");
    assert_renders("{% if off %}1{% elif off %}2{% else %}3{% endif %}.", "3.");
    assert_renders("{% if off %}1{% elif off %}2{% endif %}.", ".");
    assert_renders("{% if on %}{% if off %}1{% else %}2{% endif %}3{% else %}4{% endif %}", "23");
}

TEST(text_holds_unless_empty_and_a_flag_only_if_true)
{
    assert_condition("no", true);
    assert_condition("none", false);
    assert_condition("on", true);
    assert_condition("off", false);
    assert_condition("odd", false);
    assert_condition("false", false);
    assert_condition("on == 'true' and on == true and off == false", true);
    assert_renders("{{ odd }}", "yes");
}

TEST(operators_bind_as_in_jinja)
{
    assert_condition("town != 'Oslo'", false);
    assert_condition("'sl' in town and '' in none", true);
    assert_condition("town in 'sl'", false);
    assert_condition("'x' not in town", true);
    assert_condition("not town == 'Bergen'", true);
    assert_condition("on or on and off", true);
    assert_condition("(on or on) and off", false);
    assert_condition("not off and off", false);
    assert_condition("(none or town) == 'Oslo'", true);
    assert_condition("'%}' in town", false);
}

TEST(a_tag_removes_only_itself_unless_it_trims)
{
    assert_renders("a\n{% if on %}\nb\n{% endif %}\nc{# note #}\n", "a\n\nb\n\nc\n");
    assert_renders("a \n{%- if on -%}\n b {{- town -}} c {#- x -#} d{% endif %}", "abOslocd");
    assert_renders("{{ ' ' }}{{- town }}", " Oslo");
}

TEST(raw_text_is_not_scanned)
{
    assert_renders("{% raw %}{{ x.y }}{% for {# {% endraw %}{{ town }}", "{{ x.y }}{% for {# Oslo");
    assert_renders("{% raw -%} a {%- endraw -%} b", "ab");
}

TEST(what_is_outside_the_subset_is_refused_by_name)
{
    static const char *const tags[] = {
        "{% for x in town %}",
        "{% set x = 1 %}",
        "{% include 'x' %}",
        "{{ town | upper }}",
        "{{ loop.index }}",
        "{{ town[0] }}",
        "{{ town ~ 'x' }}",
        "{{ 5 }}",
        "{{ '\\x41' }}",
        "{% if town > 1 %}",
        "{% if town is defined %}",
        "{% if (on %}",
        "{% if %}",
        "{% if on not %}",
        "{{ town | default({}) }}",
    };
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        char *why = buf_format("%s is not supported", tags[i]);
        assert_refused(tags[i], TEMPLATE_UNSUPPORTED, why);
        free(why);
    }
}

TEST(an_unbalanced_tag_is_refused_at_its_line)
{
    assert_int_equal(
        assert_refused("\n{% if on %}\n{{ town }}", TEMPLATE_UNSUPPORTED, "on %} has no {% endif"),
        2);
    assert_refused("{% endif %}", TEMPLATE_UNSUPPORTED, "has no {% if %}");
    assert_refused("{% else %}", TEMPLATE_UNSUPPORTED, "has no {% if %}");
    assert_refused("{% if on %}{% else %}{% elif on %}", TEMPLATE_UNSUPPORTED, "comes after");
    assert_refused("{% raw %}{% if on %}", TEMPLATE_UNSUPPORTED, "{% raw %} has no {% endraw %}");
    assert_refused("${#list[@]}", TEMPLATE_UNSUPPORTED, "opens a comment");
}

TEST(an_undeclared_name_is_refused_in_any_branch)
{
    assert_refused("{% if false %}{{ city }}{% endif %}", TEMPLATE_UNDECLARED, "\"city\"");
    assert_refused("{% if on or city %}{% endif %}", TEMPLATE_UNDECLARED, "\"city\"");
}

TEST(a_name_needs_a_value_only_if_it_is_reached)
{
    assert_condition("on or unset", true);
    struct buf out = {0};
    struct error error;
    assert_false(render("a{{ unset }}", NULL, &out, &error));
    assert_contains(error.message, "\"unset\" has no value");
    assert_int_equal(out.size, 0);
    buf_release(&out);
}

TEST(nesting_is_limited)
{
    struct buf text = {0};
    repeat(&text, "{% if on %}", TEMPLATE_MAX_DEPTH);
    size_t deepest = text.size;
    repeat(&text, "x{% endif %}", 1);
    repeat(&text, "{% endif %}", TEMPLATE_MAX_DEPTH - 1);
    assert_renders(text.data, "x");
    buf_truncate(&text, deepest);
    buf_add_text(&text, "{% if on %}");
    assert_refused(text.data, TEMPLATE_UNSUPPORTED, "nested too deeply");
    buf_release(&text);
}

TEST(a_tag_is_limited)
{
    struct buf condition = {0};
    repeat(&condition, "not ", TEMPLATE_MAX_TAG_TOKENS - 2);
    buf_add_text(&condition, "on");
    assert_condition(condition.data, true);
    char *longer = buf_format("{%% if not %s %%}", condition.data);
    assert_refused(longer, TEMPLATE_UNSUPPORTED, "too many");
    free(longer);
    buf_release(&condition);
}

TEST(output_is_limited)
{
    struct buf half = {0}, out = {0};
    repeat(&half, "12345678", TEMPLATE_MAX_OUTPUT_BYTES / 16);
    json_t *values = json_pack("{ss}", "town", half.data);
    struct error error;
    assert_true(render("{{ town }}{{ town }}", values, &out, &error));
    assert_false(render("{{ town }}{{ town }}.", values, &out, &error));
    assert_contains(error.message, "longer than 1048576 bytes");
    assert_int_equal(out.size, TEMPLATE_MAX_OUTPUT_BYTES);
    json_decref(values);
    buf_release(&out);
    buf_release(&half);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
