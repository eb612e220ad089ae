#include "src/plan/live/indexes.h"

#include <inttypes.h>

#include "src/plan/live/cache.h"
#include "src/plan/live/text.h"
#include "src/plan/tools/envelope.h"
#include "src/proto/live_index.h"
#include "src/sources/frontmatter.h"
#include "src/sources/markup.h"

/* One of the two indexes. */
struct part {
    struct live_indexes *indexes;
    uint64_t call; /* 0 once it has ended */
    json_t *index; /* NULL if there is none */
};

struct live_indexes {
    struct io *io;
    struct part skills;
    struct part automations;
    uint64_t timer;
    struct source **sources;
    size_t source_count;
    void (*on_ready)(void *arg);
    void *arg;
};

struct live_load {
    struct io *io;
    uint64_t call;
    const struct shelf *shelf; /* set if the automations are wanted */
    live_load_done *on_done;
    void *arg;
};

/* Takes `headers`, which may be NULL. */
static uint64_t ask(struct io *io, const char *uri, json_t *headers, struct io_handler handler)
{
    struct plan_call call = {.peer = PLAN_PEER_CATALOG,
                             .purpose = "catalog",
                             .method = "GET",
                             .url = uri,
                             .headers = headers};
    uint64_t id = io_call(io, &call, handler);
    json_decref(headers);
    return id;
}

static json_t *index_of(const struct io_reply *reply)
{
    struct error ignored;
    return reply->outcome == PLAN_CALL_COMPLETE ? jsonx_parse(reply->body, &ignored) : NULL;
}

static struct source *source_of(const json_t *skill)
{
    struct buf description = {0};
    markup_add_line(&description, live_text_description(skill), LIVE_INDEX_MAX_TEXT);
    struct source *source = mem_alloc(sizeof *source);
    source->kind = SOURCE_REMOTE;
    source->name = mem_strdup(jsonx_text(skill, "name"));
    source->description = buf_take(&description);
    source->path = mem_strdup(jsonx_text(skill, "url"));
    return source;
}

static void stop_waiting(const struct live_indexes *indexes)
{
    io_cancel(indexes->io, indexes->skills.call);
    io_cancel(indexes->io, indexes->automations.call);
    io_cancel(indexes->io, indexes->timer);
}

static void become_ready(void *arg)
{
    struct live_indexes *indexes = arg;
    stop_waiting(indexes);
    const json_t *skills = json_object_get(indexes->skills.index, "skills");
    for (size_t i = 0; i < json_array_size(skills); i++) {
        indexes->sources = mem_grow(indexes->sources, i, sizeof(struct source *));
        indexes->sources[indexes->source_count++] = source_of(json_array_get(skills, i));
    }
    indexes->on_ready(indexes->arg);
}

static void on_index(void *arg, const struct io_reply *reply)
{
    struct part *part = arg;
    part->call = 0;
    part->index = index_of(reply);
    if (!part->indexes->skills.call && !part->indexes->automations.call)
        become_ready(part->indexes);
}

static void open_part(struct live_indexes *indexes, struct part *part, const char *uri)
{
    part->indexes = indexes;
    part->call = ask(indexes->io, uri, NULL, (struct io_handler){.on_end = on_index, .arg = part});
}

struct live_indexes *live_indexes_open(struct io *io, int64_t wait_ms, void (*on_ready)(void *arg),
                                       void *arg)
{
    struct live_indexes *indexes = mem_alloc(sizeof *indexes);
    *indexes = (struct live_indexes){.io = io, .on_ready = on_ready, .arg = arg};
    open_part(indexes, &indexes->skills, LIVE_INDEX_SKILLS);
    open_part(indexes, &indexes->automations, LIVE_INDEX_AUTOMATIONS);
    indexes->timer = io_set_timer(io, (uint64_t)wait_ms, become_ready, indexes);
    return indexes;
}

void live_indexes_free(struct live_indexes *indexes)
{
    if (!indexes)
        return;
    stop_waiting(indexes);
    for (size_t i = 0; i < indexes->source_count; i++)
        source_free(indexes->sources[i]);
    free(indexes->sources);
    json_decref(indexes->skills.index);
    json_decref(indexes->automations.index);
    free(indexes);
}

const struct source *const *live_indexes_skills(const struct live_indexes *indexes, size_t *count)
{
    *count = indexes ? indexes->source_count : 0;
    return indexes ? (const struct source *const *)indexes->sources : NULL;
}

void live_indexes_add_skills(struct buf *out, const struct live_indexes *indexes,
                             const struct shelf *shelf)
{
    if (indexes)
        live_text_add_skills(out, indexes->skills.index, shelf);
}

void live_indexes_add_automations(struct buf *out, const struct live_indexes *indexes,
                                  const struct shelf *shelf)
{
    if (indexes)
        live_text_add_automations(out, indexes->automations.index, shelf);
}

bool live_indexes_names_automations(const struct live_indexes *indexes, struct span name)
{
    return indexes && span_is(name, LIVE_INDEX_AUTOMATIONS);
}

static bool add_body(struct buf *out, struct span file, struct error *error)
{
    struct frontmatter parsed;
    struct error cause; /* would quote the server outside the envelope */
    bool ok = frontmatter_parse(&parsed, file, &cause);
    if (ok)
        envelope_wrap(out, &(struct envelope){.agent = "catalog", .verified = "unknown"},
                      span_of(parsed.body));
    frontmatter_release(&parsed);
    return ok ||
           error_set(error, "the catalog's file is not a valid SKILL.md, at line %d", cause.line);
}

static bool add_loaded(struct buf *out, const struct live_load *load, const struct io_reply *reply,
                       struct error *error)
{
    if (reply->outcome != PLAN_CALL_COMPLETE)
        return error_set(error, "the catalog could not be read: %s", reply->error);
    if (!load->shelf)
        return add_body(out, reply->body, error);
    json_t *index = index_of(reply);
    live_text_add_automations(out, index, load->shelf);
    json_decref(index);
    return true;
}

static void on_loaded(void *arg, const struct io_reply *reply)
{
    const struct live_load *load = arg;
    struct buf text = {0};
    struct error error;
    if (add_loaded(&text, load, reply, &error))
        load->on_done(load->arg, buf_span(&text), NULL);
    else
        load->on_done(load->arg, (struct span){0}, error.message);
    buf_release(&text);
}

/* Takes `headers`. */
static struct live_load *load_start(struct live_load wanted, const char *uri, json_t *headers)
{
    struct live_load *load = mem_alloc(sizeof *load);
    *load = wanted;
    load->call = ask(load->io, uri, headers, (struct io_handler){.on_end = on_loaded, .arg = load});
    return load;
}

struct live_load *live_load_skill(const struct live_indexes *indexes, const struct source *skill,
                                  live_load_done *on_done, void *arg)
{
    json_t *connection =
        jsonx_format("%" PRId64, jsonx_integer(indexes->skills.index, "connection", 0));
    return load_start((struct live_load){.io = indexes->io, .on_done = on_done, .arg = arg},
                      skill->path, json_pack("{so}", LIVE_CACHE_CONNECTION, connection));
}

struct live_load *live_load_automations(const struct live_indexes *indexes,
                                        const struct shelf *shelf, live_load_done *on_done,
                                        void *arg)
{
    return load_start(
        (struct live_load){.io = indexes->io, .shelf = shelf, .on_done = on_done, .arg = arg},
        LIVE_INDEX_AUTOMATIONS, json_pack("{ss}", LIVE_CACHE_FRESH, "yes"));
}

void live_load_free(struct live_load *load)
{
    if (!load)
        return;
    io_cancel(load->io, load->call);
    free(load);
}
