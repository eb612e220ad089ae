#include "harness/load/soak/ledger.h"

size_t ledger_add_plain(struct ledger *ledger)
{
    ledger->accounts = mem_grow(ledger->accounts, ledger->count, sizeof *ledger->accounts);
    return ledger->count++;
}

void ledger_init(struct ledger *ledger, struct rig *rig, uint64_t seed, size_t count)
{
    *ledger = (struct ledger){.rig = rig};
    while (ledger->count < count) {
        size_t number = ledger_add_plain(ledger);
        ledger->accounts[number].fate = fate_draw(seed, number);
    }
}

void ledger_release(struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++)
        free(ledger->accounts[i].task_id);
    free(ledger->accounts);
}

struct account *ledger_find(const struct ledger *ledger, struct span digits)
{
    int64_t number;
    if (!span_to_integer(digits, &number) || number < 0 || (size_t)number >= ledger->count)
        return NULL;
    return &ledger->accounts[number];
}

size_t ledger_number(const struct ledger *ledger, const struct account *account)
{
    return (size_t)(account - ledger->accounts);
}

const struct account *ledger_find_uncancelled(const struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++) {
        const struct account *account = &ledger->accounts[i];
        if (account->running && account->task_known && !account->cancelled)
            return account;
    }
    return NULL;
}

bool ledger_blame(const struct ledger *ledger, const struct account *account, const char *invariant,
                  const char *what)
{
    struct buf fate = {0};
    fate_describe(&account->fate, &fate);
    rig_fail(ledger->rig, "%s: plan %zu (%s): %s", invariant, ledger_number(ledger, account),
             buf_text(&fate), what);
    buf_release(&fate);
    return false;
}
