/* interface.c - finding and calling the methods of types and attributes. */
#include "interpreter/interface.h"
#include "interpreter/attributes.h"
#include "interpreter/constraint.h"
#include "interpreter/execute.h"
#include "interpreter/members.h"

/* What is looked for: an interface, or else any interface that has a method. */
struct query {
    const struct interface *interface;
    struct span method;
};

static const struct rule_function *method_named(const struct implementation *implementation,
                                                struct span name)
{
    const struct interface *interface = implementation->interface;
    for (uint32_t i = 0; i < interface->method_count; i++)
        if (span_equals(name_span(interface->methods[i]->name), name))
            return implementation->methods[i];
    return NULL;
}

static const struct implementation *first_match(inf_rule *rule, const struct implementation *list,
                                                const inf_term *subject, struct query query)
{
    for (const struct implementation *candidate = list; candidate; candidate = candidate->next) {
        bool offers = query.interface ? candidate->interface == query.interface
                                      : method_named(candidate, query.method) != NULL;
        if (offers && (!candidate->subject ||
                       constraint_test(rule, candidate->subject, subject) == VERDICT_YES))
            return candidate;
    }
    return NULL;
}

static const struct implementation *search(inf_rule *rule, const inf_term *subject,
                                           struct query query)
{
    const struct definition *definition = term_definition(rule, subject);
    const struct implementation *own =
        definition ? first_match(rule, definition->implementations, subject, query) : NULL;
    return own ? own : first_match(rule, registry_implementations(rule->context), subject, query);
}

const struct implementation *implementation_of(inf_rule *rule, const inf_term *subject,
                                               const struct interface *interface)
{
    return search(rule, subject, (struct query){.interface = interface});
}

bool definition_has_interface(const struct type_definition *kind, const char *interface)
{
    for (const struct implementation *candidate = full_definition(kind)->implementations; candidate;
         candidate = candidate->next)
        if (candidate->interface->is_extern &&
            span_is(name_span(candidate->interface->name), interface))
            return true;
    return false;
}

/* Whether nobody can say what methods the type or attribute has. */
static bool is_inscrutable(inf_rule *rule, const inf_term *receiver)
{
    if (receiver->kind != TERM_TYPE)
        return term_is_unknown(receiver) || (receiver->attr && receiver->attr->kind == ATTR_OPAQUE);
    const inf_type *type = term_written_outline(rule, receiver);
    return type && (type->kind == TYPE_UNKNOWN || type->kind == TYPE_OPAQUE);
}

const inf_term *call_method(inf_rule *rule, struct span name, const inf_term *const *arguments,
                            uint32_t count)
{
    const inf_term **passed = term_items(rule, count);
    const inf_term *receiver = term_as_type(rule, arguments[0]);
    if (!passed || !receiver)
        return NULL;
    const struct implementation *found = search(rule, receiver, (struct query){.method = name});
    if (!found && is_inscrutable(rule, receiver))
        return term_wait(rule);
    const struct rule_function *method = found ? method_named(found, name) : NULL;
    if (!method || method->parameter_count != count) {
        rule_fail(rule, E_CONSTRAINT, "%s has no method '%.*s' with %u parameters",
                  term_text(rule, receiver), SPAN_ARGUMENTS(name), count - 1);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        passed[i] = i ? arguments[i] : receiver;
    return call_function(rule, method, passed, false);
}

const inf_term *call_getter(inf_rule *rule, const inf_term *subject, const char *method)
{
    return call_method(rule, span_of(method), &subject, 1);
}

bool rule_implements(inf_context *ctx, const inf_attr *subject, const struct interface *interface)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return false;
    const inf_term *term = inf_rule_attr(&rule, subject);
    bool implements = term && implementation_of(&rule, term, interface);
    rule_end(&rule);
    return implements;
}

static const inf_attr *export_term(inf_rule *rule, const inf_term *term)
{
    inf_context *ctx = rule->context;
    term = term_settle(rule, term);
    if (!term || term->attr)
        return inf_term_attr(term);
    if (term->kind == TERM_SIZE) {
        const inf_type *type = type_integer(ctx, 64, SIGNLESS);
        return type ? attr_integer(ctx, type, size_of_integer(term->size)) : NULL;
    }
    if (term->kind == TERM_STRING || term->kind == TERM_TYPE)
        return term_to_attr(rule, term, NULL);
    if (term->kind != TERM_LIST)
        return attr_unit(ctx);
    const inf_attr **items = RULE_NEW(rule, const inf_attr *, term->count);
    for (uint32_t i = 0; items && i < term->count; i++)
        if (!(items[i] = export_term(rule, term->items[i])))
            return NULL;
    return items ? attr_array(ctx, items, term->count) : NULL;
}

static const inf_term *import_attr(inf_rule *rule, const inf_attr *attr)
{
    return attr && attr->kind == ATTR_UNIT ? &none_term : inf_rule_attr(rule, attr);
}

const inf_attr *rule_call_method(inf_context *ctx, const inf_attr *subject, const char *method,
                                 const inf_attr *const *arguments, size_t count)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return NULL;
    const inf_term **terms = term_items(&rule, count + 1);
    for (size_t i = 0; terms && i <= count; i++)
        terms[i] = i ? import_attr(&rule, arguments[i - 1]) : inf_rule_attr(&rule, subject);
    const inf_term *returned = term_list(&rule, terms, count + 1)
                                   ? call_method(&rule, span_of(method), terms, (uint32_t)count + 1)
                                   : NULL;
    const inf_attr *result = export_term(&rule, returned);
    if (!result)
        rule_report(&rule, (struct place){0}, method);
    rule_end(&rule);
    return result;
}
