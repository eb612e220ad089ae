#include "harness/load/soak/fate.h"

#define FLOOD_EVERY 1000 /* plans: a flood costs as much as a hundred others */

/* A number below `bound`, from SplitMix64. */
static unsigned roll(uint64_t *state, unsigned bound)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return (unsigned)((bits ^ (bits >> 31)) % bound);
}

/* Each of the choices from 1 to `last` comes once in `odds`; otherwise it is 0. */
static unsigned pick(uint64_t *state, unsigned last, unsigned odds)
{
    unsigned choice = roll(state, odds);
    return choice <= last ? choice : 0;
}

struct fate fate_draw(uint64_t seed, size_t number)
{
    if (number % FLOOD_EVERY == FLOOD_EVERY / 10)
        return (struct fate){.client = CLIENT_FLOODED};
    uint64_t state = seed << 32 | number;
    struct fate fate = {0};
    fate.task = pick(&state, TASK_PAID, 8);
    fate.client = pick(&state, CLIENT_SLEEPS, 6);
    fate.llm_call = pick(&state, MISHAP_STALL, 60);
    fate.llm_answer = pick(&state, MISHAP_STALL, 30);
    fate.message = pick(&state, MISHAP_STALL, 20);
    fate.poll = pick(&state, MISHAP_STALL, 10);
    fate.speaks_0_3 = roll(&state, 2);
    fate.leave_after_events = 1 + roll(&state, 12);
    fate.leave_after_ms = roll(&state, 400);
    fate.settlement =
        fate.task == TASK_PAID ? pick(&state, SETTLEMENT_REFUSED, 5) : SETTLEMENT_DONE;
    fate.overflow = pick(&state, OVERFLOW_RESULT, 16);
    if (fate.task != TASK_POLLED && fate.task != TASK_ENDLESS)
        fate.poll = MISHAP_NONE;
    return fate;
}

bool fate_stalls(const struct fate *fate)
{
    bool polls_fail = fate->poll == MISHAP_RESET || fate->poll == MISHAP_CUT;
    return (fate->task == TASK_ENDLESS && !polls_fail) || fate->llm_call == MISHAP_STALL ||
           fate->llm_answer == MISHAP_STALL || fate->message == MISHAP_STALL ||
           fate->poll == MISHAP_STALL;
}

void fate_describe(const struct fate *fate, struct buf *out)
{
    static const char *const mishaps[] = {"whole", "reset", "cut", "stalled"};
    static const char *const tasks[] = {"done at once", "polled", "endless", "paid"};
    static const char *const clients[] = {"stays", "leaves", "sleeps", "is flooded"};
    static const char *const settlements[] = {"", ", settlement pending", ", settlement lost",
                                              ", payment refused"};
    static const char *const overflows[] = {"", ", long history", ", large result"};
    buf_printf(out, "%s task %s, LLM %s then %s, message %s, poll %s, client %s%s%s",
               fate->speaks_0_3 ? "0.3" : "Bindu", tasks[fate->task], mishaps[fate->llm_call],
               mishaps[fate->llm_answer], mishaps[fate->message], mishaps[fate->poll],
               clients[fate->client], settlements[fate->settlement], overflows[fate->overflow]);
}
