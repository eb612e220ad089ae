/* What a target has printed, up to a limit. Positions count what has been dropped too. */
#include "harness/target/target.h"

void target_add_to_log(struct target *target, struct span bytes)
{
    if (target->log.size + bytes.size > TARGET_MAX_LOG_BYTES) {
        target->log_dropped += target->log.size / 2;
        buf_consume(&target->log, target->log.size / 2);
    }
    buf_add(&target->log, bytes);
}

size_t target_log_position(const struct target *target)
{
    return target->log_dropped + target->log.size;
}

struct span target_log_since(const struct target *target, size_t position)
{
    size_t start = position > target->log_dropped ? position - target->log_dropped : 0;
    return span_from(buf_span(&target->log), start);
}

bool target_has_log_since(const struct target *target, size_t position)
{
    return position >= target->log_dropped;
}
