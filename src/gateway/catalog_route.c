#include "src/gateway/catalog_route.h"

#include <assert.h>
#include <string.h>

#include "src/gateway/live.h"
#include "src/plan/live/text.h"
#include "src/proto/live_index.h"

static const struct route {
    const char *path;
    const char *uri;
    json_t *(*permit)(const json_t *index, const struct shelf *shelf);
    const char *nothing; /* the fields when there is no index */
} routes[] = {
    {"/catalogs/skills", LIVE_INDEX_SKILLS, live_text_permit_skills,
     "{\"omitted\":0,\"skills\":[]}"},
    {"/catalogs/automations", LIVE_INDEX_AUTOMATIONS, live_text_permit_automations,
     "{\"fetchedAt\":null,\"total\":0,\"omitted\":0,\"automations\":[]}"},
};

/* Lives until its read ends, which every read does. */
struct visit {
    const struct route *route;
    struct library *library;
    struct http_exchange *exchange;
};

static const struct route *route_of(const struct http_request *request)
{
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (!strcmp(request->method, "GET") && !strcmp(request->path, routes[i].path))
            return &routes[i];
    }
    return NULL;
}

bool catalog_route_matches(const struct http_request *request)
{
    return route_of(request) != NULL;
}

static void respond(void *arg, struct span text, const char *error)
{
    struct visit *visit = arg;
    struct error ignored;
    json_t *index = jsonx_parse(error ? span_of(visit->route->nothing) : text, &ignored);
    json_t *body = json_pack("{sb sn ss*}", "available", !error, "connection", "error", error);
    struct shelf shelf;
    shelf_init(&shelf, visit->library, NULL, 0);
    json_object_update_new(body, visit->route->permit(index, &shelf));
    shelf_release(&shelf);
    http_respond_json(visit->exchange, 200, body);
    json_decref(body);
    json_decref(index);
    library_unref(visit->library);
    free(visit);
}

void catalog_route_serve(const struct site *site, struct http_exchange *exchange,
                         const struct http_request *request)
{
    struct visit *visit = mem_alloc(sizeof *visit);
    *visit = (struct visit){route_of(request), library_ref(site->library), exchange};
    assert(visit->route);
    live_read(driver_live(site->driver),
              &(struct plan_call){.peer = PLAN_PEER_CATALOG, .url = visit->route->uri}, respond,
              visit);
}
