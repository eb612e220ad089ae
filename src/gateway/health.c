#include "src/gateway/health.h"

#include <ctype.h>
#include <string.h>
#include <sys/utsname.h>

#include "src/base/version.h"
#include "src/gateway/enrol.h"
#include "src/sources/library.h"

static json_t *describe_planner(const struct planner_settings *planner)
{
    struct span model = span_of(planner->model);
    size_t slash = span_find(model, span_of("/"));
    bool split = slash != SPAN_NOT_FOUND;
    json_t *provider = split ? jsonx_string(span_slice(model, 0, slash)) : NULL;
    json_t *id = model.size ? jsonx_string(span_from(model, split ? slash + 1 : 0)) : NULL;
    json_t *max_steps = planner->max_steps ? json_integer(planner->max_steps) : NULL;
    return json_pack("{ss? so? so? sO? sO? so?}", "model", planner->model, "provider", provider,
                     "model_id", id, "temperature", planner->temperature, "top_p", planner->top_p,
                     "max_steps", max_steps);
}

static json_t *describe_runtime(const struct planner_settings *planner)
{
    json_int_t recipes = (json_int_t)library_count(planner->library, SOURCE_PLAYBOOK);
    return json_pack("{ss ss so sI}", "storage_backend", "stateless", "bus_backend", "in-process",
                     "planner", describe_planner(planner), "recipe_count", recipes);
}

/* Bindu's gateway reports Node's names, and dashboards made for it expect those. */
static const char *architecture_name(const char *machine)
{
    static const struct {
        const char *machine, *name;
    } names[] = {{"x86_64", "x64"}, {"aarch64", "arm64"}, {"i686", "ia32"}, {"armv7l", "arm"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!strcmp(machine, names[i].machine))
            return names[i].name;
    }
    return machine;
}

static json_t *describe_system(const struct config *config)
{
    struct utsname system = {0};
    uname(&system);
    system.sysname[0] = (char)tolower((unsigned char)system.sysname[0]);
    return json_pack("{sn ss ss so}", "node_version", "platform", system.sysname, "architecture",
                     architecture_name(system.machine), "environment",
                     jsonx_string(span_of(config->environment)));
}

json_t *health_report(const struct config *config, const struct library *library,
                      uint64_t uptime_ms, bool stopping)
{
    struct planner_settings planner = config_planner_settings(config, library);
    json_t *runtime = describe_runtime(&planner);
    json_t *application =
        json_pack("{ss ss}", "name", "assay-gateway", "session_mode", "stateless");
    enrol_describe(planner.identity, runtime, application);
    bool healthy = planner.model != NULL;
    uint64_t uptime_hundredths = uptime_ms / 10;
    return json_pack("{ss ss so so so ss sb sf}", "version", ASSAY_VERSION, "health",
                     healthy ? "healthy" : "unhealthy", "runtime", runtime, "application",
                     application, "system", describe_system(config), "status",
                     healthy ? "ok" : "error", "ready", healthy && !stopping, "uptime_seconds",
                     (double)uptime_hundredths / 100);
}
