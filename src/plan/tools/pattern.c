#include "src/plan/tools/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* As near to ECMAScript as PCRE2 comes. */
#define DIALECT                                                                                    \
    (PCRE2_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY | PCRE2_ALLOW_EMPTY_CLASS |                 \
     PCRE2_MATCH_UNSET_BACKREF | PCRE2_NEVER_BACKSLASH_C)

struct meter {
    int64_t work_left;
    size_t position;
};

/* The match limit starts afresh at each place in the text, so it cannot bound a search alone. */
static int charge_step(pcre2_callout_block *step, void *arg)
{
    struct meter *meter = arg;
    size_t at = step->current_position;
    size_t passed = at > meter->position ? at - meter->position : 0;
    meter->position = at;
    meter->work_left -= 1 + (int64_t)(passed / PATTERN_BYTES_PER_UNIT);
    return meter->work_left < 0 ? PCRE2_ERROR_CALLOUT : 0;
}

static enum pattern_result run(const pcre2_code *code, struct span text, struct meter *meter)
{
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    int found = PCRE2_ERROR_NOMEMORY;
    if (limits && match) {
        pcre2_set_match_limit(limits, PATTERN_MATCH_LIMIT);
        pcre2_set_heap_limit(limits, PATTERN_MAX_HEAP_KIB);
        pcre2_set_callout(limits, charge_step, meter);
        found = pcre2_match(code, (PCRE2_SPTR)text.data, text.size, 0, 0, match, limits);
    }
    pcre2_match_data_free(match);
    pcre2_match_context_free(limits);
    if (found >= 0)
        return PATTERN_FOUND;
    return found == PCRE2_ERROR_NOMATCH ? PATTERN_NOT_FOUND : PATTERN_TOO_COSTLY;
}

enum pattern_result pattern_search(struct span pattern, struct span text, int64_t *work_left)
{
    *work_left -= (int64_t)(1 + pattern.size + text.size / PATTERN_BYTES_PER_UNIT);
    if (*work_left < 0)
        return PATTERN_TOO_COSTLY;

    int flaw;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern.data, pattern.size,
                                     DIALECT | PCRE2_AUTO_CALLOUT, &flaw, &offset, NULL);
    if (!code)
        return PATTERN_INVALID;

    /* A counted repeat makes a short pattern long. */
    size_t code_bytes = 0;
    pcre2_pattern_info(code, PCRE2_INFO_SIZE, &code_bytes);
    struct meter meter = {*work_left - (int64_t)(code_bytes / PATTERN_BYTES_PER_UNIT), 0};
    enum pattern_result result = run(code, text, &meter);
    *work_left = meter.work_left;
    pcre2_code_free(code);
    return result;
}
