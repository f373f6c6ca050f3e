/* build_fixture.h - a module with one function, whose arguments are the operands of a draft. */
#ifndef TESTS_BUILD_FIXTURE_H
#define TESTS_BUILD_FIXTURE_H

#include "unit.h"

#include <infimum/infimum.h>

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

struct site {
    inf_module *module;
    inf_block *body;
};

/* `body` is NULL after a failure. */
static inline struct site site_create(inf_context *ctx, const inf_type *const *inputs, size_t count)
{
    inf_module *module = inf_module_create(ctx);
    if (!module)
        return (struct site){0};
    inf_block *top = inf_region_first_block(inf_op_region(inf_module_root(module), 0));
    inf_draft *draft = inf_draft_create(module, top, "func.func");
    inf_draft_set_attribute(draft, "sym_name", inf_attr_string(ctx, "main", 4));
    inf_draft_set_attribute(draft, "function_type",
                            inf_attr_type(ctx, inf_type_function(ctx, inputs, count, NULL, 0)));
    inf_block *body = inf_region_add_block(module, inf_draft_add_region(draft), inputs, count);
    return (struct site){module, inf_draft_finish(draft, NULL, 0) ? body : NULL};
}

/* `attribute` may be NULL. */
static inline inf_draft *site_draft(struct site site, const char *op, const char *attribute,
                                    const char *value)
{
    inf_draft *draft = site.body ? inf_draft_create(site.module, site.body, op) : NULL;
    for (size_t i = 0; draft && i < inf_block_argument_count(site.body); i++)
        inf_draft_add_operand(draft, inf_block_argument(site.body, i));
    if (draft && attribute)
        inf_draft_set_attribute(draft, attribute,
                                inf_attr_parse(inf_module_context(site.module), value));
    return draft;
}

/* Ends the function, and verifies the module. */
static inline bool site_verify(struct site site)
{
    return inf_draft_finish(inf_draft_create(site.module, site.body, "func.return"), NULL, 0) &&
           inf_module_verify(site.module);
}

#endif
