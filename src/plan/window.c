#include "src/plan/window.h"

#include <math.h>

/* Families of models, by how their ids start. The first match counts. */
static const struct {
    const char *prefix;
    int64_t tokens;
} families[] = {
    {"anthropic/claude-", 200000}, {"google/gemini-2.5-", 1048576}, {"openai/gpt-4.1", 1047576},
    {"openai/gpt-4o", 128000},     {"openai/o3", 200000},           {"openai/o4-mini", 200000},
};

static int64_t tokens_of(struct span id)
{
    span_skip(&id, "openrouter/");
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (span_starts_with(id, families[i].prefix))
            return families[i].tokens;
    }
    return WINDOW_DEFAULT_TOKENS;
}

struct window window_of(const char *model, int64_t tokens)
{
    return (struct window){.tokens = tokens > 0 ? tokens : tokens_of(span_of(model)), .rate = 1};
}

static double less_answer(double tokens)
{
    return tokens - fmin(tokens / WINDOW_ANSWER_SHARE, WINDOW_MAX_ANSWER_TOKENS);
}

int64_t window_room(const struct window *window, int64_t needed)
{
    double room = fmin(less_answer((double)window->tokens) / window->rate, WINDOW_NO_LIMIT);
    if ((double)needed > less_answer(room))
        room = WINDOW_NO_LIMIT;
    return (int64_t)(window->ceiling ? fmin(room, (double)window->ceiling) : room);
}

void window_note_count(struct window *window, int64_t size, int64_t counted)
{
    if (counted > 0)
        window->rate =
            fmax(1, fmin((double)(counted - WINDOW_HIDDEN_TOKENS) / (double)size, WINDOW_MAX_RATE));
}

/* With no figures, what can be cut is halved. With them it may fall to an eighth, but no further.
 */
void window_note_refusal(struct window *window, int64_t size, int64_t needed,
                         struct chat_excess excess)
{
    double spare = (double)(size - needed);
    double ceiling = (double)needed + spare / 2;
    if (excess.size > 0)
        ceiling = fmax((double)size * less_answer((double)excess.limit) / (double)excess.size,
                       (double)needed + spare / 8);
    window->ceiling = (int64_t)fmax(ceiling, 1);
}
