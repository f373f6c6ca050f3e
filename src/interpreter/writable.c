/* writable.c - keeping rules from making types and attributes that no text could have.
 *
 * A user's rule can put a tensor in a tensor, and a user's format can be ambiguous. Only the parser
 * knows all that it accepts, so a new type or attribute is printed and read back, once.
 */
#include "interpreter/writable.h"
#include "base/limits.h"
#include "type_syntax/parser.h"
#include "type_syntax/printer.h"

/* Reading back takes time in proportion to the weight, at every level of a nested type. */
enum { HEAVIEST_READ_BACK = 1024 };

bool check_measure(inf_rule *rule, const inf_term *term)
{
    if (!term)
        return false;
    const inf_type *type = NULL;
    if (term->kind == TERM_TYPE)
        type = term->partial->written ? term->partial->written : term->partial->base;
    if (!type && !term->attr)
        return true;
    uint32_t depth = type ? type->depth : term->attr->depth;
    uint32_t weight = type ? type->weight : term->attr->weight;
    const struct source *source = rule->module ? rule->module->source : NULL;
    bool is_light = weight <= (type && source ? type_weight_limit(type) : LIMIT_EXPANSION) ||
                    (source && weight <= source->length);
    return (depth <= LIMIT_NESTING && is_light) ||
           rule_fail(rule, E_LIMIT, "its rule builds too %s a type or attribute",
                     depth > LIMIT_NESTING ? "deep" : "large");
}

static bool may_quote_alias(struct span text)
{
    return text.length &&
           (memchr(text.start, '#', text.length) || memchr(text.start, '!', text.length));
}

/* Whether every part of it means the same outside the file that it came from. */
static bool stands_alone(void *user, const inf_type *type, const inf_attr *attr)
{
    bool needs_its_file = type ? type->kind == TYPE_OPAQUE && may_quote_alias(name_span(type->body))
                               : attr->kind == ATTR_DISTINCT || attr->kind == ATTR_RESOURCE ||
                                     (attr->kind == ATTR_OPAQUE && may_quote_alias(attr->data));
    return !needs_its_file && visit_parts(type, attr, stands_alone, user);
}

static bool reads_back(inf_context *ctx, const inf_attr *attr)
{
    struct writer text = {.heap = &ctx->heap};
    struct printer printer = {.context = ctx, .out = &text};
    print_attribute(&printer, attr);
    printer_release(&printer);
    ctx->engine->is_reading_back = true;
    bool is_same =
        !text.failed && attribute_spelt(ctx, (struct span){text.bytes, text.length}) == attr;
    ctx->engine->is_reading_back = false;
    writer_release(&text);
    return is_same;
}

bool check_writable(inf_rule *rule, const inf_attr *attr)
{
    inf_context *ctx = rule->context;
    struct engine *engine = ctx->engine;
    if (!attr || engine->is_reading_back || attr->weight > HEAVIEST_READ_BACK)
        return attr;
    uint64_t word = pointer_key(attr);
    struct cache_key key = {&word, 1, hash_word(0, word)};
    if (cache_find(&engine->verdicts, &key))
        return true;
    if (!stands_alone(NULL, NULL, attr) || reads_back(ctx, attr))
        return cache_add(&engine->arena, &engine->verdicts, &key);
    return rule_fail(rule, attr->kind == ATTR_TYPE ? E_INVALID_TYPE : E_INVALID_ATTRIBUTE,
                     "it comes to %s, which does not read back as itself", attr_text(ctx, attr));
}

/* A written type is valid, and stays so with more sizes known unless its dialect has a say. */
static bool may_have_gone_wrong(const inf_rule *rule, const struct partial_type *partial)
{
    const inf_type *written = value_type(rule->module, partial->value);
    return !written || written->contents & CONTAINS_UNKNOWN ||
           (rule->dataflow && written->kind == TYPE_DIALECT && type_is_shaped(written));
}

bool check_found_types(inf_rule *rule)
{
    inf_context *ctx = rule->context;
    for (uint32_t i = 0; i < rule->op->operand_count + rule->op->result_count; i++) {
        struct partial_type *partial = rule->partials[i];
        if (!partial || !partial->is_open || !may_have_gone_wrong(rule, partial))
            continue;
        const inf_type *type = partial_found_type(rule, partial);
        if (!check_measure(rule, inf_rule_type(rule, type)) ||
            !check_writable(rule, attr_type(ctx, type)))
            return false;
    }
    return true;
}
