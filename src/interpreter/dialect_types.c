/* dialect_types.c - building, verifying and combining the types and attributes of dialects. */
#include "interpreter/dialect_types.h"
#include "base/limits.h"
#include "interpreter/attributes.h"
#include "interpreter/constraint.h"
#include "interpreter/execute.h"
#include "interpreter/interface.h"
#include "interpreter/relation.h"
#include "interpreter/writable.h"
#include "types/lattice.h"

static const char *definition_name(inf_rule *rule, const struct definition *definition)
{
    return rule_text(rule, "%c%s.%s", definition->subject == SUBJECT_TYPE ? '!' : '#',
                     definition->kind.dialect->text, definition->kind.mnemonic->text);
}

/* Copies the parameters, fills in defaults, and checks each against its constraint. */
static const inf_attr **checked_parameters(inf_rule *rule, const struct definition *definition,
                                           const inf_attr *const *given)
{
    const inf_attr **parameters = RULE_NEW(rule, const inf_attr *, definition->member_count);
    for (uint32_t i = 0; parameters && i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        bool is_optional = member->arity == ARITY_OPTIONAL;
        /* A default is not printed, so it has one stored form, written or not. */
        bool is_default = !given[i] || given[i] == member->fallback;
        parameters[i] = !is_default ? given[i] : is_optional ? NULL : member->fallback;
        if (!parameters[i] && !is_optional) {
            inf_rule_fail(rule, "needs its parameter '%s'", member->name->text);
            return NULL;
        }
        if (parameters[i] &&
            !constraint_state(rule, member->constraint,
                              term_of_attr(rule, parameters[i], member->constraint),
                              member->name->text))
            return NULL;
    }
    return parameters;
}

/* Moves the shape and element of a Shaped type to where every shaped type has them. */
static bool take_shape(inf_rule *rule, inf_type *type, const inf_attr **parameters)
{
    const struct type_definition *kind = type->definition;
    const inf_attr *shape = parameters[kind->shape_parameter],
                   *element = parameters[kind->element_parameter];
    type->interfaces |= TYPE_SHAPED;
    type->element = element->type;
    type->rank = shape->kind == ATTR_DENSE_ARRAY ? (int32_t)shape->integer : UNRANKED;
    inf_size *sizes = type->rank > 0 ? RULE_NEW(rule, inf_size, (size_t)type->rank) : NULL;
    for (int32_t i = 0; sizes && i < type->rank; i++)
        sizes[i] = dense_array_at(shape, (uint32_t)i);
    type->sizes = sizes;
    parameters[kind->shape_parameter] = parameters[kind->element_parameter] = NULL;
    return sizes || type->rank <= 0;
}

/* Asks a type's methods for what the lower layers read straight from its record. */
static bool take_numeric_fields(inf_rule *rule, inf_type *type)
{
    bool is_integer = definition_has_interface(type->definition, "IntegerLike");
    if (!is_integer && !definition_has_interface(type->definition, "FloatLike"))
        return true;
    const inf_term *self = inf_rule_type(rule, type_get(rule->context, type));
    if (!self)
        return false;
    if (!is_integer) {
        const inf_type *format = term_written_type(rule, call_getter(rule, self, "format"));
        if (!format || format->kind != TYPE_FLOAT)
            return inf_rule_fail(rule, "needs a builtin float type as its format");
        type->interfaces |= TYPE_FLOAT_LIKE;
        type->format = format->format;
        type->width = format->width;
        return true;
    }
    int64_t width;
    const inf_term *signedness = call_getter(rule, self, "signedness");
    if (!inf_term_integer(call_getter(rule, self, "width"), &width) || width < 0 ||
        width > LIMIT_INTEGER_WIDTH || !term_expect(rule, signedness, TERM_STRING))
        return inf_rule_fail(rule, "needs a width from 0 to %d, and a signedness",
                             LIMIT_INTEGER_WIDTH);
    struct span sign = name_span(signedness->name);
    type->interfaces |= TYPE_INTEGER_LIKE;
    type->width = (uint32_t)width;
    type->signedness = span_is(sign, "signed")     ? SIGNED
                       : span_is(sign, "unsigned") ? UNSIGNED
                                                   : SIGNLESS;
    return true;
}

static const inf_term *assemble_attr(inf_rule *rule, const struct definition *definition,
                                     const inf_attr **parameters)
{
    inf_attr attr = {.kind = ATTR_DIALECT,
                     .definition = &definition->kind,
                     .count = definition->member_count,
                     .items = parameters};
    const inf_term *self = inf_rule_attr(rule, attr_get(rule->context, &attr));
    if (!self || !definition->kind.typed)
        return self;
    const inf_term *type = call_getter(rule, self, "type");
    if (!type)
        return NULL;
    attr.type = term_written_type(rule, type);
    return inf_rule_attr(rule, attr_get(rule->context, &attr));
}

static const inf_term *assemble(inf_rule *rule, const struct definition *definition,
                                const inf_attr **parameters)
{
    inf_context *ctx = rule->context;
    if (definition->subject == SUBJECT_ATTRIBUTE)
        return assemble_attr(rule, definition, parameters);
    inf_type type = {.kind = TYPE_DIALECT, .definition = &definition->kind};
    if (definition->kind.shape_parameter != NO_PARAMETER && !take_shape(rule, &type, parameters))
        return NULL;
    type.parameters = attr_array(ctx, parameters, definition->member_count);
    if (!type.parameters || !take_numeric_fields(rule, &type))
        return NULL;
    return inf_rule_type(rule, type_get(ctx, &type));
}

static const inf_term *meaning_of(inf_rule *rule, const inf_term *synonym)
{
    const inf_term *meaning = call_getter(rule, synonym, "meaning");
    if (!meaning || meaning->attr)
        return meaning;
    return inf_rule_fail(rule, "needs an attribute as its meaning, not %s",
                         term_text(rule, meaning));
}

static const inf_term *build(inf_rule *rule, const struct definition *definition,
                             const inf_attr *const *given)
{
    if (!definition->is_complete)
        return inf_rule_fail(rule, "needs '%s', which is still being defined",
                             definition_name(rule, definition));
    if (!rule_descend(rule))
        return NULL;
    const inf_term **outer = rule->locals;
    const inf_term *self = NULL;
    if ((rule->locals = term_items(rule, (size_t)definition->local_count + 1))) {
        const inf_attr **parameters = checked_parameters(rule, definition, given);
        rule->locals[LOCAL_SELF] = self =
            parameters ? assemble(rule, definition, parameters) : NULL;
        if (self && !execute_statements(rule, definition->rule))
            self = NULL;
    }
    rule->locals = outer;
    rule->depth--;
    if (!check_measure(rule, self))
        return NULL;
    if (definition_has_interface(&definition->kind, "Synonym"))
        return meaning_of(rule, self);
    if (definition->dialect->is_bundled)
        return self;
    const inf_attr *built = self->attr ? self->attr : attr_type(rule->context, inf_term_type(self));
    return check_writable(rule, built) ? self : NULL;
}

static inf_size some_constant(void *user, inf_size size)
{
    (void)user;
    return size == INF_DYNAMIC ? size : 1;
}

/* Gives a type that has been built from written types those that have been found for them, where
 * its lattice says that this makes it finer. */
static bool graft_parameters(inf_rule *rule, const inf_term *built, const inf_term *const *given)
{
    inf_context *ctx = rule->context;
    const inf_type *written = inf_term_type(built);
    const struct type_definition *kind = written->definition;
    uint32_t count = written->parameters->count;
    if (!rule->dataflow || type_is_shaped(written) ||
        !(kind->refinable || kind->covariant || kind->is_union))
        return true;
    const inf_attr **items =
        arena_copy(rule->arena, written->parameters->items, count, sizeof *items);
    for (uint32_t i = 0; items && i < count; i++)
        if ((given[i]->kind == TERM_TYPE || given[i]->kind == TERM_VALUE) && items[i] &&
            !(items[i] = attr_type(ctx, partial_to_type(rule, given[i]->partial))))
            return false;
    inf_type description = *written;
    if (!items || !(description.parameters = attr_array(ctx, items, count)))
        return false;
    const inf_type *found = type_get(ctx, &description);
    const inf_type *sample = type_map_sizes(ctx, found, some_constant, NULL);
    if (sample && type_refines(ctx, sample, written))
        built->partial->base = found;
    return sample;
}

const inf_term *build_instance(inf_rule *rule, const struct definition *definition,
                               const inf_term *const *parameters)
{
    const inf_attr **attrs = RULE_NEW(rule, const inf_attr *, definition->member_count);
    for (uint32_t i = 0; attrs && i < definition->member_count; i++) {
        if (parameters[i]->kind == TERM_NONE && (int)i != definition->kind.shape_parameter)
            continue;
        if ((int)i == definition->kind.element_parameter && definition->kind.has_any_element &&
            term_is_unknown(parameters[i])) {
            rule->findings.waiting = true;
            continue;
        }
        if (!(attrs[i] = term_to_attr(rule, parameters[i], definition->members[i].constraint)))
            return rule->failure.occurred ? NULL : term_wait(rule);
    }
    const inf_term *built = attrs ? build(rule, definition, attrs) : NULL;
    if (built && definition->subject == SUBJECT_TYPE && !graft_parameters(rule, built, parameters))
        return NULL;
    int shape =
        definition->subject == SUBJECT_TYPE ? definition->kind.shape_parameter : NO_PARAMETER;
    if (!built || shape == NO_PARAMETER || parameters[shape]->kind != TERM_LIST)
        return built;

    /* An attribute cannot hold the solver's sizes, so they are put back afterwards. */
    struct partial_type *partial = partial_of(rule, built);
    return partial && rule_equate(rule, term_partial(rule, TERM_SHAPE, partial), parameters[shape])
               ? built
               : NULL;
}

static bool build_and_report(inf_context *ctx, const struct definition *definition,
                             const inf_attr *const *parameters, struct place place,
                             const inf_type **type, const inf_attr **attr)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return false;
    const inf_term *built = build(&rule, definition, parameters);
    *type = inf_term_type(built);
    *attr = inf_term_attr(built);
    if (!built) {
        rule.failure.code =
            definition->subject == SUBJECT_TYPE ? E_INVALID_TYPE : E_INVALID_ATTRIBUTE;
        rule_report(&rule, place, definition_name(&rule, definition));
    }
    rule_end(&rule);
    return built;
}

const inf_type *rule_build_type(inf_context *ctx, const struct definition *definition,
                                const inf_attr *const *parameters, struct place place)
{
    const inf_type *type;
    const inf_attr *attr;
    return build_and_report(ctx, definition, parameters, place, &type, &attr) ? type : NULL;
}

const inf_attr *rule_build_attr(inf_context *ctx, const struct definition *definition,
                                const inf_attr *const *parameters, struct place place)
{
    const inf_type *type;
    const inf_attr *attr;
    return build_and_report(ctx, definition, parameters, place, &type, &attr) ? attr : NULL;
}

bool rule_verify_encoding(inf_context *ctx, const inf_type *tensor, struct place place)
{
    const inf_attr *encoding = tensor->encoding;
    if (!encoding || encoding->kind != ATTR_DIALECT ||
        !definition_has_interface(encoding->definition, "Encoding"))
        return true;
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return false;
    const inf_term *arguments[] = {inf_rule_attr(&rule, encoding), inf_rule_type(&rule, tensor)};
    bool holds = rule_require(&rule, call_method(&rule, span_of("check"), arguments, 2));
    if (!holds) {
        rule.failure.code = E_INVALID_TYPE;
        if (!rule.failure.message && !rule.failure.clause.length)
            rule.failure.message = "does not fit the tensor that carries it";
        rule_report(&rule, place, definition_name(&rule, full_definition(encoding->definition)));
    }
    rule_end(&rule);
    return holds;
}

static const inf_term *combine(inf_rule *rule, bool meet, const inf_term *a, const inf_term *b)
{
    const inf_term *arguments[] = {a, b};
    return a && b ? call_method(rule, span_of(meet ? "meet" : "join"), arguments, 2) : NULL;
}

const inf_type *rule_combine_types(inf_context *ctx, bool meet, const inf_type *a,
                                   const inf_type *b)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return NULL;
    const inf_term *result = combine(&rule, meet, inf_rule_type(&rule, a), inf_rule_type(&rule, b));
    const inf_type *type =
        result && result->kind == TERM_TYPE ? term_written_type(&rule, result) : NULL;
    rule_end(&rule);
    return type && type->definition == a->definition ? type : NULL;
}

const inf_attr *rule_combine_attrs(inf_context *ctx, bool meet, const inf_attr *a,
                                   const inf_attr *b)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return NULL;
    const inf_term *result = combine(&rule, meet, term_of_attr(&rule, a ? a : b, NULL),
                                     term_of_attr(&rule, a ? b : NULL, NULL));
    bool is_plain = result && result->kind == TERM_SIZE && !result->attr && result->size == true;
    const inf_attr *attr = inf_term_attr(result);
    rule_end(&rule);
    if (is_plain)
        return attr_unit(ctx);
    return attr && attr->definition == (a ? a : b)->definition ? attr : NULL;
}

const inf_attr *rule_alternatives(inf_context *ctx, const inf_type *type)
{
    struct question question = {type->definition, type, NULL};
    const inf_attr *list = context_cached_answer(ctx, &question);
    inf_rule rule;
    if (list || !rule_begin(&rule, ctx, NULL))
        return list;
    const inf_term *term = call_getter(&rule, inf_rule_type(&rule, type), "alternatives");
    list = term && term->kind == TERM_LIST ? term_to_attr(&rule, term, NULL) : NULL;
    for (uint32_t i = 0; list && i < list->count; i++)
        list = list->items[i]->kind == ATTR_TYPE ? list : NULL;
    rule_end(&rule);
    return context_cache_answer(ctx, &question, list ? list : attr_unit(ctx));
}

bool rule_read_bounds(inf_context *ctx, const inf_attr *encoding, int64_t *bounds, size_t count)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return false;
    const inf_term *list = call_getter(&rule, inf_rule_attr(&rule, encoding), "bounds");
    for (size_t i = 0; i < count; i++)
        if (!inf_term_integer(inf_term_item(list, i), &bounds[i]) || bounds[i] < 0)
            bounds[i] = INF_DYNAMIC;
    rule_end(&rule);
    return !ctx->heap.exhausted;
}

const inf_attr *rule_with_bounds(inf_context *ctx, const inf_attr *encoding, const int64_t *bounds,
                                 size_t count)
{
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return NULL;
    const inf_term **items = term_items(&rule, count);
    for (size_t i = 0; items && i < count; i++)
        items[i] = term_size(&rule, bounds[i], 0);
    const inf_term *arguments[] = {inf_rule_attr(&rule, encoding), term_list(&rule, items, count)};
    const inf_attr *attr =
        arguments[0] && arguments[1]
            ? inf_term_attr(call_method(&rule, span_of("with_bounds"), arguments, 2))
            : NULL;
    rule_end(&rule);
    return attr;
}

const struct name *rule_cast_op(inf_context *ctx, const inf_type *type)
{
    const inf_attr *encoding = type->encoding;
    bool by_type = type->kind == TYPE_DIALECT && type->definition->refinable;
    bool by_encoding =
        encoding && encoding->kind == ATTR_DIALECT && encoding->definition->refinable;
    if (!by_type && !by_encoding)
        return type_is_shaped(type) ? rule_cast_op(ctx, type->element) : NULL;
    inf_rule rule;
    if (!rule_begin(&rule, ctx, NULL))
        return NULL;
    const inf_term *self = by_type ? inf_rule_type(&rule, type) : inf_rule_attr(&rule, encoding);
    const inf_term *cast = call_getter(&rule, self, "cast");
    const struct name *name = cast && cast->kind == TERM_STRING ? cast->name : NULL;
    rule_end(&rule);
    return name;
}
