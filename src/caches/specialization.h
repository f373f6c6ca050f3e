/* specialization.h - running a rule as straight-line code over sizes.
 *
 * Ops have one *outline* if they differ in nothing but their sizes and the integers that their
 * operands hold. The first run for an outline is recorded (interpreter/recorder.h), and later ops
 * execute just its instructions. Where a guard comes out otherwise, the rule is interpreted and
 * recorded once more, so the specializations of an outline form a tree. Only a run that succeeds is
 * kept, which leaves every message to the interpreter.
 */
#ifndef CACHES_SPECIALIZATION_H
#define CACHES_SPECIALIZATION_H

#include "interpreter/run.h"

/* The part of an op's definition that is to be run. */
struct rule_part {
    bool (*run)(inf_rule *rule, const void *user);
    const void *user;
    uint64_t purpose; /* tells it from the definition's other parts; zero for the whole rule */
    const inf_block *entry; /* whose arguments it may narrow, or NULL */
};

/* As `part->run`, for a run that has just begun and has its mode. After a success it is ready for
 * rule_conclude, and has nothing else to go on from. */
bool run_specialized(inf_rule *rule, const struct rule_part *part);

#endif
