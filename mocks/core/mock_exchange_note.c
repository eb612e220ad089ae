/* What a mock tells the journal about an exchange. */
#include "mocks/core/mock_exchange.h"

#include "src/base/utf8.h"

#define NOTE_MAX_BYTES 200

/* A note may quote the peer, so it is cut short and kept to one printable line. */
void mock_exchange_note(struct mock_exchange *exchange, const char *format, ...)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    if (!entry)
        return;
    struct buf note = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&note, format, args);
    va_end(args);

    struct buf summary = {0};
    buf_add_text(&summary, entry->summary);
    for (struct span rest = utf8_clip(buf_span(&note), NOTE_MAX_BYTES); rest.size;) {
        uint32_t c = utf8_next(&rest);
        bool printable = c >= ' ' && c != UTF8_INVALID && (c < 0x7F || c > 0x9F);
        utf8_add(&summary, printable ? c : '?');
    }
    free(entry->summary);
    entry->summary = buf_take(&summary);
    buf_release(&note);
}

void mock_exchange_note_refusal(struct mock_exchange *exchange, const char *reason)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    mock_exchange_note(exchange, ", refused: %s", reason);
    if (entry && !entry->refusal)
        entry->refusal = mem_strdup(reason);
}
