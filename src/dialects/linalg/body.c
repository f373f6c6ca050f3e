/* body.c - choosing the scalar ops that carry out a named op's computation. */
#include "dialects/linalg/body.h"

#include "types/elements.h"

/* Each function that gives a value passes NULL on. */
typedef const struct planned_value *planned;

static planned refuse(struct body_plan *plan, const char *problem)
{
    plan->problem = plan->problem ? plan->problem : problem;
    return NULL;
}

static planned add_value(struct body_plan *plan, struct planned_value value)
{
    for (uint32_t i = 0; i < value.operand_count; i++)
        if (!value.operands[i])
            return NULL;
    if (!value.type || (value.attribute_name && !value.attribute))
        return NULL;
    if (plan->count == MOST_PLANNED_VALUES)
        return refuse(plan, "has a computation that is too long");
    plan->values[plan->count] = value;
    return &plan->values[plan->count++];
}

static planned add_unary(struct body_plan *plan, const char *op, planned x, const inf_type *type)
{
    return add_value(plan, (struct planned_value){type, op, 1, .operands = {x}});
}

static planned add_constant(struct body_plan *plan, const inf_attr *value)
{
    if (!value)
        return NULL;
    return add_value(plan, (struct planned_value){value->type, "arith.constant",
                                                  .attribute_name = "value", .attribute = value});
}

/* Conversions */

/* NULL if no one op converts so, or none is needed. */
static const char *conversion(const inf_type *from, const inf_type *to, bool is_unsigned)
{
    bool widens = to->width > from->width, narrows = from->width > to->width;
    if (from->kind == TYPE_INTEGER && to->kind == TYPE_INTEGER && widens)
        return is_unsigned ? "arith.extui" : "arith.extsi";
    if (from->kind == TYPE_INTEGER && to->kind == TYPE_INTEGER && narrows)
        return "arith.trunci";
    if (from->kind == TYPE_FLOAT && to->kind == TYPE_FLOAT && (widens || narrows))
        return widens ? "arith.extf" : "arith.truncf";
    if (from->kind == TYPE_INTEGER && to->kind == TYPE_FLOAT)
        return is_unsigned ? "arith.uitofp" : "arith.sitofp";
    if (from->kind == TYPE_FLOAT && to->kind == TYPE_INTEGER)
        return is_unsigned ? "arith.fptoui" : "arith.fptosi";
    return from->kind == TYPE_INDEX && to->kind == TYPE_INTEGER ? "arith.index_cast" : NULL;
}

/* What cannot be converted is left as it is, for the verifier to judge. */
static planned convert_real(struct body_plan *plan, planned x, const inf_type *to, bool is_unsigned)
{
    const char *op = x && to ? conversion(x->type, to, is_unsigned) : NULL;
    return op ? add_unary(plan, op, x, to) : x;
}

static planned convert(struct body_plan *plan, planned x, const inf_type *to, bool is_unsigned)
{
    if (!x || !to)
        return NULL;
    if (to->kind != TYPE_COMPLEX || to->element->kind != TYPE_FLOAT || x->type == to)
        return convert_real(plan, x, to, is_unsigned);
    planned real = x, imaginary = NULL;
    if (x->type->kind == TYPE_COMPLEX) {
        real = add_unary(plan, "complex.re", x, x->type->element);
        imaginary = add_unary(plan, "complex.im", x, x->type->element);
    }
    real = convert_real(plan, real, to->element, is_unsigned);
    imaginary = x->type->kind == TYPE_COMPLEX
                    ? convert_real(plan, imaginary, to->element, is_unsigned)
                    : add_constant(plan, attr_float(plan->context, to->element, 0));
    return add_value(
        plan, (struct planned_value){to, "complex.create", 2, .operands = {real, imaginary}});
}

/* Arithmetic */

enum domain { FLOATS, INTEGERS, BOOLEANS, COMPLEXES, OTHERS };

/* The op for each domain that a function has. */
static const struct scalar_function {
    const char *name;
    uint32_t arity;
    const char *ops[OTHERS + 1];
} scalar_functions[] = {
    {"add", 2, {"arith.addf", "arith.addi", "arith.ori", "complex.add"}},
    {"mul", 2, {"arith.mulf", "arith.muli", "arith.andi", "complex.mul"}},
    {"sub", 2, {"arith.subf", "arith.subi", NULL, "complex.sub"}},
    {"div", 2, {"arith.divf", "arith.divsi", NULL, "complex.div"}},
    {"div_unsigned", 2, {NULL, "arith.divui"}},
    {"max_signed", 2, {"arith.maximumf", "arith.maxsi", "arith.maxsi"}},
    {"min_signed", 2, {"arith.minimumf", "arith.minsi", "arith.minsi"}},
    {"max_unsigned", 2, {NULL, "arith.maxui"}},
    {"min_unsigned", 2, {NULL, "arith.minui"}},
    {"powf", 2, {"math.powf"}},
    {"exp", 1, {"math.exp"}},
    {"log", 1, {"math.log"}},
    {"abs", 1, {"math.absf"}},
    {"ceil", 1, {"math.ceil"}},
    {"floor", 1, {"math.floor"}},
    {"negf", 1, {"arith.negf"}},
    {"reciprocal", 1, {"arith.divf"}},
    {"round", 1, {"math.round"}},
    {"sqrt", 1, {"math.sqrt"}},
    {"rsqrt", 1, {"math.rsqrt"}},
    {"square", 1, {"arith.mulf"}},
    {"tanh", 1, {"math.tanh"}},
    {"erf", 1, {"math.erf"}},
    {"select", 3, {"arith.select", "arith.select", "arith.select", "arith.select", "arith.select"}},
};

static const struct scalar_function *find_function(struct body_plan *plan, struct span name)
{
    for (size_t i = 0; i < COUNT_OF(scalar_functions); i++)
        if (span_is(name, scalar_functions[i].name))
            return &scalar_functions[i];
    refuse(plan, "has an unknown function in its computation");
    return NULL;
}

static enum domain domain_of(const inf_type *type)
{
    if (type->kind == TYPE_INTEGER)
        return type->width == 1 ? BOOLEANS : INTEGERS;
    return type->kind == TYPE_FLOAT ? FLOATS : type->kind == TYPE_COMPLEX ? COMPLEXES : OTHERS;
}

static planned apply(struct body_plan *plan, const struct scalar_function *function,
                     const planned *arguments)
{
    planned last = arguments[function->arity - 1];
    struct planned_value value = {last->type, function->ops[domain_of(last->type)],
                                  .operand_count = function->arity};
    if (!value.op || (function->arity == 2 && arguments[0]->type != last->type))
        return refuse(plan, "cannot compute with these element types");
    memcpy(value.operands, arguments, function->arity * sizeof *arguments);
    if (strcmp(function->name, "reciprocal") == 0)
        value.operands[0] = add_constant(plan, attr_float(plan->context, last->type, 1));
    if (strcmp(function->name, "reciprocal") == 0 || strcmp(function->name, "square") == 0)
        value.operands[value.operand_count++] = last;
    return add_value(plan, value);
}

/* Reading a computation */

static const char malformed[] = "has a malformed computation";

static bool take(const char **cursor, char character)
{
    *cursor += strspn(*cursor, " \t\r\n");
    bool found = **cursor == character;
    *cursor += found;
    return found;
}

static struct span take_word(const char **cursor)
{
    *cursor += strspn(*cursor, " \t\r\n");
    struct span word = {*cursor, strcspn(*cursor, "(), \t\r\n")};
    *cursor += word.length;
    return word;
}

static int64_t take_digits(const char **cursor)
{
    enum { MOST_DIGITS = 15 };
    int64_t value = 0;
    for (int i = 0; i < MOST_DIGITS && **cursor >= '0' && **cursor <= '9'; i++)
        value = 10 * value + (*(*cursor)++ - '0');
    return value;
}

/* number ::= digits (`e-` digits)?, an i64 or an f64 */
static const inf_attr *read_number(inf_context *ctx, const char *digits)
{
    enum { MOST_EXACT_POWER = 22 };
    int64_t integer = take_digits(&digits);
    if (!take(&digits, 'e') || !take(&digits, '-'))
        return attr_integer(ctx, type_integer(ctx, 64, SIGNLESS), integer);
    double divisor = 1;
    for (int64_t i = 0, power = take_digits(&digits); i < power && i < MOST_EXACT_POWER; i++)
        divisor *= 10;
    const inf_type *type = type_float(ctx, FLOAT_F64);
    return type ? attr_float(ctx, type, (double)integer / divisor) : NULL;
}

static planned input(struct body_plan *plan, uint32_t position)
{
    plan->input_count = position < plan->input_count ? plan->input_count : position + 1;
    return position + 1 < plan->argument_count ? &plan->values[position]
                                               : refuse(plan, "has too few operands");
}

/* leaf ::= `out` | letter | number */
static planned plan_leaf(struct body_plan *plan, struct span word)
{
    if (span_is(word, "out"))
        return &plan->values[plan->argument_count - 1];
    if (*word.start >= '0' && *word.start <= '9')
        return add_constant(plan, read_number(plan->context, word.start));
    return word.length == 1 && *word.start >= 'a' ? input(plan, (uint32_t)(*word.start - 'a'))
                                                  : refuse(plan, malformed);
}

static planned plan_call(struct body_plan *plan, struct span name, const planned *arguments,
                         uint32_t count)
{
    inf_context *ctx = plan->context;
    const inf_type *out = plan->values[plan->argument_count - 1].type;
    if (span_is(name, "cast"))
        return convert(plan, arguments[0], out, plan->casts_unsigned);
    if (span_is(name, "cast_unsigned"))
        return convert(plan, arguments[0], out, true);
    if (span_is(name, "i32"))
        return convert(plan, arguments[0], type_integer(ctx, 32, SIGNLESS), false);
    if (span_is(name, "f64"))
        return convert(plan, arguments[0], type_float(ctx, FLOAT_F64), false);
    const struct scalar_function *function = find_function(plan, name);
    return function && function->arity == count ? apply(plan, function, arguments)
                                                : refuse(plan, malformed);
}

/* term ::= leaf | `index` `(` number `)` | function `(` term (`,` term)* `)` */
static planned plan_term(struct body_plan *plan, const char **cursor, uint32_t depth)
{
    struct span word = take_word(cursor);
    if (!take(cursor, '('))
        return plan_leaf(plan, word);
    if (span_is(word, "index")) {
        struct planned_value index = {
            type_index(plan->context), "linalg.index", .attribute_name = "dim",
            .attribute = read_number(plan->context, take_word(cursor).start)};
        return take(cursor, ')') ? add_value(plan, index) : refuse(plan, malformed);
    }
    planned arguments[MOST_PLANNED_OPERANDS];
    uint32_t count = 0;
    do {
        if (count == MOST_PLANNED_OPERANDS || depth == MOST_PLANNED_VALUES ||
            !(arguments[count++] = plan_term(plan, cursor, depth + 1)))
            return refuse(plan, malformed);
    } while (take(cursor, ','));
    return take(cursor, ')') ? plan_call(plan, word, arguments, count) : refuse(plan, malformed);
}

static planned plan_own_function(struct body_plan *plan)
{
    const struct scalar_function *function = find_function(plan, plan->own_function);
    planned arguments[MOST_PLANNED_OPERANDS];
    for (uint32_t i = 0; function && i < function->arity; i++)
        if (!(arguments[i] = input(plan, i)))
            return NULL;
    return function ? apply(plan, function, arguments) : NULL;
}

bool plan_body(struct body_plan *plan, const char *computation)
{
    plan->count = plan->argument_count;
    plan->input_count = 0;
    plan->problem = NULL;
    plan->yielded = strcmp(computation, "self") == 0 ? plan_own_function(plan)
                                                     : plan_term(plan, &computation, 0);
    return plan->yielded;
}

/* Using a plan. In both functions `made` has the IR's value for each planned one. */

static const inf_attr *planned_attributes(inf_context *ctx, planned value)
{
    const struct name *name = name_get(ctx, span_of(value->attribute_name));
    return name ? dictionary_with(ctx, NULL, name, value->attribute) : NULL;
}

bool build_body(const struct body_plan *plan, struct op_parser *parser, struct op_draft *draft)
{
    const inf_type *types[MOST_NAMED_OPERANDS];
    inf_value made[MOST_PLANNED_VALUES];
    for (uint32_t i = 0; i < plan->argument_count; i++)
        types[i] = plan->values[i].type;
    inf_block *block =
        imply_region(parser, draft, draft_part(draft, "body"), types, plan->argument_count);
    if (!block)
        return false;
    memcpy(made, block->arguments, plan->argument_count * sizeof *made);
    for (uint32_t i = plan->argument_count; i < plan->count; i++) {
        planned value = &plan->values[i];
        inf_value operands[MOST_PLANNED_OPERANDS];
        for (uint32_t j = 0; j < value->operand_count; j++)
            operands[j] = made[value->operands[j] - plan->values];
        const inf_attr *attributes = NULL;
        if (value->attribute && !(attributes = planned_attributes(plan->context, value)))
            return false;
        const inf_op *op = imply_op(parser, draft, block, span_of(value->op), operands,
                                    value->operand_count, &value->type, 1, attributes);
        if (!op)
            return false;
        made[i] = op->first_result;
    }
    return imply_op(parser, draft, block, span_of("linalg.yield"),
                    &made[plan->yielded - plan->values], 1, NULL, 0, NULL);
}

static bool has_planned_attributes(const inf_op *op, planned value)
{
    const struct definition *definition = op_definition(op);
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        const inf_attr *wanted = member_stored_default(member);
        if (value->attribute && strcmp(member->name->text, value->attribute_name) == 0)
            wanted = value->attribute;
        if (member->role == ROLE_ATTRIBUTE && op_property(op, member) != wanted)
            return false;
    }
    return !op->attributes;
}

bool body_follows_plan(const struct body_plan *plan, const inf_module *module,
                       const inf_block *body)
{
    inf_value made[MOST_PLANNED_VALUES];
    memcpy(made, body->arguments, plan->argument_count * sizeof *made);
    const inf_op *op = body->first;
    for (uint32_t i = plan->argument_count; i < plan->count; i++, op = op->next) {
        planned value = &plan->values[i];
        if (strcmp(op->kind->name->text, value->op) != 0 || !has_planned_attributes(op, value) ||
            value_type(module, op->first_result) != value->type)
            return false;
        for (uint32_t j = 0; j < value->operand_count; j++)
            if (op->operands[j] != made[value->operands[j] - plan->values])
                return false;
        made[i] = op->first_result;
    }
    return op == body->last && !op->attributes && op->operand_count == 1 &&
           op->operands[0] == made[plan->yielded - plan->values];
}
