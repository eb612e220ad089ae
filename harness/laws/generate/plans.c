/* The client's side of a session: what it asks, and what it brings along. */
#include "harness/laws/generate/generator.h"

/* Past the window, so that every gateway must compact; or only past where most do. */
#define OVERFLOW_CHARS 530000
#define THRESHOLD_CHARS 430000
#define LONG_PRIOR_CHARS 190000 /* without which the turns are below every threshold */
#define TAIL_TURNS 6

#define POLLS_PER_PLAN 3 /* each may take a gateway seconds */
#define FAST_POLLS_PER_PLAN 8

struct client {
    size_t carried; /* the weight of the history and summary that it keeps */
    char *session_id;
    bool has_meanwhile;
};

static json_t *new_turn(size_t index, json_t *text)
{
    return json_pack("{ss s[{ss so}]}", "role", index % 2 ? "assistant" : "user", "parts", "type",
                     "text", "text", text);
}

/* Pairs of turns. Now and then one has several parts, or speaks twice in a row. */
static void add_short_history(struct generator *gen, json_t *history, size_t pairs, unsigned limits)
{
    for (size_t i = 0; i < 2 * pairs; i++) {
        json_t *turn = new_turn(i, text_new(gen, ROLE_TURN, limits).value);
        while (dice_chance(gen, 15))
            json_array_append_new(json_object_get(turn, "parts"),
                                  json_pack("{ss so}", "type", "text", "text",
                                            text_new(gen, ROLE_TURN, limits).value));
        json_array_append_new(history, turn);
        if (dice_chance(gen, 8))
            json_array_append_new(history, new_turn(i, text_new(gen, ROLE_TURN, limits).value));
    }
}

/* The bulk lies in the older turns, so that whatever tail a gateway keeps is light. */
static void add_long_history(struct generator *gen, json_t *plan, json_t *history)
{
    size_t total = dice_chance(gen, 60) ? OVERFLOW_CHARS : THRESHOLD_CHARS;
    if (json_object_get(plan, "prior_summary") && dice_chance(gen, 30)) {
        json_object_set_new(plan, "prior_summary",
                            text_new_sized(gen, ROLE_PRIOR, LONG_PRIOR_CHARS));
        total = OVERFLOW_CHARS - LONG_PRIOR_CHARS;
    }
    size_t turns = gen->theme == THEME_LONG_TURNS ? 4 : 2 * dice_between(gen, 3, 20);
    add_short_history(gen, history, dice_below(gen, 2), TEXT_IS_SHORT);
    bool has_two_parts = dice_chance(gen, 30);
    for (size_t i = 0; i < turns; i++) {
        json_t *turn =
            new_turn(i, text_new_sized(gen, ROLE_TURN, has_two_parts ? 0 : total / turns));
        if (has_two_parts)
            json_array_append_new(json_object_get(turn, "parts"),
                                  json_pack("{ss so}", "type", "text", "text",
                                            text_new_sized(gen, ROLE_TURN, total / turns)));
        json_array_append_new(history, turn);
    }
    add_short_history(gen, history, TAIL_TURNS / 2, TEXT_IS_SHORT);
}

static bool has_long_histories(const struct generator *gen)
{
    return gen->theme == ROLE_SUMMARY || gen->theme == THEME_HISTORY ||
           gen->theme == THEME_LONG_TURNS;
}

static void add_past(struct generator *gen, json_t *step, bool is_long)
{
    static const size_t pairs[] = {0, 1, 1, 2, 3, 6, 16, 26};
    json_t *plan = json_object_get(step, "plan"), *history = json_array();
    bool is_fresh = !json_object_get(step, "continues");
    if (is_fresh && (generator_wants_giant(gen, ROLE_PRIOR) || dice_chance(gen, is_long ? 60 : 30)))
        json_object_set_new(plan, "prior_summary", text_new(gen, ROLE_PRIOR, TEXT_MARKED).value);
    if (is_long) {
        add_long_history(gen, plan, history);
        gen->room = gen->room < GENERATOR_ROOM / 2 ? gen->room : GENERATOR_ROOM / 2;
        json_object_set_new(step, "summariser", text_new(gen, ROLE_SUMMARY, TEXT_MARKED).value);
    } else if (generator_wants_giant(gen, ROLE_TURN)) {
        add_short_history(gen, history, 1, TEXT_MARKED);
    } else if (is_fresh && dice_chance(gen, 50)) {
        add_short_history(gen, history, DICE_PICK(gen, pairs), TEXT_MAY_BE_BARE);
    }
    if (json_array_size(history) > 0 || dice_chance(gen, 50))
        json_object_set(plan, "history", history);
    json_decref(history);
}

static void add_session_id(struct generator *gen, struct client *client, json_t *plan)
{
    static const char *const forms[] = {"", "", " ", "caf\u00e9 \"7\" ", "A/B?c=%20&"};
    if (!client->session_id || dice_chance(gen, 25)) {
        const char *form = DICE_PICK(gen, forms);
        int padding = dice_chance(gen, 15) ? 130 : 1;
        free(client->session_id);
        client->session_id = buf_format("%sSession-%0*zu", form, padding, ++gen->mark_count);
    }
    if (dice_chance(gen, 75))
        json_object_set_new(plan, "session_id", json_string(client->session_id));
}

/* An entry that only this plan has: another agent each time, or a second name for a regular. */
static struct agent *add_guest(struct generator *gen, json_t *plan)
{
    struct agent *guest = &gen->agents[gen->agent_count - 1 - dice_below(gen, 2)];
    if (guest->kind != AGENT_GUEST)
        guest = gen->agents;
    if (dice_chance(gen, guest->kind == AGENT_GUEST ? 25 : 70))
        return NULL;
    json_t *trust =
        dice_chance(gen, 40)
            ? json_pack("{so}", "pinnedDID", jsonx_format("did:bindu:guest:%zu", ++gen->mark_count))
            : NULL;
    char *token = text_new_mark(gen, "bearertoken");
    json_t *auth =
        dice_chance(gen, 50) ? json_pack("{ss ss}", "type", "bearer", "token", token) : NULL;
    json_object_set_new(plan, "agents",
                        json_pack("[{ss so s[{ss}] so* so*}]", "name", "guest", "endpoint",
                                  jsonx_format("${agents.%s.url}", guest->name), "skills", "id",
                                  "say", "auth", auth, "trust", trust));
    free(token);
    return guest;
}

/* Fills in a step that has an empty `plan`, and perhaps `continues`. Returns what its client keeps.
 */
static size_t fill_step(struct generator *gen, struct client *client, json_t *step, bool is_long,
                        bool wants_meanwhile)
{
    json_t *plan = json_object_get(step, "plan");
    size_t room = gen->room;
    json_object_set_new(plan, "question",
                        text_new(gen, ROLE_QUESTION, TEXT_MAY_BE_BARE | TEXT_MAY_REPEAT).value);
    add_session_id(gen, client, plan);
    add_past(gen, step, is_long);
    if (gen->scope->takes_prior_tasks && dice_chance(gen, 20))
        json_object_set_new(plan, "prior_task_ids",
                            json_pack("{ss}", "atlas", "7c9e6679-7425-40de-944b-e07fc1f90ae7"));
    size_t kept = room - gen->room;

    struct draft draft = {
        .guest = add_guest(gen, plan),
        .resumes = jsonx_is(step, "continues", "resume"),
        .polls_left = gen->scope->polls_fast ? FAST_POLLS_PER_PLAN : POLLS_PER_PLAN,
        .wants_meanwhile = wants_meanwhile,
    };
    json_t *turns = generate_turns(gen, &draft);
    if (json_array_size(turns) > 1 && dice_chance(gen, 12))
        json_object_set_new(plan, "preferences",
                            json_pack("{sI}", "max_steps", (json_int_t)json_array_size(turns)));
    json_object_set_new(step, "llm", turns);
    if (draft.meanwhile)
        json_object_set_new(step, "meanwhile", draft.meanwhile);
    return kept + draft.carried;
}

static size_t fresh_room(const struct generator *gen, size_t carried)
{
    size_t used = gen->standing + carried;
    return used < GENERATOR_ROOM ? GENERATOR_ROOM - used : 0;
}

json_t *generate_meanwhile(struct generator *gen)
{
    struct generator outer = *gen;
    struct client client = {0};
    json_t *step = json_pack("{s{}}", "plan");
    gen->room = fresh_room(gen, 0);
    gen->is_giant_due = false;
    fill_step(gen, &client, step, false, false);
    free(client.session_id);

    gen->room = outer.room;
    gen->is_giant_due = outer.is_giant_due;
    for (size_t i = 0; i < gen->agent_count; i++)
        gen->agents[i].is_waiting = outer.agents[i].is_waiting;
    return json_pack("[o]", step);
}

static bool has_pause(const struct generator *gen)
{
    for (size_t i = 0; i < gen->agent_count; i++)
        if (gen->agents[i].is_waiting)
            return true;
    return false;
}

json_t *generate_steps(struct generator *gen)
{
    json_t *steps = json_array();
    struct client client = {0};
    size_t count = dice_between(gen, 2, 4), main_plan = dice_below(gen, count);
    for (size_t i = 0; i < count; i++) {
        json_t *step = json_pack("{s{}}", "plan");
        bool is_main = i == main_plan;
        gen->is_giant_due |= is_main && (gen->theme < ROLE_RECIPE || gen->theme == ROLE_SUMMARY);
        bool continues = i > 0 && !generator_wants_giant(gen, ROLE_PRIOR) &&
                         dice_chance(gen, has_pause(gen) ? 85 : 65);
        if (continues && gen->scope->resumes && has_pause(gen) && dice_chance(gen, 80))
            json_object_set_new(step, "continues", json_string("resume"));
        else if (continues)
            json_object_set_new(step, "continues", json_true());

        bool is_long = has_long_histories(gen) && (is_main || dice_chance(gen, 35));
        bool wants_meanwhile = !client.has_meanwhile && dice_chance(gen, 15);
        client.carried = continues && !is_long ? client.carried : 0;
        gen->room = fresh_room(gen, client.carried);
        client.carried += fill_step(gen, &client, step, is_long, wants_meanwhile);
        client.has_meanwhile |= wants_meanwhile;
        json_array_append_new(steps, step);
    }
    free(client.session_id);
    return steps;
}
