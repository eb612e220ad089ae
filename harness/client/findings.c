#include "harness/client/findings.h"

static const struct level {
    const char *name, *words;
    enum result_status status;
} levels[] = {
    {"must", "a MUST", RESULT_FAILED},
    {"answer", "a lost or wrong answer", RESULT_FAILED},
    {"should", "a SHOULD", RESULT_WARNING},
    {"advice", "advice", RESULT_WARNING},
};

static const struct level *level_of(const struct scenario *a_case)
{
    const char *name = yamlx_text(yamlx_get(a_case->root, "client"), "level");
    const struct level *level = levels;
    while (strcmp(level->name, name) != 0)
        level++;
    return level;
}

enum result_status finding_status_of(const struct scenario *a_case, bool is_strict)
{
    return is_strict ? RESULT_FAILED : level_of(a_case)->status;
}

/* A skip hides a pass elsewhere: it says that the case could not be judged on a spoken interface.
 */
static int gravity(enum result_status status)
{
    static const int gravities[] = {[RESULT_PASSED] = 0,
                                    [RESULT_SKIPPED] = 1,
                                    [RESULT_WARNING] = 2,
                                    [RESULT_KNOWN_FAILURE] = 3,
                                    [RESULT_FAILED] = 3};
    return gravities[status];
}

bool finding_count(struct finding *finding, enum result_status status, size_t interface,
                   size_t rank)
{
    int excess = finding->worst ? gravity(status) - gravity(finding->worst->status) : 1;
    if (excess < 0)
        return false;
    finding->interfaces = (excess > 0 ? 0 : finding->interfaces) | UINT32_C(1) << interface;
    if (excess == 0 && rank >= finding->rank)
        return false;
    finding->rank = rank;
    return true;
}

void finding_keep(struct finding *finding, struct result *result)
{
    result_free(finding->worst);
    finding->worst = result;
}

static void explain(const struct finding *finding, const struct client_interface *interfaces,
                    struct failure *failure)
{
    struct buf title = {0};
    const struct dialect *named = NULL;
    for (size_t i = 0; i < CLIENT_MAX_INTERFACES; i++) {
        if (!(finding->interfaces >> i & 1))
            continue;
        if (interfaces[i].dialect == named)
            buf_add_text(&title, ", ");
        else
            buf_printf(&title, "%s%s ", named ? "; " : "", interfaces[i].dialect->title);
        buf_add_text(&title, interfaces[i].title);
        named = interfaces[i].dialect;
    }
    free(failure->title);
    failure->title = buf_take(&title);

    const struct level *level = level_of(finding->a_case);
    const struct yamlx *basis = yamlx_get(finding->a_case->root, "basis");
    bool is_milder = finding->worst->status == RESULT_WARNING && level->status == RESULT_FAILED;
    failure_note(failure, "%s: %s", is_milder ? "advice" : level->words,
                 basis->count ? basis->items[0]->text : basis->text);
}

struct result *finding_take(struct finding *finding, const struct client_interface *interfaces)
{
    struct result *result = finding->worst;
    if (!result)
        return NULL;
    if (result->failure)
        explain(finding, interfaces, result->failure);
    free(result->id);
    result->id = mem_strdup(finding->a_case->id);
    result->duration_ms = finding->duration_ms;
    finding->worst = NULL;
    return result;
}
