/* Texts of many sizes, made of what gateways tend to trip over. */
#include "harness/laws/generate/generator.h"
#include "src/base/utf8.h"

#define MAX_SPELT_CHARS 60
#define MAX_SUMMARY_CHARS (64 * 1024 + 1)
#define MAX_RECIPE_CHARS 200001 /* a gateway may refuse a file of 256 KiB */
#define OTHER_WEIGHT 3          /* of a character that is no letter or space */
#define WIDE_WEIGHT 8           /* of one beyond ASCII */

#define SAMPLE(text)                                                                               \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }

static const struct span prose[] = {
    SAMPLE("The tide turns at noon and the ferry leaves soon after that. "),
    SAMPLE("There is caf\u00e9 au lait on board while the ferry \U0001F6A2 makes for the other "
           "shore with all of the morning post and the bread for the village\n"),
};

static const struct span tame[] = {
    SAMPLE("one line\nand the next\n\n"),
    SAMPLE("two  spaces\t tab   \n   \n\n\n\n"),
    SAMPLE("she said \"no\" \\n C:\\new 'x' \\u0041 \\\\ "),
    SAMPLE("<b>a & b</b> &amp; <!-- c --> **d** `e` [f](g) ]]> "),
    SAMPLE("\n\ndata: [DONE]\n\nevent: done\nid: 7\n: note\n"),
    SAMPLE("a\u00e9\u20ac\U0001F600"),
    SAMPLE("\u6e21\u8f6e\u4e2d\u5348\u51fa\u53d1\u3002"),
    SAMPLE("0.10 1e3 007 12345678901234567890 2026-03-01T09:30:00Z "),
    SAMPLE("550e8400-e29b-41d4-a716-446655440000 did:bindu:ann a@example.com "),
    SAMPLE("$1 $& $$ {{name}} ${name} %s %n {0} "),
    SAMPLE("https://pay.example.com/s?a=1&b=%20c+d#e "),
    SAMPLE("0x209693Bc6afc0C5328bA36FaF03C514EF312287C 12.50 USDC "),
    SAMPLE("e\u0301 \u00a0\u200d\u2028\u2029\ufeff\ufb01 \u0130\u00df "),
    SAMPLE("\n---\nname: other\n---\n# Heading\n```\n    code\n"),
    SAMPLE("{\"state\":\"failed\",\"error\":null} payment-required "),
    SAMPLE("aaaaaaaa"),
};

static const struct span wild[] = {
    SAMPLE("dos\r\nmac\rend\n"),
    SAMPLE("\0 \x01 \x1b[0m \x7f \f \b "),
};

static const char *const role_words[ROLE_COUNT] = {
    "question", "turn",   "prior",  "text",    "input",   "answer",
    "prompt",   "reason", "recipe", "planner", "summary",
};

bool generator_take_room(struct generator *gen, size_t weight)
{
    if (weight + gen->giant_room > gen->room)
        return false;
    gen->room -= weight;
    return true;
}

bool generator_wants_giant(const struct generator *gen, enum role role)
{
    return gen->is_giant_due && gen->theme == role;
}

char *text_new_mark(struct generator *gen, const char *word)
{
    return buf_format("~%s%zu~", word, ++gen->mark_count);
}

/* On either side of a power of two or a round number, or just a few words. */
static size_t draw_size(struct generator *gen)
{
    static const size_t small[] = {64, 100, 128, 200, 256, 500, 512, 1000, 1024, 2000, 2048};
    static const size_t middle[] = {4000, 4096, 5000, 8000, 8192, 10000, 16000, 16384, 20000};
    static const size_t large[] = {30000, 32768, 50000, 64000, 65536, 100000, 131072};
    size_t roll = dice_below(gen, 100);
    if (roll < 62)
        return dice_between(gen, 20, MAX_SPELT_CHARS);
    size_t edge = roll < 87   ? DICE_PICK(gen, small)
                  : roll < 99 ? DICE_PICK(gen, middle)
                              : DICE_PICK(gen, large);
    return edge - 1 + dice_below(gen, 3);
}

static void add_samples(struct generator *gen, struct buf *fill, unsigned limits)
{
    for (size_t count = dice_between(gen, 1, 3); count > 0; count--) {
        size_t roll = dice_below(gen, 100);
        buf_add(fill, roll < 15                               ? DICE_PICK(gen, prose)
                      : roll < 27 && !(limits & TEXT_IS_TAME) ? DICE_PICK(gen, wild)
                                                              : DICE_PICK(gen, tame));
    }
}

/* What `chars` characters of `fill` may count for, to a gateway that estimates with care. */
static size_t weigh(struct span fill, size_t chars)
{
    size_t weight = 0, count = 0;
    for (; fill.size > 0; count++) {
        uint32_t c = utf8_next(&fill);
        bool is_light = c == ' ' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        weight += is_light ? 1 : c < 0x80 ? OTHER_WEIGHT : WIDE_WEIGHT;
    }
    return count ? weight * chars / count : 0;
}

/* A scenario reads "${" as the start of a reference. */
static json_t *spell(struct span text)
{
    struct buf out = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (span_starts_with(span_from(text, i), "${"))
            buf_add_char(&out, '$');
        buf_add_char(&out, text.data[i]);
    }
    json_t *value = jsonx_string(buf_span(&out));
    buf_release(&out);
    return value;
}

/* Its end has a visible character first, since languages disagree on what white space is. */
static json_t *compose(struct generator *gen, enum role role, struct span fill, size_t chars)
{
    static const char *const leads[] = {"", "", "", "", " ", "\n", "\t ", "\n\n"};
    static const char *const ends[] = {".",     ".",  ". ", ".\n",       ".\n\n",
                                       ".  \t", "\\", "\"", "\U0001F600"};
    const char *lead = DICE_PICK(gen, leads), *end = DICE_PICK(gen, ends);
    char *mark = text_new_mark(gen, role_words[role]);
    struct buf text = {0};
    buf_printf(&text, "%s%s ", lead, mark);
    size_t least = text.size + utf8_length(span_of(end));
    json_t *value;
    if (chars <= MAX_SPELT_CHARS) {
        buf_add(&text, utf8_first(fill, chars > least ? chars - least : 0));
        buf_add_text(&text, end);
        value = spell(buf_span(&text));
    } else {
        struct span name = span_slice(span_of(mark), 1, strlen(mark) - 1);
        json_object_setn_new(gen->texts, name.data, name.size,
                             json_pack("{ss so sI ss}", "start", buf_text(&text), "fill",
                                       jsonx_string(fill), "chars", (json_int_t)chars, "end", end));
        value = jsonx_format("${%.*s}", SPAN_ARGS(name));
    }
    buf_release(&text);
    free(mark);
    return value;
}

json_t *text_new_sized(struct generator *gen, enum role role, size_t chars)
{
    return compose(gen, role, DICE_PICK(gen, prose), chars);
}

static struct text new_giant(struct generator *gen, enum role role)
{
    size_t chars = role == ROLE_SUMMARY                          ? MAX_SUMMARY_CHARS
                   : role == ROLE_RECIPE || role == ROLE_PLANNER ? MAX_RECIPE_CHARS
                                                                 : SIZE_MAX;
    chars = chars < gen->giant_chars ? chars : gen->giant_chars;
    struct span fill = prose[0];
    gen->is_giant_due = false;
    gen->giant_room = 0;
    gen->room -= chars < gen->room ? chars : gen->room;
    return (struct text){compose(gen, role, fill, chars), chars};
}

static struct text new_marked(struct generator *gen, enum role role, unsigned limits)
{
    struct buf fill = {0};
    add_samples(gen, &fill, limits);
    size_t chars = limits & TEXT_IS_SHORT ? dice_between(gen, 20, 200) : draw_size(gen);
    while (chars > MAX_SPELT_CHARS && !generator_take_room(gen, weigh(buf_span(&fill), chars)))
        chars /= 2;
    struct text text = {compose(gen, role, buf_span(&fill), chars), weigh(buf_span(&fill), chars)};
    buf_release(&fill);
    return text;
}

struct text text_new(struct generator *gen, enum role role, unsigned limits)
{
    static const char *const bare[] = {"?", "0", "\u00e9", "\U0001F600", " ", "\n", "\n\n", " \t "};
    struct text *previous = &gen->previous[role];
    if (generator_wants_giant(gen, role) && !(limits & TEXT_IS_SHORT))
        return new_giant(gen, role);
    if (limits & TEXT_MAY_BE_EMPTY && dice_chance(gen, 3))
        return (struct text){json_string(""), 0};
    if (limits & TEXT_MAY_BE_BARE && dice_chance(gen, 7))
        return (struct text){json_string(DICE_PICK(gen, bare)), 1};
    if (limits & TEXT_MAY_REPEAT && previous->value && dice_chance(gen, 15) &&
        generator_take_room(gen, previous->weight))
        return (struct text){json_incref(previous->value), previous->weight};

    struct text text = new_marked(gen, role, limits);
    json_decref(previous->value);
    *previous = (struct text){json_incref(text.value), text.weight};
    return text;
}
