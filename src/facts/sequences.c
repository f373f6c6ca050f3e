/* sequences.c - the item that several have in common. */
#include "facts/sequences.h"

#include "types/lattice.h"

bool widen_item(struct facts *facts, const struct fact **common, const struct fact *const *items,
                uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const inf_type *type = items[i]->type;
        if (*common == items[i])
            continue;
        if (*common && !(type = type_join(facts->context, (*common)->type, type)))
            return false;
        if (!(*common = fact_get(facts, &(struct fact){.type = type})))
            return false;
    }
    return true;
}

const struct fact *sequence_fact(struct facts *facts, const inf_type *type, const struct fact *item,
                                 inf_size length)
{
    struct holding holding = {HOLDS_SEQUENCE, 1, &item, .length = length};
    return fact_get(facts, &(struct fact){.type = type, .holding = holding});
}
