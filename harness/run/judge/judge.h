/* Judges a step by its keys. Each check that returns false has failed the trial. */
#ifndef RUN_JUDGE_JUDGE_H
#define RUN_JUDGE_JUDGE_H

#include "harness/run/step.h"

/* All that is settled once the reply has ended, or the client has left. */
bool judge_reply(struct step *step);

/* Whether there is nothing left to wait for. This one never fails the trial. */
bool judge_all_has_come(struct step *step);

/* The rest: what the mocks saw, the log, and last the transcript, which may be written. */
bool judge_aftermath(struct step *step);

/* For a step that has ended: whether what the mocks got still fits its counts. */
bool judge_counts(struct step *step);

/* Fail the trial: the reply broke a rule; or `awaited` did not come in time. */
void judge_fail_stream(struct step *step, const char *reason);
void judge_fail_timeout(struct step *step, const char *awaited);

#endif
