/* constraint.c - testing constraints on types and attributes, and making them hold. */
#include "interpreter/constraint.h"
#include "base/limits.h"
#include "interpreter/attributes.h"
#include "interpreter/dialect_types.h"
#include "interpreter/evaluate.h"
#include "interpreter/execute.h"
#include "interpreter/interface.h"
#include "interpreter/members.h"
#include "interpreter/recorder.h"
#include "interpreter/relation.h"
#include "type_syntax/printer.h"
#include "types/lattice.h"

static enum verdict verdict_of(bool holds)
{
    return holds ? VERDICT_YES : VERDICT_NO;
}

static enum verdict weaker(enum verdict a, enum verdict b)
{
    return a < b ? a : b;
}

static const inf_term *element_of(inf_rule *rule, const inf_term *subject)
{
    const inf_type *type =
        subject->kind == TERM_ELEMENT ? NULL : term_written_outline(rule, subject);
    if (type && type->kind == TYPE_COMPLEX)
        return inf_rule_type(rule, type->element);
    if (type && !(type->contents & CONTAINS_UNKNOWN) && !type_element_or_self(type)->is_any)
        return inf_rule_type(rule, type_element_or_self(type));
    return term_settle(rule, term_partial(rule, TERM_ELEMENT, partial_of(rule, subject)));
}

static enum verdict test_call(inf_rule *rule, const struct constraint *constraint,
                              const inf_term *subject)
{
    const struct rule_function *function = constraint->function;
    if (constraint->uses_names && !rule->locals)
        return VERDICT_MAYBE;
    const inf_term **arguments = term_items(rule, (size_t)constraint->count + 1);
    if (!arguments)
        return VERDICT_NO;
    arguments[0] = subject;
    for (uint32_t i = 0; i < constraint->count; i++)
        arguments[i + 1] = evaluate_expression(rule, constraint->arguments[i]);
    const inf_term *result = call_function(rule, function, arguments, false);
    if (!result)
        rule_forgive(rule);
    inf_size truth = result ? rule_truth(rule, result) : false;
    return size_is_constant(truth) ? verdict_of(truth) : VERDICT_MAYBE;
}

static bool is_container(const struct constraint *pattern, const inf_type *type)
{
    return type->kind == pattern->container &&
           (type->kind != TYPE_DIALECT || type->definition == &pattern->definition->kind);
}

/* What a pattern has for one dimension of a shape of that rank; NULL for any size. */
static const struct expression *pattern_size(const struct constraint *pattern, int32_t rank,
                                             int32_t dimension)
{
    int32_t batch = (int32_t)pattern->batch - 1, shifted = dimension - (rank - pattern->rank);
    if (batch < 0 || dimension < batch)
        return pattern->arguments[dimension];
    return shifted > batch ? pattern->arguments[shifted] : NULL;
}

static enum verdict test_shape(const struct constraint *pattern, const inf_type *type)
{
    if (pattern->rank == UNRANKED)
        return VERDICT_YES;
    if (type->rank == UNRANKED)
        return VERDICT_MAYBE;
    if (pattern->batch ? type->rank < pattern->rank - 1 : type->rank != pattern->rank)
        return VERDICT_NO;
    enum verdict verdict = VERDICT_YES;
    for (int32_t i = 0; i < type->rank; i++) {
        const struct expression *size = pattern_size(pattern, type->rank, i);
        if (size && size->kind == EXPRESSION_INTEGER && size->integer != type->sizes[i])
            verdict =
                weaker(verdict, size_is_constant(type->sizes[i]) ? VERDICT_NO : VERDICT_MAYBE);
    }
    return verdict;
}

static enum verdict test_pattern(inf_rule *rule, const struct constraint *pattern,
                                 const inf_term *subject, const inf_type *type)
{
    if (!is_container(pattern, type))
        return VERDICT_NO;
    for (int32_t i = 0; rule->recorder && i < pattern->rank; i++)
        if (pattern->arguments[i] && pattern->arguments[i]->kind == EXPRESSION_INTEGER)
            term_written_type(rule, subject);
    enum verdict shape = test_shape(pattern, type);
    return shape == VERDICT_NO
               ? shape
               : weaker(shape, constraint_test(rule, pattern->first, element_of(rule, subject)));
}

/* Names are no part of a written type, and an unknown part may yet become any other. */
static enum verdict test_exact_type(inf_rule *rule, const inf_type *exact, const inf_type *type)
{
    if (type == exact)
        return VERDICT_YES;
    if (type->contents & CONTAINS_UNKNOWN && type_meet(rule->context, type, exact)) {
        rule->findings.waiting = true;
        return VERDICT_MAYBE;
    }
    return verdict_of(type->contents & CONTAINS_SYMBOLIC &&
                      type_erase_symbols(rule->context, type) == exact);
}

static const inf_term *parameter_of(inf_rule *rule, const struct constraint *constraint,
                                    const inf_term *subject, uint32_t index)
{
    return term_member(rule, subject, &constraint->definition->members[index]);
}

static enum verdict test_defined(inf_rule *rule, const struct constraint *constraint,
                                 const inf_term *subject)
{
    enum verdict verdict = verdict_of(term_definition(rule, subject) == constraint->definition);
    for (uint32_t i = 0; verdict != VERDICT_NO && i < constraint->count; i++)
        verdict = weaker(verdict, constraint_test(rule, constraint->parameters[i],
                                                  parameter_of(rule, constraint, subject, i)));
    return verdict;
}

/* Whether the bits are those of whole cases, taken as they are printed: first those of several
 * bits, from the last. */
static bool are_flags(const struct enumeration *enumeration, int64_t bits)
{
    uint64_t mask = UINT64_MAX >> (64 - enumeration->storage->width) % 64;
    uint64_t rest = (uint64_t)bits & mask, singles = 0;
    for (uint32_t i = enumeration->count; i-- > 0;) {
        uint64_t own = (uint64_t)enumeration->cases[i].value & mask;
        if (!(own & (own - 1)))
            singles |= own;
        else if ((rest & own) == own)
            rest &= ~own;
    }
    return !(rest & ~singles);
}

static bool is_case(const struct enumeration *enumeration, const inf_attr *attr)
{
    return attr->kind == ATTR_INTEGER && attr->type == enumeration->storage &&
           (enum_case_valued(enumeration, attr->integer) ||
            (enumeration->is_flags && are_flags(enumeration, attr->integer)));
}

static bool is_shape(const inf_attr *attr)
{
    if (attr->kind != ATTR_DENSE_ARRAY || attr->type->width != 64 || attr->integer > LIMIT_RANK)
        return attr->kind == ATTR_UNIT;
    for (uint32_t i = 0; i < attr->integer; i++)
        if (dense_array_at(attr, i) < 0 && size_is_constant(dense_array_at(attr, i)))
            return false;
    return true;
}

static enum verdict test_items(inf_rule *rule, const struct constraint *item, const inf_attr *array)
{
    enum verdict verdict = verdict_of(array->kind == ATTR_ARRAY);
    for (uint32_t i = 0; verdict != VERDICT_NO && i < array->count; i++)
        verdict =
            weaker(verdict, constraint_test(rule, item, term_of_attr(rule, array->items[i], item)));
    return verdict;
}

static enum verdict test_inner_type(inf_rule *rule, const struct constraint *inner,
                                    const inf_type *type)
{
    return constraint_test(rule, inner, inf_rule_type(rule, type));
}

static enum verdict test_attribute(inf_rule *rule, const struct constraint *constraint,
                                   const inf_attr *attr)
{
    if (!attr)
        return VERDICT_NO;
    switch (constraint->kind) {
    case CONSTRAINT_NUMBER:
        return verdict_of((attr->kind == ATTR_INTEGER || attr->kind == ATTR_FLOAT) &&
                          attr->type == constraint->type);
    case CONSTRAINT_BOOL:
        return verdict_of(attr->kind == ATTR_INTEGER && attr->type->kind == TYPE_INTEGER &&
                          attr->type->width == 1 && attr->type->signedness == SIGNLESS);
    case CONSTRAINT_UNIT:
        return verdict_of(attr->kind == ATTR_UNIT);
    case CONSTRAINT_STRING:
    case CONSTRAINT_SYMBOL_NAME:
        return verdict_of(attr->kind == ATTR_STRING);
    case CONSTRAINT_SYMBOL:
        return verdict_of(attr->kind == ATTR_SYMBOL && !attr->count);
    case CONSTRAINT_SYMBOL_PATH:
        return verdict_of(attr->kind == ATTR_SYMBOL);
    case CONSTRAINT_TYPE:
        return attr->kind == ATTR_TYPE ? test_inner_type(rule, constraint->first, attr->type)
                                       : VERDICT_NO;
    case CONSTRAINT_DENSE_ARRAY:
        return verdict_of(attr->kind == ATTR_DENSE_ARRAY && attr->type == constraint->type);
    case CONSTRAINT_ARRAY:
        return test_items(rule, constraint->first, attr);
    case CONSTRAINT_ELEMENTS:
        return attr->kind == ATTR_DENSE ? test_inner_type(rule, constraint->first, attr->type)
                                        : VERDICT_NO;
    case CONSTRAINT_DICTIONARY:
        return verdict_of(attr->kind == ATTR_DICTIONARY);
    case CONSTRAINT_AFFINE_MAP:
        return verdict_of(attr->kind == ATTR_AFFINE_MAP);
    case CONSTRAINT_INTEGER_SET:
        return verdict_of(attr->kind == ATTR_INTEGER_SET);
    case CONSTRAINT_SHAPE:
        return verdict_of(is_shape(attr));
    default:
        return verdict_of(is_case(constraint->enumeration, attr));
    }
}

/* Whether some type could meet it, if only as an attribute that holds the type. */
static bool admits_types(const struct constraint *constraint)
{
    if (constraint->kind == CONSTRAINT_DEFINED)
        return constraint->definition->subject == SUBJECT_TYPE;
    if (constraint->kind == CONSTRAINT_EXACT)
        return constraint->attr->kind == ATTR_TYPE;
    return constraint->kind < CONSTRAINT_NUMBER || constraint->kind == CONSTRAINT_TYPE;
}

/* The constraints that do not combine others. */
static enum verdict test_simple(inf_rule *rule, const struct constraint *constraint,
                                const inf_term *subject)
{
    const inf_type *type = term_is_type(subject) ? term_written_outline(rule, subject) : NULL;
    if (type && type->kind == TYPE_UNKNOWN) {
        if (!admits_types(constraint))
            return VERDICT_NO;
        rule->findings.waiting = true;
        return VERDICT_MAYBE;
    }
    switch (constraint->kind) {
    case CONSTRAINT_CALL:
        return test_call(rule, constraint, subject);
    case CONSTRAINT_INTERFACE:
        if (type ? type->kind == TYPE_OPAQUE : subject->attr && subject->attr->kind == ATTR_OPAQUE)
            return VERDICT_MAYBE;
        return verdict_of(implementation_of(rule, subject, constraint->interface));
    case CONSTRAINT_EXACT:
        if (type && constraint->attr->kind == ATTR_TYPE)
            return test_exact_type(
                rule, constraint->attr->type,
                type_is_shaped(constraint->attr->type) ? term_written_type(rule, subject) : type);
        return verdict_of(subject->attr == constraint->attr);
    case CONSTRAINT_DEFINED:
        return test_defined(rule, constraint, subject);
    case CONSTRAINT_PATTERN:
        return type ? test_pattern(rule, constraint, subject, type) : VERDICT_NO;
    case CONSTRAINT_VARIABLE:
        return VERDICT_YES;
    default:
        return test_attribute(rule, constraint, subject->attr);
    }
}

static enum verdict test_kind(inf_rule *rule, const struct constraint *constraint,
                              const inf_term *subject)
{
    enum verdict first;
    switch (constraint->kind) {
    case CONSTRAINT_ANY:
        return VERDICT_YES;
    case CONSTRAINT_NAMED:
        return constraint_test(rule, constraint->first, subject);
    case CONSTRAINT_NOT:
        return VERDICT_YES - constraint_test(rule, constraint->first, subject);
    case CONSTRAINT_AND:
    case CONSTRAINT_OF:
        if ((first = constraint_test(rule, constraint->first, subject)) == VERDICT_NO)
            return first;
        if (constraint->kind == CONSTRAINT_OF)
            subject = element_of(rule, subject);
        return weaker(first, constraint_test(rule, constraint->second, subject));
    case CONSTRAINT_OR: {
        if ((first = constraint_test(rule, constraint->first, subject)) == VERDICT_YES)
            return first;
        enum verdict second = constraint_test(rule, constraint->second, subject);
        return first > second ? first : second;
    }
    default:
        return test_simple(rule, constraint, subject);
    }
}

/* On the written type, untouched by what this run has bound. Only where its sizes have slots is
 * there anything to record. */
static enum verdict test_alone(inf_rule *rule, const struct constraint *constraint,
                               const struct partial_type *subject)
{
    const inf_term *alone = inf_rule_type(rule, subject->written);
    if (!alone)
        return VERDICT_MAYBE;
    struct recorder *recorder = rule->recorder;
    if ((alone->partial->slots.written = subject->slots.written))
        return test_kind(rule, constraint, alone);
    rule->recorder = NULL;
    enum verdict verdict = test_kind(rule, constraint, alone);
    rule->recorder = recorder;
    return verdict;
}

enum { VERDICT_WORDS = 4, HIGHEST_OUTLINED_RANK = 16 };

/* Without `sizes_count`, a plain tensor's key has only which of its sizes are `?`. */
static struct cache_key verdict_key(const inf_rule *rule, const struct constraint *constraint,
                                    const inf_type *type, bool sizes_count,
                                    uint64_t words[VERDICT_WORDS])
{
    const void *question = constraint->kind == CONSTRAINT_NAMED ? (const void *)constraint->first
                                                                : constraint->interface;
    uint64_t outline = !sizes_count;
    for (int32_t i = 0; !sizes_count && i < type->rank; i++)
        outline = outline << 1 | (type->sizes[i] == INF_DYNAMIC);
    words[0] = pointer_key(question);
    words[1] = pointer_key(sizes_count ? type : type->element);
    words[2] = outline;
    words[3] = pointer_key(registry_implementations(rule->context));
    return (struct cache_key){words, VERDICT_WORDS,
                              hash_word(hash_word(outline, words[0]), words[1])};
}

/* A named constraint or an interface has no locals, so on a given type it has one answer, until
 * more interfaces are attached to types. If a recording shows that it looks at no size, the answer
 * holds for every tensor that differs only in those. */
static enum verdict test_closed(inf_rule *rule, const struct constraint *constraint,
                                const inf_term *subject)
{
    const inf_type *type = inf_term_type(subject);
    unsigned open = CONTAINS_UNKNOWN | (rule->dataflow ? CONTAINS_DYNAMIC | CONTAINS_SYMBOLIC : 0);
    if (!type || type->contents & open || subject->attr || rule->targets)
        return test_kind(rule, constraint, subject);
    bool is_plain = type->kind == TYPE_TENSOR && !type->encoding && type->rank != UNRANKED &&
                    type->rank <= HIGHEST_OUTLINED_RANK && !(type->contents & CONTAINS_SYMBOLIC);
    const struct recorder *recorder = subject->partial->slots.written ? rule->recorder : NULL;
    if (rule->context->caches_nothing || (recorder && !is_plain))
        return test_alone(rule, constraint, subject->partial);

    struct engine *engine = rule->context->engine;
    uint64_t words[VERDICT_WORDS];
    struct cache_key key = verdict_key(rule, constraint, type, !is_plain, words);
    const struct cache_entry *known = cache_find(&engine->verdicts, &key);
    if (!known && is_plain && !recorder) {
        key = verdict_key(rule, constraint, type, true, words);
        known = cache_find(&engine->verdicts, &key);
    }
    if (known)
        return known->value ? VERDICT_YES : VERDICT_NO;
    uint32_t size_uses = recorder ? recorder->size_uses : 0;
    enum verdict verdict = test_alone(rule, constraint, subject->partial);
    bool is_final = verdict != VERDICT_MAYBE && !rule->unrepeatable && !rule->failure.occurred &&
                    (verdict == VERDICT_YES || constraint->kind == CONSTRAINT_NAMED) &&
                    (!recorder || (rule->recorder && recorder->size_uses == size_uses));
    struct cache_entry *entry =
        is_final ? cache_add(&engine->arena, &engine->verdicts, &key) : NULL;
    if (entry)
        entry->value = verdict == VERDICT_YES ? type : NULL;
    return verdict;
}

enum verdict constraint_test(inf_rule *rule, const struct constraint *constraint,
                             const inf_term *subject)
{
    subject = term_as_type(rule, subject);
    if (!subject)
        return VERDICT_NO;
    if (subject->kind == TERM_UNKNOWN && !subject->attr)
        return VERDICT_MAYBE;
    if (rule_has_met_limit(rule) || !rule_descend(rule))
        return VERDICT_NO;
    bool is_closed =
        constraint->kind == CONSTRAINT_NAMED || constraint->kind == CONSTRAINT_INTERFACE;
    enum verdict verdict = (is_closed ? test_closed : test_kind)(rule, constraint, subject);
    rule->depth--;
    return verdict;
}

enum verdict constraint_test_foreign(inf_rule *rule, const struct constraint *constraint,
                                     const inf_term *subject)
{
    const inf_term **locals = rule->locals;
    rule->locals = NULL;
    enum verdict verdict = constraint_test(rule, constraint, subject);
    rule->locals = locals;
    return verdict;
}

static bool bind_constraint(inf_rule *rule, const struct constraint *constraint,
                            const inf_term *subject);

static bool is_unknown_parameter(const inf_term *term)
{
    return term->kind == TERM_TYPE && term->attr && term->attr->type->kind == TYPE_UNKNOWN;
}

static bool bind_variable(inf_rule *rule, uint32_t local, const inf_term *type)
{
    const inf_term *bound = rule->locals[local];
    if (bound && !rule_equate(rule, bound, type))
        return false;
    if (!bound || term_is_unknown(term_settle(rule, bound)) || is_unknown_parameter(bound))
        rule->locals[local] = type;
    return true;
}

/* The list of sizes gives the rank, or else takes the sizes that the others leave. */
static bool bind_batch(inf_rule *rule, const struct constraint *pattern,
                       struct partial_type *partial)
{
    const struct expression *name = pattern->arguments[pattern->batch - 1];
    const inf_term **bound = &rule->locals[name->index];
    int32_t fixed = pattern->rank - 1;
    if (partial->rank == UNRANKED && *bound &&
        !partial_set_rank(rule, partial, (int64_t)fixed + (*bound)->count))
        return false;
    if (partial->rank == UNRANKED)
        return term_wait(rule);
    if (partial->rank < fixed)
        return rule_fail(rule, E_RANK_CONFLICT, "%s has rank %d, but needs at least %d",
                         partial_name(rule, partial), partial->rank, fixed);
    const inf_term *own =
        term_list(rule, partial->sizes + pattern->batch - 1, (size_t)(partial->rank - fixed));
    if (!*bound)
        return (*bound = own);
    if (rule_equate(rule, *bound, own))
        return true;
    rule->failure.message =
        rule_text(rule, "needs one list of sizes for `%.*s`", SPAN_ARGUMENTS(name->text));
    return false;
}

static bool bind_sizes(inf_rule *rule, const struct constraint *pattern,
                       struct partial_type *partial)
{
    if (pattern->batch ? !bind_batch(rule, pattern, partial)
                       : !rule_equate(rule, term_partial(rule, TERM_RANK, partial),
                                      inf_rule_integer(rule, pattern->rank)))
        return false;
    for (int32_t i = 0; i < partial->rank; i++) {
        const struct expression *size = pattern_size(pattern, partial->rank, i);
        if (size && size->kind == EXPRESSION_SIZE && !rule->locals[size->index])
            rule->locals[size->index] = partial->sizes[i];
        else if (size && !rule_equate(rule, evaluate_expression(rule, size), partial->sizes[i])) {
            rule->failure.message =
                rule_text(rule, "needs one size for `%.*s`", SPAN_ARGUMENTS(size->text));
            return false;
        }
    }
    return true;
}

static bool bind_pattern(inf_rule *rule, const struct constraint *pattern, const inf_term *subject)
{
    struct partial_type *partial = partial_of(rule, subject);
    if (!partial)
        return false;
    if (!partial->base && pattern->container != TYPE_DIALECT) {
        inf_type container = {.kind = (uint8_t)pattern->container,
                              .interfaces = TYPE_SHAPED,
                              .element = type_unknown(rule->context)};
        partial->changed = true;
        if (!container.element || !(partial->base = type_get(rule->context, &container)))
            return false;
    }
    if (pattern->rank != UNRANKED && !bind_sizes(rule, pattern, partial))
        return false;
    return bind_constraint(rule, pattern->first, term_partial(rule, TERM_ELEMENT, partial));
}

static const inf_term *determined_type(inf_rule *rule, const struct constraint *constraint);

const inf_term *constraint_sole_term(inf_rule *rule, const struct constraint *constraint)
{
    const struct constraint *storage = constraint_storage(constraint);
    if (storage->kind == CONSTRAINT_TYPE)
        return constraint_sole_term(rule, storage->first);
    if (storage->kind == CONSTRAINT_EXACT)
        return inf_rule_attr(rule, storage->attr);
    if (storage->kind == CONSTRAINT_DEFINED && storage->definition->subject == SUBJECT_TYPE)
        return determined_type(rule, storage);
    const inf_term *bound = storage->kind == CONSTRAINT_VARIABLE
                                ? term_settle(rule, rule->locals[storage->local])
                                : NULL;
    const inf_type *type = term_written_type(rule, bound);
    return type && type->kind != TYPE_UNKNOWN ? bound : &unknown_term;
}

/* The one type that meets a CONSTRAINT_DEFINED, or the unknown term. */
static const inf_term *determined_type(inf_rule *rule, const struct constraint *constraint)
{
    if (constraint->count != constraint->definition->member_count)
        return &unknown_term;
    const inf_term **parameters = term_items(rule, constraint->count);
    for (uint32_t i = 0; parameters && i < constraint->count; i++) {
        if (!rule_descend(rule))
            return NULL;
        parameters[i] = constraint_sole_term(rule, constraint->parameters[i]);
        rule->depth--;
        if (!parameters[i] || term_is_unknown(parameters[i]))
            return parameters[i];
    }
    return parameters ? build_instance(rule, constraint->definition, parameters) : NULL;
}

static bool bind_defined(inf_rule *rule, const struct constraint *constraint,
                         const inf_term *subject)
{
    bool has_kind = term_definition(rule, subject) == constraint->definition;
    for (uint32_t i = 0; has_kind && i < constraint->count; i++)
        if (!bind_constraint(rule, constraint->parameters[i],
                             parameter_of(rule, constraint, subject, i)))
            return false;
    const inf_type *written = term_written_outline(rule, subject);
    if (!written || !(written->contents & CONTAINS_UNKNOWN))
        return written;
    const inf_term *type = determined_type(rule, constraint);
    if (type && term_is_unknown(type))
        return term_wait(rule);
    return rule_equate(rule, subject, type);
}

static bool bind_kind(inf_rule *rule, const struct constraint *constraint, const inf_term *subject)
{
    switch (constraint->kind) {
    case CONSTRAINT_NAMED:
    case CONSTRAINT_TYPE:
        return bind_constraint(rule, constraint->first, subject);
    case CONSTRAINT_AND:
        return bind_constraint(rule, constraint->first, subject) &&
               bind_constraint(rule, constraint->second, subject);
    case CONSTRAINT_OF:
        return bind_constraint(rule, constraint->first, subject) &&
               bind_constraint(rule, constraint->second, element_of(rule, subject));
    case CONSTRAINT_EXACT:
        return constraint->attr->kind != ATTR_TYPE ||
               rule_equate(rule, subject, inf_rule_type(rule, constraint->attr->type));
    case CONSTRAINT_VARIABLE:
        return bind_variable(rule, constraint->local, subject);
    case CONSTRAINT_PATTERN:
        return bind_pattern(rule, constraint, subject);
    case CONSTRAINT_DEFINED:
        return bind_defined(rule, constraint, subject);
    default:
        return true;
    }
}

/* Adds what a constraint that may hold says about the parts of its subject that are open. */
static bool bind_constraint(inf_rule *rule, const struct constraint *constraint,
                            const inf_term *subject)
{
    subject = term_as_type(rule, subject);
    if (!subject || !term_is_type(subject))
        return subject;
    if (!rule_descend(rule))
        return false;
    bool is_bound = bind_kind(rule, constraint, subject);
    rule->depth--;
    return is_bound;
}

bool constraint_state(inf_rule *rule, const struct constraint *constraint, const inf_term *subject,
                      const char *name)
{
    if (!subject)
        return false;
    /* Before a program is solved, the types that it gives in full have been verified. */
    const inf_type *declared = rule->dataflow && !rule->like && subject->kind == TERM_VALUE
                                   ? value_type(rule->module, subject->partial->value)
                                   : NULL;
    if ((declared && !(declared->contents & CONTAINS_UNKNOWN)) ||
        constraint_test(rule, constraint, subject) != VERDICT_NO)
        return bind_constraint(rule, constraint, subject);
    if (rule->failure.occurred)
        return false;
    bool is_attribute = subject->attr && subject->kind != TERM_TYPE;
    const inf_type *type = is_attribute ? NULL : term_written_type(rule, subject);
    const char *found = type            ? type_text(rule->context, type)
                        : subject->attr ? attr_text(rule->context, subject->attr)
                                        : term_text(rule, subject);
    struct span text = constraint->text;
    const char *quote = text.length && memchr(text.start, '`', text.length) ? "" : "`";
    const char *wanted = constraint->description
                             ? constraint->description
                             : rule_text(rule, "%s%.*s%s", quote, SPAN_ARGUMENTS(text), quote);
    rule_fail(rule, is_attribute ? E_INVALID_ATTRIBUTE : E_CONSTRAINT, "%s", "");
    rule->failure.message =
        rule_text(rule, "needs '%s' to be %s, but it is %s", name, wanted, found);
    return false;
}
