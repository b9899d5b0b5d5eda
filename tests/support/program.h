/* Checks a list of members on test arrays against the reference. Not thread-safe. */
#ifndef SUPPORT_PROGRAM_H
#define SUPPORT_PROGRAM_H

#include "support/arrays.h"
#include "support/harness.h"
#include "support/member.h"

void program_add(member m);

/* Runs the members added so far, first merged on dirty scratch and then one by one. Both times all
 * arrays and the faults must equal the reference's. Empties the list, keeps the arrays with their
 * results, and describes the merger. */
vkp_merger_info program_check(void);

/* The same without the second run, which compiles each kind of member once more. */
vkp_merger_info program_check_merged(void);

/* Describes the members added so far as a merger that runs them separately. */
vkp_merger_info program_separate_info(void);

/* program_add and program_check. */
vkp_merger_info check(member m);

/* Runs the member alone for a result that the reference cannot predict, and downloads that. */
void run_and_download(member m, vkp_view result);

/* Gives the merger garbage, within guard bands, as its scratch. Download the returned view before
 * arrays_verify. */
vkp_view use_dirty_scratch(vkp_merger *merger);

/* Runs the merger, which must report the expected fault or none. */
void assert_runs_with_fault(vkp_merger *merger, vkp_fault expected);

/* The member is refused, alone and by a merger, with this code and words in the message. */
#define assert_refused(m, code, words) assert_refused_at(m, code, words, __FILE__, __LINE__)
void assert_refused_at(member m, vkp_result code, const char *words, const char *file, int line);

/* The member's GLSL is refused, with these words in the message. */
#define assert_does_not_compile(m, words)                                                          \
    assert_error(member_run(test_context(), m), VKP_ERROR_COMPILE, words)

/* Runs a merger that holds these members on the arrays, and compares with the reference. */
void check_merger(vkp_merger *merger, const member *list, size_t count);

void refill(vkp_merger *merger, const member *list, size_t count);

/* A test_merger that holds these members. */
vkp_merger *merger_of(const member *list, size_t count);

vkp_merger_info merger_info(vkp_merger *merger);

/* Drops the list and all arrays. */
void program_release(void);

#endif
