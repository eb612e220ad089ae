/* What the parts of the generator share. */
#ifndef LAWS_GENERATOR_H
#define LAWS_GENERATOR_H

#include "harness/laws/generate/generate.h"

#define GENERATOR_MAX_AGENTS 8
#define GENERATOR_MAX_STEPS 10 /* of the planner */

/* A conversation stays below where a gateway compacts, in ASCII characters or their like. */
#define GENERATOR_ROOM 300000

/* Who says a text. */
enum role {
    ROLE_QUESTION,
    ROLE_TURN,
    ROLE_PRIOR,
    ROLE_TEXT,
    ROLE_INPUT,
    ROLE_ANSWER,
    ROLE_PROMPT,
    ROLE_REASON,
    ROLE_RECIPE,
    ROLE_PLANNER,
    ROLE_SUMMARY,
    ROLE_COUNT,
};

/* What a session has much of. A theme below ROLE_COUNT is one giant text in that role. */
enum theme {
    THEME_HISTORY = ROLE_COUNT,
    THEME_LONG_TURNS,
    THEME_PAUSES,
    THEME_RECIPES,
    THEME_CALLS,
    THEME_COUNT,
};

/* A text as it stands in the scenario, and the room that it takes in a conversation. */
struct text {
    json_t *value;
    size_t weight;
};

enum agent_kind {
    AGENT_SCRIPTED,
    AGENT_SHOP,
    AGENT_GUEST, /* one of several that plans list by themselves, under one name */
};

struct agent {
    const char *name;
    enum agent_kind kind;
    json_t *spec;    /* borrowed from the session */
    bool has_schema; /* a second skill, which takes an object */
    bool is_waiting; /* since the plan before */
    size_t weight;   /* of a shop's prompt and result */
};

struct generator {
    uint64_t dice;
    const struct generate_scope *scope;
    unsigned theme;
    json_t *texts; /* the scenario's */
    size_t mark_count;

    size_t room; /* what is left in this conversation */
    size_t giant_chars;
    size_t giant_room; /* held back for the giant text, until that has been said */
    bool is_giant_due; /* the next text in its role is the giant */
    size_t standing;   /* what every conversation starts with */
    struct text previous[ROLE_COUNT];

    struct agent agents[GENERATOR_MAX_AGENTS];
    size_t agent_count;
    json_t *recipes; /* name to weight, of the permitted ones and the denied */
};

/* From 0 to count - 1; from `low` to `high`; and true in `percent` of cases. */
size_t dice_below(struct generator *gen, size_t count);
size_t dice_between(struct generator *gen, size_t low, size_t high);
bool dice_chance(struct generator *gen, size_t percent);
#define DICE_PICK(gen, array) ((array)[dice_below(gen, COUNT_OF(array))])

enum text_limit {
    TEXT_MARKED = 0,
    TEXT_MAY_BE_BARE = 1 << 0, /* one character, or white space */
    TEXT_MAY_BE_EMPTY = 1 << 1,
    TEXT_MAY_REPEAT = 1 << 2, /* the last text in that role, again */
    TEXT_IS_SHORT = 1 << 3,
    TEXT_IS_TAME = 1 << 4, /* no CR or other control character, as in a file */
};

/* A new string for the scenario, whose weight is taken from the room. `limits` is a set. */
struct text text_new(struct generator *gen, enum role role, unsigned limits);

/* The same with a given length, taken from no room. */
json_t *text_new_sized(struct generator *gen, enum role role, size_t chars);

/* A new string with a fresh mark, such as "~token7~". */
char *text_new_mark(struct generator *gen, const char *word);

/* Returns false, and takes nothing, if there is not that much. */
bool generator_take_room(struct generator *gen, size_t weight);
bool generator_wants_giant(const struct generator *gen, enum role role);

/* New values for the scenario's keys. Each needs the one before it. */
json_t *generate_files(struct generator *gen);
json_t *generate_agents(struct generator *gen);
json_t *generate_steps(struct generator *gen);

/* What the parts of a plan must know of each other. */
struct draft {
    struct agent *guest; /* may be NULL */
    bool resumes;
    size_t polls_left;
    size_t carried;    /* the weight of its answer */
    json_t *meanwhile; /* NULL unless it has been given steps that run while it waits */
    bool wants_meanwhile;
    bool has_repeated; /* it has a call that may be like the one before */
    const char *last_load;
};

/* A new list for a step's `llm`. It adds to the agents' replies. */
json_t *generate_turns(struct generator *gen, struct draft *draft);

/* A new list with one plan, for another conversation. */
json_t *generate_meanwhile(struct generator *gen);

#endif
