/* likeness.c - `like`, `since` and `until`. */
#include "interpreter/likeness.h"

#include "interpreter/attributes.h"
#include "interpreter/evaluate.h"
#include "interpreter/members.h"

static const inf_attr *prefixed_attribute(inf_rule *rule, const struct name *name)
{
    const struct name *prefix = rule->like->prefix;
    return op_attribute(rule->op, prefix && prefix->length
                                      ? rule_text(rule, "%s%s", prefix->text, name->text)
                                      : name->text);
}

/* Values go by their order, and attributes by their names. */
static const inf_term *usual_member(inf_rule *rule, const struct member *member)
{
    const inf_op *op = rule->op;
    if (member->role == ROLE_ATTRIBUTE)
        return term_of_attr(rule, prefixed_attribute(rule, member->name), member->constraint);
    uint32_t total = member->role == ROLE_OPERAND  ? op->operand_count
                     : member->role == ROLE_RESULT ? op->result_count
                     : member->role == ROLE_REGION ? op->region_count
                                                   : op->successor_count;
    const inf_term *list =
        term_slice(rule, op, member->role, trailing_slice(rule->like->op, member, total));
    return !list || member->arity >= ARITY_VARIADIC ? list
           : list->count                            ? list->items[0]
                                                    : &none_term;
}

struct activation {
    const struct definition *definition;
    const inf_term **locals, **op_locals, **members;
    const struct likeness *like;
    const inf_term **given;
};

/* Returns the one that was active. */
static struct activation activate(inf_rule *rule, struct activation next)
{
    struct activation last = {rule->definition, rule->locals, rule->op_locals,
                              rule->members,    rule->like,   rule->given};
    rule->definition = next.definition;
    rule->locals = next.locals;
    rule->op_locals = next.op_locals;
    rule->members = next.members;
    rule->like = next.like;
    rule->given = next.given;
    return last;
}

bool execute_like(inf_rule *rule, const struct likeness *likeness)
{
    const struct definition *model = likeness->op;
    const inf_term **given = term_items(rule, model->member_count);
    const inf_term **members = term_items(rule, model->member_count);
    const inf_term **locals = term_items(rule, FIRST_OP_LOCAL + model->local_count);
    if (!given || !members || !locals)
        return false;
    for (uint32_t i = 0; likeness->members && i < model->member_count; i++)
        if (likeness->members[i] && !(given[i] = evaluate_expression(rule, likeness->members[i])))
            return false;

    locals[LOCAL_SELF] = rule->op_locals[LOCAL_SELF];
    struct activation outer =
        activate(rule, (struct activation){model, locals, locals, members, likeness, given});
    bool holds = rule_descend(rule);
    for (uint32_t i = 0; holds && i < model->member_count; i++)
        holds = given[i] || (given[i] = usual_member(rule, &model->members[i]));
    if (holds) {
        holds = state_definition(rule);
        rule->depth--;
    }
    activate(rule, outer);
    return holds;
}

const inf_term *like_values(inf_rule *rule, enum role role)
{
    const struct definition *definition = rule->definition;
    const inf_term **items = term_items(rule, definition->member_count);
    for (uint32_t i = 0; items && i < definition->member_count; i++)
        items[i] = definition->members[i].role == role ? rule->given[i] : &none_term;
    return term_flatten(rule, term_list(rule, items, definition->member_count));
}

int64_t rule_version(const inf_rule *rule)
{
    struct name_list names = rule->definition->dialect->version_attributes;
    for (const inf_op *op = rule->op; op; op = op_parent(op)) {
        for (uint32_t i = 0; op->attributes && i < names.count; i++) {
            const inf_attr *version = dictionary_find(op->attributes, name_span(names.items[i]));
            if (version && version->kind == ATTR_INTEGER)
                return version->integer;
        }
    }
    return LATEST_VERSION;
}

static bool is_present(inf_rule *rule, const struct member *member)
{
    if (rule->like)
        return rule->given[member - rule->definition->members]->kind != TERM_NONE;
    if (member->role == ROLE_ATTRIBUTE)
        return op_property(rule->op, member);
    const inf_term *term = term_member(rule, rule->op_locals[LOCAL_SELF], member);
    return term && term->kind != TERM_NONE && (term->kind != TERM_LIST || term->count);
}

bool check_versions(inf_rule *rule, const struct versions *versions)
{
    long long version = rule_version(rule), since = versions->since, until = versions->until;
    const struct name *name = versions->member;
    bool exists = version >= since && version <= until;
    bool is_given = !name || is_present(rule, definition_member(rule->definition, name_span(name)));
    if (exists ? is_given || !versions->is_required : !is_given)
        return true;
    const char *here =
        version == LATEST_VERSION ? "the latest version" : rule_text(rule, "version %lld", version);
    if (exists)
        return inf_rule_fail(rule, "needs '%s' in %s", name->text, here);
    return inf_rule_fail(rule, "%s %s version %lld, but this is %s",
                         name ? rule_text(rule, "has '%s' only", name->text) : "exists only",
                         version < since ? "since" : "until", version < since ? since : until,
                         here);
}
