/* symbols.c - finding an op by its symbol. One hash table serves all of a module's symbol tables.
 */
#include "ir/symbols.h"

#include "ir/verbatim.h"

const struct name *symbol_name(const inf_op *op)
{
    const inf_attr *name = op_attribute(op, "sym_name");
    return name && name->kind == ATTR_STRING ? name->name : NULL;
}

bool symbol_is_public(const inf_op *op)
{
    const inf_attr *visibility = op_attribute(op, "sym_visibility");
    return !visibility || visibility->kind != ATTR_STRING ||
           span_is(name_span(visibility->name), "public");
}

struct symbol_key {
    const inf_op *table;
    const struct name *name;
};

static uint64_t hash_symbol(struct symbol_key key)
{
    return hash_pointer(hash_pointer(0, key.table), key.name);
}

static const struct name *indexed_name(const inf_op *op)
{
    return op_is_verbatim(op) ? verbatim_symbol(op) : symbol_name(op);
}

static bool is_symbol(const void *op, const void *wanted)
{
    const struct symbol_key *key = wanted;
    return op_parent(op) == key->table && indexed_name(op) == key->name;
}

static inf_op *find_indexed(const inf_module *module, struct symbol_key key)
{
    return table_find(&module->symbols, hash_symbol(key), is_symbol, &key);
}

/* How surely an op defines its name. Of several, the surest is found. */
enum claim { CLAIM_DEFINES, CLAIM_WITH_REGIONS, CLAIM_MENTIONS };

static enum claim claim_of(const inf_op *op)
{
    if (!op_is_verbatim(op))
        return CLAIM_DEFINES;
    return op->region_count ? CLAIM_WITH_REGIONS : CLAIM_MENTIONS;
}

static bool index_claims(inf_module *module, const inf_op *table, enum claim claim)
{
    for (uint32_t i = 0; i < table->region_count; i++)
        FOR_EACH_BLOCK (block, &op_regions(table)[i])
            FOR_EACH_OP (op, block) {
                struct symbol_key key = {table, claim_of(op) == claim ? indexed_name(op) : NULL};
                if (key.name && !find_indexed(module, key) &&
                    !table_insert(&module->context->heap, &module->symbols, hash_symbol(key), op))
                    return false;
            }
    return true;
}

static bool index_symbols(inf_module *module, const inf_op *table)
{
    return index_claims(module, table, CLAIM_DEFINES) &&
           (!module->has_verbatim_ops || (index_claims(module, table, CLAIM_WITH_REGIONS) &&
                                          index_claims(module, table, CLAIM_MENTIONS))) &&
           map_put(&module->context->heap, &module->symbol_tables, pointer_key(table), table);
}

inf_op *symbol_find(inf_module *module, const inf_op *table, const struct name *name)
{
    if (!map_get(&module->symbol_tables, pointer_key(table)).constant &&
        !index_symbols(module, table))
        return NULL;
    return find_indexed(module, (struct symbol_key){table, name});
}

static const inf_op *innermost_scope(const inf_op *user)
{
    return op_has(user, OP_SYMBOL_TABLE) ? user : op_parent(user);
}

/* Searches from `table` outward. Sets `doubtful` if it looks into an op that has no definition. */
static inf_op *resolve(inf_module *module, const inf_op *table, const inf_attr *reference,
                       bool *doubtful)
{
    inf_op *found = NULL;
    for (; table && !found; table = op_parent(table)) {
        if (op_has(table, OP_SYMBOL_TABLE)) {
            found = symbol_find(module, table, reference->name);
            *doubtful |= table == module->root && module_is_excerpt(module);
            break;
        }
        if (!op_has(table, OP_REGISTERED)) {
            *doubtful = true;
            found = symbol_find(module, table, reference->name);
            found = found && op_is_verbatim(found) ? NULL : found; /* it may well be a user */
        }
    }
    for (uint32_t i = 0; found && i < reference->count; i++) {
        if (!op_has(found, OP_REGISTERED))
            *doubtful = true;
        else if (!op_has(found, OP_SYMBOL_TABLE))
            return NULL;
        found = symbol_find(module, found, reference->items[i]->name);
    }
    return found;
}

inf_op *symbol_resolve(inf_module *module, const inf_op *user, const inf_attr *reference)
{
    bool doubtful = false;
    return resolve(module, innermost_scope(user), reference, &doubtful);
}

inf_op *symbol_resolve_outside(inf_module *module, const inf_op *table, const inf_attr *reference)
{
    bool doubtful = false;
    return resolve(module, op_parent(table), reference, &doubtful);
}

bool symbol_may_exist(inf_module *module, const inf_op *user, const inf_attr *reference)
{
    bool doubtful = false;
    resolve(module, innermost_scope(user), reference, &doubtful);
    return doubtful;
}

void symbols_forget(inf_module *module)
{
    table_release(&module->context->heap, &module->symbols);
    map_release(&module->context->heap, &module->symbol_tables);
}
