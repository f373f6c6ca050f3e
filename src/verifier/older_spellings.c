/* older_spellings.c - finding the row for an op that has failed. */
#include "verifier/older_spellings.h"

#include "definitions/definition.h"
#include "definitions/expression.h"
#include "type_syntax/scanner.h"

/* An op that has been made, or else its text. */
struct suspect {
    struct span name;
    const inf_op *op;
    struct span text;
};

static bool lists(const char *ops, struct span name)
{
    for (const char *at = ops; *at; at += *at == ' ') {
        struct span listed = {at, strcspn(at, " ")};
        size_t stem = listed.length - 1;
        if (at[stem] == '*' ? name.length > stem && !memcmp(at, name.start, stem)
                            : span_equals(listed, name))
            return true;
        at += listed.length;
    }
    return false;
}

static bool has_word(const struct suspect *suspect, const char *word)
{
    if (suspect->op)
        return op_attribute(suspect->op, word);
    const char *end = suspect->text.start + suspect->text.length;
    for (const char *at = suspect->text.start; at < end; at++) {
        struct span found = span_between(at, identifier_end(at));
        if (span_is(found, word) && at[-1] != '%')
            return true;
        at += found.length;
    }
    return false;
}

static uint32_t count_operands(const struct suspect *suspect)
{
    uint32_t count = suspect->op ? suspect->op->operand_count : 0;
    for (size_t i = 0; i < suspect->text.length; i++)
        count += suspect->text.start[i] == '%';
    return count;
}

static bool has_elements_for_array(const inf_op *op)
{
    const struct definition *definition = op_has(op, OP_REGISTERED) ? op_definition(op) : NULL;
    for (uint32_t i = 0; definition && i < definition->member_count; i++) {
        const struct member *member = &definition->members[i];
        const inf_attr *value = member->role == ROLE_ATTRIBUTE ? op_property(op, member) : NULL;
        if (value && value->kind == ATTR_DENSE &&
            constraint_storage(member->constraint)->kind == CONSTRAINT_DENSE_ARRAY)
            return true;
    }
    return false;
}

static bool shows_sign(const struct suspect *suspect, const struct older_spelling *row)
{
    const inf_attr *value = suspect->op && row->word ? op_attribute(suspect->op, row->word) : NULL;
    switch (row->sign) {
    case OLDER_STRING:
        return value && value->kind == ATTR_STRING;
    case OLDER_I64:
        return value && value->kind == ATTR_INTEGER && value->type->width == 64;
    case OLDER_ATTRIBUTE:
        return has_word(suspect, row->word);
    case OLDER_DENSE:
        return suspect->op && has_elements_for_array(suspect->op);
    case OLDER_NO_KEYWORD:
        return !suspect->op && *suspect->text.start != '"' && !has_word(suspect, row->word);
    case OLDER_NO_ATTRIBUTE:
        return suspect->op && !has_word(suspect, row->word);
    case OLDER_OPERANDS:
        return count_operands(suspect) == row->operand_count;
    default:
        return true;
    }
}

bool is_older_op_name(struct span name)
{
    for (const struct older_spelling *row = older_spellings; row->ops; row++)
        if (row->sign == OLDER_NAME && lists(row->ops, name))
            return true;
    return false;
}

static void note_row(inf_context *ctx, struct place place, const struct suspect *suspect)
{
    const struct older_spelling *row = older_spellings;
    while (row->ops && !(lists(row->ops, suspect->name) && shows_sign(suspect, row)))
        row++;
    if (row->ops)
        report_note(&ctx->diagnostics, place, "this is an older spelling, from %s; %s",
                    row->version, row->now);
}

void note_older_text(inf_context *ctx, struct place place, struct span name, struct span text)
{
    note_row(ctx, place, &(struct suspect){.name = name, .text = text});
}

bool note_older_op(const inf_module *module, const inf_op *op)
{
    note_row(module->context, op_place(module, op),
             &(struct suspect){.name = name_span(op->kind->name), .op = op});
    return false;
}
