/* A session's frame: its dice, its files and its agents. */
#include <inttypes.h>

#include "harness/laws/generate/generator.h"
#include "harness/laws/recipes.h"
#include "harness/laws/rules/laws.h"

#define LISTING_WEIGHT 400 /* of a recipe, beside its description */

/* SplitMix64. Callers draw in separate statements, since C leaves the order of arguments open. */
size_t dice_below(struct generator *gen, size_t count)
{
    uint64_t bits = gen->dice += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return (size_t)((bits ^ (bits >> 31)) % count);
}

size_t dice_between(struct generator *gen, size_t low, size_t high)
{
    return low + dice_below(gen, high - low + 1);
}

bool dice_chance(struct generator *gen, size_t percent)
{
    return dice_below(gen, 100) < percent;
}

/* Files */

/* One line, in what both YAML and the simplest reader of frontmatter take. */
static void add_description(struct generator *gen, struct buf *file)
{
    static const char *const hooks[] = {
        "Finds the times of the tides.",
        "Use it for fares, caf\u00e9s & tickets under 20 \u20ac \U0001F6A2",
        "When a < b, or at https://example.com/a?b=1, it's the one to load",
        "Two steps: first the times, then the fares",
    };
    static const size_t repeats[] = {1, 1, 1, 1, 1, 2, 4, 8, 14};
    struct span hook = span_of(DICE_PICK(gen, hooks));
    const char *quote = span_contains(hook, ": ") || dice_chance(gen, 20) ? "\"" : "";
    char *mark = text_new_mark(gen, "hook");
    buf_printf(file, "description: %sRecipe %s", quote, mark);
    for (size_t count = DICE_PICK(gen, repeats); count > 0; count--)
        buf_printf(file, " %.*s", SPAN_ARGS(hook));
    buf_printf(file, "%s\n", quote);
    free(mark);
}

static void add_bundle(struct generator *gen, json_t *files, const char *name)
{
    static const char *const paths[] = {
        "scripts/run.sh", "reference/fares.txt",       "reference/maps/pier.txt",
        "times.csv",      "reference/north shore.txt", "scripts/check.py"};
    for (size_t i = dice_below(gen, COUNT_OF(paths) + 1); i-- > 0;) {
        char *path = buf_format("recipes/%s/%s", name, paths[i]),
             *mark = text_new_mark(gen, "file");
        json_object_set_new(files, path, json_string(mark));
        free(mark);
        free(path);
    }
}

/* A body takes room only where it is loaded. */
static void add_recipe(struct generator *gen, json_t *files, const char *name, unsigned limits)
{
    struct buf file = {0};
    buf_printf(&file, "---\nname: %s\n", name);
    add_description(gen, &file);
    buf_add_text(&file, dice_chance(gen, 30) ? "tags: [ferry, tides]\n---\n" : "---\n");
    gen->standing += LISTING_WEIGHT + 2 * file.size;

    size_t room = gen->room;
    struct text body = text_new(gen, ROLE_RECIPE, limits | TEXT_IS_TAME);
    gen->room = room;
    buf_add(&file, jsonx_span(body.value));
    json_object_set_new(gen->recipes, name, json_integer((json_int_t)body.weight));

    bool is_bundled = dice_chance(gen, 30);
    char *path = buf_format(is_bundled ? "recipes/%s/RECIPE.md" : "recipes/%s.md", name);
    json_object_set_new(files, path, jsonx_string(buf_span(&file)));
    if (is_bundled && !(limits & TEXT_IS_SHORT))
        add_bundle(gen, files, name);
    free(path);
    json_decref(body.value);
    buf_release(&file);
}

static void add_denials(struct generator *gen, json_t *files, struct buf *planner)
{
    buf_add_text(planner, "permission:\n  recipe:\n");
    if (dice_chance(gen, 50)) {
        buf_add_text(planner, "    \"staff-*\": \"deny\"\n    \"*\": \"allow\"\n");
        add_recipe(gen, files, "staff-leave", TEXT_IS_SHORT);
    } else {
        buf_add_text(planner, "    staff-rota: deny\n");
    }
    add_recipe(gen, files, "staff-rota", TEXT_IS_SHORT);
}

json_t *generate_files(struct generator *gen)
{
    /* Some are the start of another, and they sort differently with and without regard to case. */
    static const char *const names[] = {"tides", "tides-north", "Zones", "fares_2", "a", "staff"};
    static const size_t crowds[] = {11, 21, 33, 51, 65, 101, 129};
    json_t *files = json_object();
    struct buf planner = {0};
    buf_printf(&planner,
               "---\nname: planner\nmode: primary\nmodel: openrouter/assay/mock\nsteps: %d\n",
               GENERATOR_MAX_STEPS);
    gen->is_giant_due = gen->theme == ROLE_RECIPE || gen->theme == ROLE_PLANNER;
    size_t count = dice_between(gen, gen->theme == ROLE_RECIPE, COUNT_OF(names));
    for (size_t i = 0; i < count; i++)
        add_recipe(gen, files, names[i], TEXT_MARKED);
    for (size_t i = gen->theme == THEME_RECIPES ? DICE_PICK(gen, crowds) : 0; i > 0; i--) {
        char *name = buf_format("route-%zu", i);
        add_recipe(gen, files, name, TEXT_IS_SHORT);
        free(name);
    }
    if (dice_chance(gen, 40))
        add_denials(gen, files, &planner);

    gen->room = GENERATOR_ROOM / 8 + gen->giant_room;
    struct text prompt = text_new(gen, ROLE_PLANNER, TEXT_IS_TAME);
    gen->standing += prompt.weight;
    buf_add_text(&planner, "---\n");
    buf_add(&planner, jsonx_span(prompt.value));
    json_object_set_new(files, RECIPES_PLANNER_FILE, jsonx_string(buf_span(&planner)));
    json_decref(prompt.value);
    buf_release(&planner);
    return files;
}

/* Agents */

static struct agent *add_agent(struct generator *gen, json_t *specs, const char *name,
                               enum agent_kind kind)
{
    struct agent *agent = &gen->agents[gen->agent_count++];
    *agent = (struct agent){name, kind,
                            json_pack("{ss}", "kind", kind == AGENT_SHOP ? "payment" : "script")};
    json_object_set_new(specs, name, agent->spec);
    if (kind != AGENT_SHOP)
        json_object_set_new(agent->spec, "replies", json_array());
    size_t roll = dice_below(gen, 100);
    if (roll < 25 && gen->scope->speaks_0_3)
        json_object_set_new(agent->spec, "dialect", json_string("0.3"));
    else if (roll >= 75 && gen->scope->speaks_1_0)
        json_object_set_new(agent->spec, "dialect", json_string("1.0"));
    return agent;
}

static json_t *new_skills(void)
{
    return json_pack("[{ss} {ss s{ss s{s{ss} s{ss} s{ss} s{ss s{ss}}}}}]", "id", "say", "id",
                     "book", "inputSchema", "type", "object", "properties", "input", "type",
                     "string", "fare", "type", "number", "return", "type", "boolean", "stops",
                     "type", "array", "items", "type", "string");
}

static void add_listing(struct generator *gen, struct agent *agent)
{
    json_t *listing = json_object();
    agent->has_schema = agent->kind == AGENT_SCRIPTED && dice_chance(gen, 35);
    if (agent->has_schema)
        json_object_set_new(listing, "skills", new_skills());
    if (dice_chance(gen, 40)) {
        char *token = text_new_mark(gen, "bearertoken");
        json_object_set_new(listing, "auth",
                            json_pack("{ss ss}", "type", "bearer", "token", token));
        free(token);
    }
    if (dice_chance(gen, 25))
        json_object_set_new(
            listing, "trust",
            json_pack("{so}", "pinnedDID", jsonx_format("${agents.%s.did}", agent->name)));
    if (json_object_size(listing) > 0)
        json_object_set(agent->spec, "catalog", listing);
    json_decref(listing);
}

static void add_shop(struct generator *gen, json_t *specs)
{
    static const char *const forms[] = {"state", "a2a-x402", "http-402"};
    static const char *const places[] = {"status", "history", "artifact"};
    static const char *const versions[] = {"1", "2", "bindu"};
    struct agent *shop = add_agent(gen, specs, "shop", AGENT_SHOP);
    json_object_set_new(shop->spec, "form", json_string(DICE_PICK(gen, forms)));
    bool is_paywall = jsonx_is(shop->spec, "form", "http-402");
    json_object_set_new(shop->spec, "x402", json_string(versions[dice_below(gen, 2 + is_paywall)]));
    if (!is_paywall)
        json_object_set_new(shop->spec, "prompt_in", json_string(DICE_PICK(gen, places)));
    struct text prompt = text_new(gen, ROLE_PROMPT, TEXT_IS_TAME | TEXT_IS_SHORT);
    struct text result = text_new(gen, ROLE_ANSWER, TEXT_IS_SHORT);
    json_object_set_new(shop->spec, "prompt", prompt.value);
    json_object_set_new(shop->spec, "result", result.value);
    add_listing(gen, shop);
}

json_t *generate_agents(struct generator *gen)
{
    static const char *const names[] = {"atlas", "atlas2", "Baker", "cargo"};
    static const char *const guests[] = {"north", "south"};
    json_t *specs = json_object();
    for (size_t i = dice_between(gen, 2, COUNT_OF(names)); i-- > 0;)
        add_listing(gen, add_agent(gen, specs, names[i], AGENT_SCRIPTED));
    if (gen->theme == THEME_PAUSES || dice_chance(gen, 45))
        add_shop(gen, specs);
    for (size_t i = dice_chance(gen, 30) ? COUNT_OF(guests) : 0; i-- > 0;)
        json_object_set_new(add_agent(gen, specs, guests[i], AGENT_GUEST)->spec, "catalog",
                            json_false());
    return specs;
}

/* The session */

json_t *generate_session(uint64_t seed, const struct generate_scope *scope)
{
    static const size_t giants[] = {256 * 1024 + 1, 64 * 1024 + 1, 128 * 1024 + 1, 32 * 1024 + 1};
    struct generator gen = {
        .dice = seed,
        .scope = scope,
        .theme = (unsigned)(seed % THEME_COUNT),
        .texts = json_object(),
        .recipes = json_object(),
        .room = GENERATOR_ROOM,
    };
    gen.giant_chars = giants[(seed - 1) / THEME_COUNT % COUNT_OF(giants)];
    gen.giant_room = gen.theme < ROLE_SUMMARY ? gen.giant_chars : 0;
    json_t *session =
        json_pack("{so ss so}", "name", jsonx_format("The session of seed %" PRIu64, seed), "laws",
                  LAWS_ALL, "texts", gen.texts);
    if (scope->has_files)
        json_object_set_new(session, "files", generate_files(&gen));
    json_object_set_new(session, "agents", generate_agents(&gen));
    json_object_set_new(session, "steps", generate_steps(&gen));

    /* A script may not be empty, though its agent is never called. */
    for (size_t i = 0; i < gen.agent_count; i++) {
        json_t *replies = json_object_get(gen.agents[i].spec, "replies");
        if (replies && json_array_size(replies) == 0)
            json_array_append_new(replies, json_string("Unasked"));
    }
    for (size_t i = 0; i < ROLE_COUNT; i++)
        json_decref(gen.previous[i].value);
    json_decref(gen.recipes);
    return session;
}
