/* Mistakes in the data that show only once the device has run, told in terms of the files. */
#ifndef TOOL_FAULTS_H
#define TOOL_FAULTS_H

#include "engine/plan.h"

/* Improves on the library's pending message. fault.member counts from the first line. */
void faults_explain(struct plan *plan, vkp_fault fault);

/* Rewords the pending message about one of plan->checks, which the user never asked for. */
void faults_explain_check(void);

/* Fails if step->filled is known to be empty. */
bool faults_check_step_filled(const struct step *step);
/* The same for every step, after a run. */
bool faults_check_filled(struct plan *plan);

/* Puts label, which may be null, before the pending message, unless the library already has. */
void faults_label(const char *label);

#endif
