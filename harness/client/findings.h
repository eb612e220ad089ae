/*
 * One verdict for each case, however many interfaces it ran on and however many cases met its rule.
 * The worst result stands, and of equal ones the first in the order of interfaces and cases, so a
 * run's findings do not depend on its timing.
 */
#ifndef CLIENT_FINDINGS_H
#define CLIENT_FINDINGS_H

#include "harness/client/interface.h"
#include "harness/report/result.h"

/* All but `a_case` starts as zero. */
struct finding {
    const struct scenario *a_case;
    bool is_selected;
    struct result *worst;
    size_t rank;         /* of `worst`; lower comes first */
    uint32_t interfaces; /* the set of those on which it is as bad as that */
    uint64_t duration_ms;
};

/* RESULT_FAILED or RESULT_WARNING: what a case's level makes of its failure. */
enum result_status finding_status_of(const struct scenario *a_case, bool is_strict);

/*
 * Counts a result of this status on the interface of that index. Returns true if it is to stand,
 * and the caller then gives it to finding_keep, which takes it.
 */
bool finding_count(struct finding *finding, enum result_status status, size_t interface,
                   size_t rank);
void finding_keep(struct finding *finding, struct result *result);

/* The verdict under the case's own id, with its interfaces and basis; NULL if nothing was counted.
 */
struct result *finding_take(struct finding *finding, const struct client_interface *interfaces);

#endif
