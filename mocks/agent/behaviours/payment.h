/*
 * The inside of the payment agent. payment.c has what all forms share, payment_task.c
 * the forms that are paid inside a task, and payment_http.c the paywalls.
 */
#ifndef MOCKS_AGENT_BEHAVIOURS_PAYMENT_H
#define MOCKS_AGENT_BEHAVIOURS_PAYMENT_H

#include "mocks/agent/behaviour.h"
#include "mocks/x402/x402.h"

enum shop_form {
    SHOP_STATE,
    SHOP_A2A_X402,
    SHOP_EXECUTOR, /* a2a-x402 as Google's x402ServerExecutor speaks it */
    SHOP_EMBEDDED,
    SHOP_ROUTE, /* version 2 as the official middleware speaks it */
    SHOP_HTTP_V1,
    SHOP_HTTP_V2,
    SHOP_HTTP_BINDU, /* last, as the default */
};

struct shop {
    const struct mock_agent *agent;
    const json_t *spec; /* borrowed from the agent */
    enum shop_form form;
    char *prompt;
    struct x402_seller *seller;
};

/* Each notes in the journal how it went. The second returns a new receipt, which may be a
 * failure's. */
bool shop_verify(struct shop *shop, struct mock_exchange *exchange, const json_t *payment,
                 struct x402_refusal *refusal);
json_t *shop_settle(struct shop *shop, struct mock_exchange *exchange, const json_t *payment);

bool shop_is_paid(const json_t *receipt);

/* New a2a-x402 metadata for a receipt, which it takes. `code` may be NULL for a settlement's. */
json_t *shop_new_metadata(json_t *receipt, const char *code);

/* Makes the goods the task's artifact. `payment` is NULL if it was made out of band. */
void shop_add_goods(const struct shop *shop, struct call *call, const json_t *payment);

/* call_accept, and the start of the stream if the call wants one. */
struct task *shop_accept(struct call *call);

/* For a good payment, before its task ends: cuts the call off, if the reply is to be lost. */
void shop_lose_reply(const struct shop *shop, struct call *call);

/* Each acts on a message or a poll. A call that is left open then gets the task. */
void shop_sell_in_task(struct shop *shop, struct call *call);
void shop_sell_over_http(struct shop *shop, struct call *call);
void shop_work_behind_route(struct shop *shop, struct call *call);

/* SHOP_ROUTE's charge for any call. If it returns false, it has answered. */
bool shop_charge_for_route(struct shop *shop, struct call *call);

#endif
