/* ods_types.c - type constraints, from the trees of C++ predicates that ODS builds them of. */
#include "import/ods.h"

#include <ctype.h>
#include <string.h>

/* In a pattern, `%` is digits and commas, which replace the `%` of the constraint. */
static const struct {
    const char *pattern, *constraint;
} predicates[] = {
    {"true", "Any"},
    {"$_self.isSignlessInteger(%)", "i%"},
    {"$_self.isSignedInteger(%)", "si%"},
    {"$_self.isUnsignedInteger(%)", "ui%"},
    {"$_self.isInteger(%)", "(Integer and Width(%))"},
    {"$_self.isSignlessInteger()", "Signless"},
    {"$_self.isSignedInteger()", "Signed"},
    {"$_self.isUnsignedInteger()", "Unsigned"},
    {"$_self.isSignlessIntOrIndex()", "(Signless or index)"},
    {"$_self.isF%()", "f%"},
    {"$_self.isBF16()", "bf16"},
    {"isa<BFloat16Type>($_self)", "bf16"},
    {"isa<FloatTF32Type>($_self)", "tf32"},
    {"isa<IndexType>($_self)", "index"},
    {"isa<NoneType>($_self)", "`none`"},
    {"isa<IntegerType>($_self)", "Integer"},
    {"isa<FloatType>($_self)", "Float"},
    {"isa<ComplexType>($_self)", "Complex"},
    {"isa<TupleType>($_self)", "Tuple"},
    {"isa<FunctionType>($_self)", "FunctionType"},
    {"isa<ShapedType>($_self)", "Shaped"},
    {"isa<TensorType>($_self)", "Tensor"},
    {"isa<RankedTensorType>($_self)", "RankedTensor"},
    {"isa<UnrankedTensorType>($_self)", "(Tensor and not Ranked)"},
    {"isa<BaseMemRefType>($_self)", "MemRef"},
    {"isa<MemRefType>($_self)", "RankedMemRef"},
    {"isa<UnrankedMemRefType>($_self)", "(MemRef and not Ranked)"},
    {"isa<VectorType>($_self)", "Vector"},
    {"isa<FixedVectorType>($_self)", "(Vector where not any(scalable(self)))"},
    {"isa<ScalableVectorType>($_self)", "(Vector where any(scalable(self)))"},
    {"cast<VectorType>($_self).allDimsScalable()", "(Vector where all(scalable(self)))"},
    {"cast<VectorType>($_self).getRank()>0", "not Rank(0)"},
    {"cast<VectorType>($_self).getRank()==%", "Rank(%)"},
    {"cast<VectorType>($_self).getNumElements()==%", "(Vector where element_count(self) == %)"},
    {"cast<VectorType>($_self).getShape()==ArrayRef<int64_t>({%})",
     "(Vector where shape(self) == [%])"},
    {"cast<ShapedType>($_self).hasRank()", "Ranked"},
    {"cast<ShapedType>($_self).hasStaticShape()", "Static"},
    {"cast<ShapedType>($_self).getRank()==%", "Rank(%)"},
};

static const struct translation unrecognized = {"Any", true};

static const char *apply_row(const struct ods *ods, size_t row, const char *code)
{
    const char *pattern = predicates[row].pattern, *constraint = predicates[row].constraint;
    size_t before = strcspn(pattern, "%");
    if (!pattern[before])
        return strcmp(code, pattern) == 0 ? constraint : NULL;
    if (strncmp(code, pattern, before) != 0)
        return NULL;
    size_t digits = strspn(code + before, "0123456789,"), place = strcspn(constraint, "%");
    if (!digits || strcmp(code + before + digits, pattern + before + 1) != 0)
        return NULL;
    return outline_text(ods->outline, "%.*s%.*s%s", (int)place, constraint, (int)digits,
                        code + before, constraint + place + 1);
}

/* A test for a small float, whose class is named after it, or for a dialect's type. */
static struct translation translate_class_test(const struct ods *ods, const char *code)
{
    const char *start = after_prefix(code, "isa<"), *end = strchr(code, '>');
    if (!start || !end || strcmp(end, ">($_self)") != 0)
        return unrecognized;
    const char *name = outline_text(ods->outline, "%.*s", (int)(end - start), start);
    const char *format = after_prefix(name, "Float"), *suffix = strstr(name, "Type");
    if (format && suffix && isdigit((unsigned char)*format))
        return (struct translation){
            outline_text(ods->outline, "f%.*s", (int)(suffix - format), format), false};
    const json_t *kind = ods_find_kind(ods, name);
    const char *text = kind ? ods_kind_name(ods, kind) : NULL;
    return text && outline_knows(ods->outline, text) ? (struct translation){text, false}
                                                     : unrecognized;
}

static struct translation translate_code(const struct ods *ods, const char *source)
{
    const char *code = ods_code(ods, source);
    size_t length = strlen(code);
    if (length > 2 && *code == '(' && code[length - 1] == ')')
        code = outline_text(ods->outline, "%.*s", (int)length - 2, code + 1);
    for (size_t row = 0; row < COUNT_OF(predicates); row++) {
        const char *text = apply_row(ods, row, code);
        if (text)
            return (struct translation){text, false};
    }
    return translate_class_test(ods, code);
}

struct type_walk {
    const struct ods *ods;
    unsigned depth, steps;
};

static struct translation translate_predicate(struct type_walk *walk, const json_t *predicate);

static struct translation translate_child(struct type_walk *walk, const json_t *predicate,
                                          size_t index)
{
    const json_t *child = json_array_get(json_object_get(predicate, "children"), index);
    if (walk->depth == ODS_DEEPEST || walk->steps++ >= ODS_MOST_STEPS)
        return unrecognized;
    walk->depth++;
    struct translation translation = translate_predicate(walk, ods_resolve(walk->ods, child));
    walk->depth--;
    return translation;
}

static bool is_any(struct translation translation)
{
    return strcmp(translation.text, "Any") == 0;
}

static struct translation combine(struct type_walk *walk, const json_t *predicate, bool is_choice)
{
    struct dialect_outline *outline = walk->ods->outline;
    const char *separator = is_choice ? " or " : " and ";
    struct outline_draft draft = {0};
    bool is_partial = false;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(predicate, "children")); i++) {
        struct translation part = translate_child(walk, predicate, i);
        is_partial |= part.is_partial;
        if (is_any(part) && is_choice) {
            draft_keep(outline, &draft);
            return part;
        }
        if (!is_any(part))
            draft_add(&draft, "%s%s", count++ ? separator : "", part.text);
    }
    const char *text = count ? draft_keep(outline, &draft) : "Any";
    return (struct translation){count > 1 ? outline_text(outline, "(%s)", text) : text, is_partial};
}

/* The one change of subject that is understood: to a shaped type's element, through a lambda. */
static struct translation translate_element(struct type_walk *walk, const json_t *predicate)
{
    const struct ods *ods = walk->ods;
    const json_t *inner =
        ods_resolve(ods, json_array_get(json_object_get(predicate, "children"), 0));
    if (strcmp(ods_code(ods, ods_string(predicate, "suffix")),
               ";}(cast<ShapedType>($_self).getElementType())") != 0 ||
        strcmp(ods_string(inner, "replacement"), "elementType") != 0)
        return unrecognized;
    struct translation element = translate_child(walk, inner, 0);
    if (!is_any(element))
        element.text = outline_text(ods->outline, "Shaped of %s", element.text);
    return element;
}

static struct translation translate_predicate(struct type_walk *walk, const json_t *predicate)
{
    if (ods_is(predicate, "CPred"))
        return translate_code(walk->ods, ods_string(predicate, "predExpr"));
    if (ods_is(predicate, "And") || ods_is(predicate, "Or"))
        return combine(walk, predicate, ods_is(predicate, "Or"));
    if (ods_is(predicate, "Concat"))
        return translate_element(walk, predicate);
    if (!ods_is(predicate, "Neg"))
        return unrecognized;
    struct translation negated = translate_child(walk, predicate, 0);
    if (negated.is_partial)
        return unrecognized;
    return (struct translation){outline_text(walk->ods->outline, "not (%s)", negated.text), false};
}

/* A constraint of several words is declared once, under the name of its record. */
struct translation ods_type(const struct ods *ods, const json_t *constraint)
{
    struct type_walk walk = {.ods = ods};
    struct translation type = translate_predicate(&walk, ods_field(ods, constraint, "predicate"));
    const char *name = ods_string(constraint, "!name"),
               *summary = ods_string(constraint, "summary");
    if (!strchr(type.text, ' '))
        return type;
    if (ods_flag(constraint, "!anonymous")) {
        if (*type.text != '(')
            type.text = outline_text(ods->outline, "(%s)", type.text);
        return type;
    }
    if (!outline_find(ods->outline, name)) {
        struct outline_entry *entry = outline_add(ods->outline, "constraint", name);
        if (*summary && !strpbrk(summary, "\"\\\n"))
            entry_add(entry, outline_text(ods->outline, " \"%s\"", summary), "");
        entry_add(entry, outline_text(ods->outline, " =\n  %s", type.text), " = Any");
    }
    return (struct translation){name, type.is_partial};
}
