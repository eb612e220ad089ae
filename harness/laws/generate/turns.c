/* The LLM's side of a plan, and the agents' replies to its calls. */
#include "harness/laws/generate/generator.h"
#include "harness/laws/session.h"

#define USUAL_DELTAS 150
#define MAX_DELTAS 2500
#define MAX_WRITES 100
#define MAX_BESIDE_PAUSE 2 /* a gateway may run only three calls at once */

/* One reply of the LLM's, while it is being made. */
struct turn {
    json_t *calls;
    size_t weight;
    bool pauses;
    bool is_for_work; /* so no reply that its calls get will pause */
};

/* Agents */

static json_t *new_parts(struct generator *gen, size_t count)
{
    json_t *parts = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            parts,
            json_pack(
                "{ss so}", "kind", "text", "text",
                text_new(gen, ROLE_ANSWER, count > 4 ? TEXT_IS_SHORT : TEXT_MAY_BE_EMPTY).value));
    return parts;
}

static json_t *new_answer(struct generator *gen, const struct agent *agent)
{
    static const size_t part_counts[] = {2, 2, 3, 4, 11, 33};
    size_t roll = dice_below(gen, 100);
    if (roll < 15)
        return json_pack("{so}", "parts", new_parts(gen, DICE_PICK(gen, part_counts)));
    if (roll >= 25 || json_object_get(agent->spec, "dialect"))
        return json_pack("{so}", "text",
                         text_new(gen, ROLE_ANSWER, TEXT_MAY_BE_BARE | TEXT_MAY_BE_EMPTY).value);
    json_t *artifacts = json_array();
    for (size_t i = dice_between(gen, 2, 4); i > 0; i--) {
        json_t *parts = new_parts(gen, dice_between(gen, 1, 2));
        json_array_append_new(artifacts, json_pack("{so ss so}", "artifact_id",
                                                   jsonx_format("artifact-%zu", i), "name",
                                                   "result", "parts", parts));
    }
    return json_pack("{s{so}}", "task", "artifacts", artifacts);
}

static json_t *new_failure(struct generator *gen, bool may_be_error)
{
    static const char *const states[] = {"failed", "failed", "rejected", "canceled"};
    json_t *reason = text_new(gen, ROLE_REASON, TEXT_MARKED).value;
    if (may_be_error && dice_chance(gen, 35))
        return json_pack("{s{si so}}", "error", "code", -32005, "message", reason);
    return json_pack("{ss so}", "state", DICE_PICK(gen, states), "message", reason);
}

static json_t *new_pause(struct generator *gen, bool is_resumed)
{
    static const char *const states[] = {"input-required", "auth-required", "payment-required"};
    static const char *const places[] = {"message", "text", "text", "history"};
    const char *state = DICE_PICK(gen, states);
    const char *place = is_resumed ? "message" : DICE_PICK(gen, places);
    return json_pack("{ss so}", "state", state, place,
                     text_new(gen, ROLE_PROMPT, TEXT_MARKED).value);
}

static void add_polls(struct generator *gen, struct draft *draft, json_t *replies)
{
    while (draft->polls_left > 0 && dice_chance(gen, gen->scope->polls_fast ? 35 : 20)) {
        draft->polls_left--;
        json_t *reply = json_pack("{ss}", "state", dice_chance(gen, 30) ? "submitted" : "working");
        if (dice_chance(gen, 30))
            json_object_set_new(reply, dice_chance(gen, 50) ? "text" : "message",
                                json_string("Still at it"));
        json_array_append_new(replies, reply);
    }
}

/*
 * An agent's script answers whichever of a step's calls comes first, so an error, which only a
 * message may get, needs the step to itself.
 */
static void add_replies(struct generator *gen, struct draft *draft, struct agent *agent,
                        bool pauses, bool is_alone)
{
    json_t *replies = json_object_get(agent->spec, "replies");
    bool is_resumed = draft->resumes && agent->is_waiting;
    size_t count = json_array_size(replies);
    add_polls(gen, draft, replies);
    bool fails = generator_wants_giant(gen, ROLE_REASON) || dice_chance(gen, 12);
    bool may_be_error = is_alone && !is_resumed && json_array_size(replies) == count;
    json_t *reply = pauses  ? new_pause(gen, is_resumed)
                    : fails ? new_failure(gen, may_be_error)
                            : new_answer(gen, agent);
    size_t wire = 2 * (GENERATOR_ROOM - gen->room);
    if (dice_chance(gen, 25)) {
        size_t bytes = wire / MAX_WRITES + dice_between(gen, 31, 700);
        json_object_set_new(reply, "bytes_per_write", json_integer((json_int_t)bytes));
    }
    json_array_append_new(replies, reply);
    if (is_alone && draft->wants_meanwhile && !draft->meanwhile && dice_chance(gen, 60)) {
        json_object_set_new(reply, "wait_for", json_string("meanwhile"));
        draft->meanwhile = generate_meanwhile(gen);
    }
}

/* Calls */

static json_t *new_arguments(struct generator *gen, json_t *input)
{
    static const double fares[] = {0, -1, 12.5, 0.1, 1e21, 9007199254740991};
    json_t *arguments = json_pack("{so}", "input", input);
    if (dice_chance(gen, 85))
        json_object_set_new(arguments, "fare", json_real(DICE_PICK(gen, fares)));
    json_object_set_new(arguments, "return", json_boolean(dice_chance(gen, 50)));
    json_t *stops = json_array();
    for (size_t i = dice_below(gen, 3); i > 0; i--)
        json_array_append_new(stops,
                              text_new(gen, ROLE_INPUT, TEXT_IS_SHORT | TEXT_MAY_BE_EMPTY).value);
    json_object_set_new(arguments, "stops", stops);
    return arguments;
}

/* Only a step's first call may have an input that is like another, so that its calls can be told.
 */
static void add_call(struct generator *gen, struct draft *draft, struct turn *turn,
                     struct agent *agent, bool pauses, bool is_alone)
{
    bool is_first = json_array_size(turn->calls) == 0;
    bool is_resumed = draft->resumes && agent->is_waiting;
    bool as_guest = agent->kind == AGENT_GUEST ||
                    (agent == draft->guest && turn->is_for_work && dice_chance(gen, 60));
    bool is_plain = !agent->has_schema || as_guest || pauses || is_resumed || dice_chance(gen, 50);
    bool may_repeat = is_first && !draft->has_repeated;
    const json_t *previous = gen->previous[ROLE_INPUT].value;
    struct text input = text_new(
        gen, ROLE_INPUT, may_repeat && is_plain ? TEXT_MAY_BE_BARE | TEXT_MAY_REPEAT : TEXT_MARKED);
    draft->has_repeated |= input.value == previous || input.weight <= 1;
    turn->weight += input.weight;
    json_t *arguments =
        is_plain ? json_pack("{so}", "input", input.value) : new_arguments(gen, input.value);
    json_array_append_new(turn->calls,
                          json_pack("{so so}", "call",
                                    jsonx_format("call_%s_%s", as_guest ? "guest" : agent->name,
                                                 is_plain ? "say" : "book"),
                                    "with", arguments));
    if (agent->kind != AGENT_SHOP)
        add_replies(gen, draft, agent, pauses, is_alone);
    agent->is_waiting = pauses;
    turn->pauses |= pauses;
}

/* A loop guard may hold back the third of three like calls, so a plan has at most two. */
static void add_load(struct generator *gen, struct draft *draft, struct turn *turn)
{
    void *at = json_object_iter(gen->recipes);
    bool wants_giant = gen->theme == ROLE_RECIPE && !draft->last_load;
    for (size_t i = wants_giant ? 0 : dice_below(gen, json_object_size(gen->recipes) + 1); i > 0;
         i--)
        at = json_object_iter_next(gen->recipes, at);
    const char *name = at ? json_object_iter_key(at) : "no-such-recipe";
    size_t weight = at ? (size_t)json_integer_value(json_object_iter_value(at)) : 0;
    bool repeats = name == draft->last_load;
    if ((repeats && draft->has_repeated) || !generator_take_room(gen, weight))
        return;
    draft->has_repeated |= repeats;
    draft->last_load = name;
    json_array_append_new(turn->calls,
                          json_pack("{ss s{ss}}", "call", SESSION_LOAD_TOOL, "with", "name", name));
}

/* One that the plan lists, and that has no pause which this plan has made or will resume. */
static struct agent *pick_agent(struct generator *gen, const struct draft *draft, bool to_pause)
{
    struct agent *agent = &gen->agents[dice_below(gen, gen->agent_count)];
    bool is_fit = agent->kind == AGENT_SCRIPTED ||
                  (to_pause ? agent->kind == AGENT_SHOP : agent == draft->guest);
    return is_fit && !agent->is_waiting ? agent : NULL;
}

static void add_ordinary_calls(struct generator *gen, struct draft *draft, struct turn *turn,
                               size_t count, bool is_alone)
{
    for (size_t i = 0; i < count; i++) {
        struct agent *agent = draft->guest && turn->is_for_work && dice_chance(gen, 30)
                                  ? draft->guest
                                  : pick_agent(gen, draft, false);
        size_t load_percent = gen->theme == ROLE_RECIPE || gen->theme == THEME_RECIPES ? 60 : 22;
        if (json_object_size(gen->recipes) > 0 && dice_chance(gen, load_percent))
            add_load(gen, draft, turn);
        else if (agent)
            add_call(gen, draft, turn, agent, false, is_alone);
    }
}

static void add_pauses(struct generator *gen, struct draft *draft, struct turn *turn)
{
    size_t others = dice_below(gen, MAX_BESIDE_PAUSE + 1), before = dice_below(gen, others + 1);
    add_ordinary_calls(gen, draft, turn, before, false);
    struct agent *agent = NULL;
    for (size_t i = 0; i < gen->agent_count; i++)
        if (gen->agents[i].kind == AGENT_SHOP && !generator_wants_giant(gen, ROLE_PROMPT) &&
            dice_chance(gen, 50))
            agent = &gen->agents[i];
    while (!agent)
        agent = pick_agent(gen, draft, true);
    add_call(gen, draft, turn, agent, true, others == 0);
    for (size_t i = before; i < others; i++) {
        agent = dice_chance(gen, 30) ? pick_agent(gen, draft, true) : NULL;
        if (agent)
            add_call(gen, draft, turn, agent, true, false);
        else
            add_ordinary_calls(gen, draft, turn, 1, false);
    }
}

/* Replies */

static void cut_delivery(struct generator *gen, json_t *reply, size_t weight)
{
    static const size_t cuts[] = {1, 1, 2, 3, 7, 16, 64, 255, 1024, 4097};
    size_t chars = DICE_PICK(gen, cuts), bytes = DICE_PICK(gen, cuts);
    size_t max_deltas = dice_chance(gen, 12) ? MAX_DELTAS : USUAL_DELTAS;
    while (weight / chars > max_deltas)
        chars *= 3;
    bool cuts_deltas = dice_chance(gen, 55);
    size_t wire = 600 + weight + (cuts_deltas ? weight / chars * 150 : 0);
    while (wire / bytes > MAX_WRITES)
        bytes = bytes * 2 + 1;
    if (cuts_deltas)
        json_object_set_new(reply, "chars_per_delta", json_integer((json_int_t)chars));
    if (dice_chance(gen, 35))
        json_object_set_new(reply, "bytes_per_write", json_integer((json_int_t)bytes));
    if (dice_chance(gen, 15))
        json_object_set_new(reply, "dialect", json_string("openrouter"));
    if (dice_chance(gen, 10))
        json_object_set_new(reply, "comments", json_true());
}

/* Small, since a gateway may go by the provider's count when it keeps within the window. */
static void add_usage(struct generator *gen, json_t *reply)
{
    size_t prompt = dice_between(gen, 20, 100);
    size_t completion = dice_between(gen, 1, 400);
    size_t cached = dice_chance(gen, 50) ? dice_below(gen, prompt) : 0;
    json_object_set_new(reply, "usage",
                        json_pack("{sI sI sI}", "prompt", (json_int_t)prompt, "completion",
                                  (json_int_t)completion, "cached", (json_int_t)cached));
}

/* Deltas, of which the first has a mark. Returns their weight. */
static size_t add_text(struct generator *gen, struct draft *draft, json_t *reply)
{
    json_t *pieces = json_array();
    size_t weight = 0;
    for (size_t i = 0, count = dice_chance(gen, 50) ? 1 : dice_between(gen, 2, 5); i < count; i++) {
        bool is_first = i == 0 && (count == 1 || dice_chance(gen, 70));
        bool is_last = i + 1 == count && weight <= i;
        struct text text =
            !is_first && !is_last && dice_chance(gen, 40)
                ? (struct text){json_string(dice_chance(gen, 50) ? " " : "\n\n"), 1}
                : text_new(gen, ROLE_TEXT,
                           is_first || is_last
                               ? TEXT_MARKED
                               : TEXT_MAY_BE_BARE | TEXT_MAY_BE_EMPTY | TEXT_MAY_REPEAT);
        json_array_append_new(pieces, text.value);
        weight += text.weight;
        if (i + 1 < count && draft->wants_meanwhile && !draft->meanwhile) {
            json_array_append_new(pieces, json_pack("{ss}", "wait_for", "meanwhile"));
            draft->meanwhile = generate_meanwhile(gen);
        }
    }
    json_object_set_new(reply, "text", pieces);
    draft->carried += weight;
    return weight;
}

enum purpose {
    TO_RESUME,
    TO_WORK,
    TO_PAUSE,
    TO_LOAD, /* all that is left to do after a pause */
    TO_ANSWER,
};

static void add_calls(struct generator *gen, struct draft *draft, struct turn *turn,
                      enum purpose purpose)
{
    static const size_t widths[] = {1, 1, 1, 1, 2, 2, 3, 3, 5};
    static const size_t crowds[] = {1, 4, 6, 9, 17};
    size_t width = gen->theme == THEME_CALLS ? DICE_PICK(gen, crowds) : DICE_PICK(gen, widths);
    switch (purpose) {
    case TO_RESUME:
        for (size_t i = 0; i < gen->agent_count; i++) {
            struct agent *agent = &gen->agents[i];
            if (agent->is_waiting)
                add_call(gen, draft, turn, agent, agent->kind != AGENT_SHOP && dice_chance(gen, 15),
                         false);
        }
        draft->resumes = false;
        break;
    case TO_WORK:
        while (json_array_size(turn->calls) == 0)
            add_ordinary_calls(gen, draft, turn, width, width == 1);
        break;
    case TO_PAUSE:
        add_pauses(gen, draft, turn);
        break;
    case TO_LOAD:
        add_load(gen, draft, turn);
        break;
    case TO_ANSWER:
        break;
    }
}

/* Returns whether a call of it pauses. The LLM writes its text before its calls. */
static bool add_turn(struct generator *gen, struct draft *draft, json_t *turns,
                     enum purpose purpose)
{
    static const char *const finishes[] = {"length", "content_filter"};
    json_t *reply = json_object();
    struct turn turn = {json_array(), .is_for_work = purpose == TO_WORK};
    bool is_cut_off = purpose == TO_ANSWER && dice_chance(gen, 16);
    bool is_silent = purpose == TO_ANSWER
                         ? json_array_size(turns) > 0 && dice_chance(gen, is_cut_off ? 35 : 3)
                         : purpose == TO_LOAD || dice_chance(gen, 60);
    if (is_silent && purpose == TO_ANSWER)
        json_object_set_new(reply, "text", json_string(""));
    else if (!is_silent)
        turn.weight = add_text(gen, draft, reply);
    add_calls(gen, draft, &turn, purpose);
    if (json_array_size(turn.calls) > 0)
        json_object_set(reply, "calls", turn.calls);
    if (is_cut_off)
        json_object_set_new(reply, "finish", json_string(DICE_PICK(gen, finishes)));
    if (dice_chance(gen, 70))
        add_usage(gen, reply);
    cut_delivery(gen, reply, turn.weight);
    if (purpose == TO_ANSWER || json_array_size(turn.calls) > 0)
        json_array_append_new(turns, json_pack("{sO}", "reply", reply));
    json_decref(turn.calls);
    json_decref(reply);
    return turn.pauses;
}

json_t *generate_turns(struct generator *gen, struct draft *draft)
{
    static const size_t lengths[] = {0, 1, 1, 1, 2, 2, 2, 3, 4};
    json_t *turns = json_array();
    bool has_paused = draft->resumes && add_turn(gen, draft, turns, TO_RESUME);
    for (size_t i = 0; !has_paused && i < gen->agent_count; i++)
        gen->agents[i].is_waiting = false;

    size_t length = gen->theme == THEME_CALLS ? dice_between(gen, 2, GENERATOR_MAX_STEPS - 4)
                                              : DICE_PICK(gen, lengths);
    length += gen->is_giant_due || gen->theme == ROLE_RECIPE;
    for (size_t i = 0; !has_paused && i < length; i++)
        add_turn(gen, draft, turns, TO_WORK);
    if (!has_paused && (generator_wants_giant(gen, ROLE_PROMPT) ||
                        dice_chance(gen, gen->theme == THEME_PAUSES ? 85 : 35)))
        has_paused = add_turn(gen, draft, turns, TO_PAUSE);
    if (has_paused && json_object_size(gen->recipes) > 0 && dice_chance(gen, 30))
        add_turn(gen, draft, turns, TO_LOAD);
    add_turn(gen, draft, turns, TO_ANSWER);
    return turns;
}
