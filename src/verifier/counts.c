/* counts.c - an op's counts, segment sizes and required attributes. */
#include "verifier/counts.h"

#include "definitions/registry.h"

struct subject_op {
    const inf_op *op;
    const struct definition *definition;
    const char *name;
    struct diagnostics *diagnostics;
    struct place place;
};

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* The sum of an `array<i32>` of lengths, or -1 after an error. */
static int64_t sum_lengths(const struct subject_op *subject, const struct member *member)
{
    const inf_attr *lengths = op_property(subject->op, member);
    bool valid = lengths && lengths->kind == ATTR_DENSE_ARRAY &&
                 lengths->type->kind == TYPE_INTEGER && lengths->type->width == 32;
    int64_t sum = 0;
    for (uint32_t i = 0; valid && i < lengths->integer; i++) {
        int64_t length = dense_array_at(lengths, i);
        valid = length >= 0;
        sum += length;
    }
    if (valid)
        return sum;
    report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                 "'%s' needs '%s' to be an array<i32> with no negative length", subject->name,
                 member->name->text);
    return -1;
}

static bool verify_segments(const struct subject_op *subject, enum role role,
                            const struct member *segments, uint32_t total)
{
    int64_t sum = sum_lengths(subject, segments);
    if (sum < 0)
        return false;
    const inf_attr *lengths = op_property(subject->op, segments);
    uint32_t wanted = subject->definition->role_counts[role];
    if (lengths->integer != wanted)
        return report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                            "'%s' needs %u length%s in '%s', but has %lld", subject->name, wanted,
                            plural(wanted), segments->name->text, (long long)lengths->integer);
    return sum == total ||
           report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                        "'%s' has %u %s%s, but its '%s' add up to %lld", subject->name, total,
                        role_noun(role), plural(total), segments->name->text, (long long)sum);
}

static bool verify_total(const struct subject_op *subject, enum role role,
                         const struct member *segments, uint32_t total)
{
    if (segments)
        return verify_segments(subject, role, segments, total);
    uint32_t variadic = subject->definition->variadic_counts[role];
    uint32_t fixed = subject->definition->role_counts[role] - variadic;
    if (variadic ? total < fixed : total != fixed)
        return report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                            "'%s' needs %s%u %s%s, but has %u", subject->name,
                            variadic ? "at least " : "", fixed, role_noun(role), plural(fixed),
                            total);
    if (op_has(subject->op, OP_TRAILING_OPTIONALS))
        return trailing_count_fits(subject->definition, role, total) ||
               report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                            "'%s' takes at most %u %s%s, but has %u", subject->name,
                            fixed + variadic, role_noun(role), plural(fixed + variadic), total);
    return variadic < 2 || (total - fixed) % variadic == 0 ||
           report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                        "'%s' needs %u equally long lists of %ss, but has %u to fill them",
                        subject->name, variadic, role_noun(role), total - fixed);
}

static bool verify_length(const struct subject_op *subject, const struct member *member)
{
    uint32_t count = op_member_slice(subject->op, member).count;
    if (member->arity == ARITY_NESTED) {
        int64_t sum = sum_lengths(subject, member->lengths);
        return sum >= 0 &&
               (sum == count ||
                report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                             "'%s' has %u value%s for '%s', but its '%s' add up to %lld",
                             subject->name, count, plural(count), member->name->text,
                             member->lengths->name->text, (long long)sum));
    }
    bool is_optional = member->arity == ARITY_OPTIONAL;
    return member->arity == ARITY_VARIADIC || count == 1 || (is_optional && !count) ||
           report_error(subject->diagnostics, subject->place, E_STRUCTURE,
                        "'%s' takes %s %s for '%s', but has %u", subject->name,
                        is_optional ? "at most one" : "one", role_noun(member->role),
                        member->name->text, count);
}

bool verify_op_members(inf_module *module, const inf_op *op)
{
    const struct definition *definition = op_definition(op);
    struct subject_op subject = {op, definition, op->kind->name->text,
                                 &module->context->diagnostics, op_place(module, op)};
    if (!verify_total(&subject, ROLE_REGION, NULL, op->region_count) ||
        !verify_total(&subject, ROLE_RESULT, definition->result_segments, op->result_count) ||
        !verify_total(&subject, ROLE_SUCCESSOR, NULL, op->successor_count) ||
        !verify_total(&subject, ROLE_OPERAND, definition->operand_segments, op->operand_count))
        return false;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        if (member->role != ROLE_ATTRIBUTE) {
            bool may_vary = definition->variadic_counts[member->role] ||
                            definition->operand_segments || definition->result_segments;
            if (may_vary && !verify_length(&subject, member))
                return false;
        } else if (member->arity == ARITY_ONE && !op_property(op, member)) {
            return report_error(subject.diagnostics, subject.place, E_STRUCTURE,
                                "'%s' needs the attribute '%s'", subject.name, member->name->text);
        }
    }
    return true;
}

bool report_unknown_op(inf_context *ctx, struct place place, struct span name)
{
    struct span dialect = dialect_prefix(name);
    struct suggestion suggestion = {.word = name};
    registry_each(ctx, dialect, SUBJECT_OP, suggest_name, &suggestion);
    report_error(&ctx->diagnostics, place, E_UNKNOWN_OP, "the dialect '%.*s' has no op '%.*s'",
                 SPAN_ARGUMENTS(dialect), SPAN_ARGUMENTS(name));
    report_suggestion(&ctx->diagnostics, &suggestion);
    return false;
}

struct suggestion suggest_dialect_of(inf_context *ctx, struct span name)
{
    struct suggestion suggestion = {.word = dialect_prefix(name)};
    registry_suggest_dialect(ctx, &suggestion);
    if (!suggestion.best.length)
        return suggestion;
    struct writer meant = {.heap = &ctx->heap};
    write_span(&meant, suggestion.best);
    write_span(&meant, span_between(name.start + suggestion.word.length, name.start + name.length));
    const struct op_kind *kind =
        meant.failed ? NULL : registry_op(ctx, (struct span){meant.bytes, meant.length});
    writer_release(&meant);
    return kind && kind->traits & OP_REGISTERED ? suggestion : (struct suggestion){0};
}

bool verify_unregistered_op(inf_context *ctx, struct place place, struct span name)
{
    struct span prefix = dialect_prefix(name);
    const struct dialect *dialect =
        prefix.length < name.length ? registry_dialect(ctx, prefix) : NULL;
    return !dialect || dialect->is_open || report_unknown_op(ctx, place, name);
}
