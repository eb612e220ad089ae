/* A property test: each seed makes up a conversation, and a room to write it into. */
#include "src/plan/messages.h"

#include "src/base/testkit.h"
#include "src/base/tokens.h"
#include "src/base/utf8.h"
#include "src/plan/tools/envelope.h"

#define SEEDS 300
#define MAX_TURNS 12
#define QUESTION "Which ferry?"

static uint64_t random_state;

static size_t below(size_t bound)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random_state >> 33) % bound;
}

/* Numbered words in one script, so that no stretch of a text is like another. */
static void make_text(struct buf *text)
{
    static const char *const words[] = {"ferry", "паром", "渡轮", "🚢", "\"\n"};
    const char *word = words[below(COUNT_OF(words))];
    buf_truncate(text, 0);
    for (size_t left = 1 + below(below(3) ? 20 : 1500); left > 0; left--)
        buf_printf(text, "%s%zu ", word, left);
}

static void add_past(struct messages *messages, struct buf texts[MAX_TURNS], size_t count)
{
    struct span parts[MAX_TURNS];
    struct plan_turn turns[MAX_TURNS];
    for (size_t i = 0; i < count; i++) {
        make_text(&texts[i]);
        parts[i] = buf_span(&texts[i]);
        turns[i] = (struct plan_turn){i % 2 == 0, &parts[i], 1};
    }
    messages_set_past(messages, &(struct prompt_past){.turns = turns, .turn_count = count});
}

static void add_step(struct messages *messages)
{
    struct chat_reply reply = {.call_count = 1 + below(3)};
    reply.calls = mem_alloc(reply.call_count * sizeof *reply.calls);
    struct buf text = {0}, result = {0};
    for (size_t i = 0; i < reply.call_count; i++) {
        buf_printf(&reply.calls[i].id, "%zu", i);
        buf_add_text(&reply.calls[i].name, "f");
        make_text(&text);
        jsonx_write_string(&reply.calls[i].arguments, buf_span(&text));
    }
    messages_add_calls(messages, &reply);
    for (size_t i = 0; i < reply.call_count; i++) {
        char *agent = buf_format("%*s", below(4) ? 4 : PLAN_MAX_NAME_BYTES, "desk");
        make_text(&text);
        buf_truncate(&result, 0);
        envelope_wrap(&result, &(struct envelope){.agent = agent}, buf_span(&text));
        messages_add_result(messages, buf_text(&reply.calls[i].id), buf_span(&result));
        free(agent);
    }
    buf_release(&text);
    buf_release(&result);
    chat_reply_release(&reply);
}

/* Takes the list. */
static json_t *parse_list(struct buf *list)
{
    struct error error;
    char *text = buf_format("[%s]", buf_text(list));
    assert_true(utf8_is_valid(span_of(text)));
    json_t *parsed = jsonx_parse(span_of(text), &error);
    assert_non_null(parsed);
    free(text);
    buf_release(list);
    return parsed;
}

/* Returns the size of the texts and arguments. */
static int64_t check_list(const json_t *list, bool retold)
{
    int64_t tokens = 0;
    size_t unanswered = 0, questions = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *message = json_array_get(list, i);
        const json_t *calls = json_object_get(message, "tool_calls");
        struct span text = jsonx_span(json_object_get(message, "content"));
        assert_int_equal(jsonx_is(message, "role", "tool"), unanswered > 0);
        unanswered = unanswered > 0 ? unanswered - 1 : json_array_size(calls);
        assert_false(retold && calls);
        questions += span_is(text, QUESTION);
        assert_int_equal(span_contains(text, "desk\">\n"), span_contains(text, "<remote_content"));
        assert_int_equal(span_ends_with(text, "</remote_content>"),
                         span_contains(text, "<remote_content"));
        tokens += tokens_estimate(text);
        for (size_t j = 0; j < json_array_size(calls); j++)
            tokens += tokens_estimate(
                jsonx_span(jsonx_get(json_array_get(calls, j), "function.arguments")));
    }
    assert_int_equal(unanswered, 0);
    assert_int_equal(questions, 1);
    return tokens;
}

TEST(any_conversation_fits_with_its_question_pairs_and_envelopes)
{
    struct buf texts[MAX_TURNS] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        random_state = seed;
        struct messages messages = {0};
        messages_add_question(&messages, span_of(QUESTION));
        for (size_t steps = below(6); steps > 0; steps--)
            add_step(&messages);
        add_past(&messages, texts, below(MAX_TURNS));

        int64_t room = 600 + (int64_t)below(below(2) ? 2000 : 30000);
        bool retell = below(4) == 0;
        struct buf out = {0};
        int64_t size = messages_write(&messages, &out, room, retell);
        if (!retell)
            assert_int_equal(span_contains(buf_span(&out), "[gateway:shortened]"),
                             messages.tokens > room);
        json_t *list = parse_list(&out);
        assert_true(check_list(list, retell) <= size);
        assert_true(size <=
                    room + 8 * (int64_t)json_array_size(list)); /* a retold result's label */
        json_decref(list);
        messages_release(&messages);
    }
    for (size_t i = 0; i < MAX_TURNS; i++)
        buf_release(&texts[i]);
}

TEST(the_parts_of_a_past_hold_every_word_whole)
{
    struct buf texts[MAX_TURNS] = {0};
    for (uint64_t seed = 0; seed < SEEDS / 10; seed++) {
        random_state = seed;
        struct messages messages = {0};
        add_past(&messages, texts, MAX_TURNS);
        json_t *read = json_object();
        int64_t room = MESSAGES_MIN_TOKENS + (int64_t)below(2000);
        for (struct messages_place place = {0}; place.index < messages.count;) {
            struct buf out = {0};
            size_t turn = place.index;
            assert_true(messages_write_part(&messages, &out, room, &place) <= room);
            json_t *list = parse_list(&out);
            for (size_t i = 0; i < json_array_size(list); i++, turn++) {
                struct span rest = jsonx_span(jsonx_get(json_array_get(list, i), "content"));
                for (struct span word; span_split(&rest, ' ', &word);) {
                    char *key = buf_format("%zu %.*s", turn, SPAN_ARGS(word));
                    json_object_set_new(read, key, json_true());
                    free(key);
                }
            }
            json_decref(list);
        }
        for (size_t turn = 0; turn < MAX_TURNS; turn++) {
            for (struct span rest = buf_span(&texts[turn]), word; span_split(&rest, ' ', &word);) {
                char *key = buf_format("%zu %.*s", turn, SPAN_ARGS(word));
                assert_non_null(json_object_get(read, key));
                free(key);
            }
        }
        json_decref(read);
        messages_release(&messages);
    }
    for (size_t i = 0; i < MAX_TURNS; i++)
        buf_release(&texts[i]);
}

TEST(the_oldest_turns_go_first_but_the_summary_stays)
{
    struct span parts[] = {span_of("old"), span_of("new")};
    struct plan_turn turns[200];
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        turns[i] = (struct plan_turn){true, &parts[i >= 100], 1};
    struct messages messages = {0};
    messages_set_past(&messages, &(struct prompt_past){span_of("A trip"), turns, COUNT_OF(turns)});
    messages_add_question(&messages, span_of(QUESTION));
    struct buf out = {0};
    assert_true(messages_write(&messages, &out, 500, false) <= 500);
    assert_lacks(buf_text(&out), "old");
    json_t *list = parse_list(&out);
    assert_contains(jsonx_text(list, "0.content"), "A trip");
    assert_contains(jsonx_text(list, "1.content"), "Earlier messages are left out");
    assert_true(jsonx_is(list, "2.content", "new"));
    json_decref(list);
    messages_release(&messages);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
