/* rule_test.c - odd definitions: each is refused, or rejects its op, or does what it says. */
#include "unit.h"

#include "base/memory.h"

#include <infimum/infimum.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_TEXT = 4096 };

static const char shared[] = "dialect t\n"
                             "  traits AllowsTypeRefinement\n"
                             "type !t.int(bits: i8)\n"
                             "type !t.pair(item: type, count: i64)\n"
                             "type !t.grid(sizes: shape, element: type<Float>)\n"
                             "  implements Shaped { def shape() = sizes def element() = element }\n"
                             "  verify 3 not in sizes\n";

/* The op `t.x` takes `operand` and gives a type that is to be inferred, unless there is a program.
 * What is wanted is part of the diagnostics, or else of the refined program. */
struct row {
    const char *definitions, *operand, *wanted, *program;
};

static bool append(void *text, const char *bytes, size_t length)
{
    size_t used = strlen(text);
    snprintf((char *)text + used, LONGEST_TEXT - used, "%.*s", (int)length, bytes);
    return true;
}

/* `sum_is(total, parts)` states that the parts add up to the total, which is positive. */
static const inf_term *sum_is(inf_rule *rule, const inf_term *const *arguments)
{
    size_t count;
    if (!inf_term_length(arguments[1], &count))
        return inf_rule_none(rule);
    if (!count)
        return inf_rule_unknown(rule);
    const inf_term *order[] = {inf_rule_apply(rule, "sum", &arguments[1], 1),
                               inf_rule_integer(rule, 0)};
    bool holds = inf_rule_require(rule, inf_rule_apply(rule, ">", order, 2)) &&
                 inf_rule_equate(rule, arguments[0], order[0]);
    return holds ? inf_rule_integer(rule, true) : NULL;
}

static void run_row(const struct row *row, char *output)
{
    char definitions[LONGEST_TEXT], program[LONGEST_TEXT];
    snprintf(definitions, sizeof definitions, "%s%s", shared, row->definitions);
    if (row->program)
        snprintf(program, sizeof program, "%s", row->program);
    else
        snprintf(program, sizeof program,
                 "!a = %s\nfunc.func @main(%%a: !a) {\n"
                 "%%r = \"t.x\"(%%a) : (!a) -> !infimum.unknown\nreturn\n}",
                 row->operand ? row->operand : "i32");
    inf_context *ctx = inf_context_create();
    inf_context_add_function(ctx, "sum_is", sum_is, NULL);
    inf_module *module = inf_context_load(ctx, "t.inf", definitions, strlen(definitions))
                             ? inf_module_parse(ctx, "t.mlir", 1, program, strlen(program), 0)
                             : NULL;
    if (module && inf_module_verify(module) && inf_module_refine(module, NULL, 0))
        inf_module_print(module, 0, append, output);
    for (size_t i = 0; i < inf_context_diagnostic_count(ctx); i++) {
        const char *message = inf_diagnostic_message(inf_context_diagnostic(ctx, i));
        append(output, message, strlen(message));
    }
    inf_module_destroy(module);
    inf_context_destroy(ctx);
}

static void check_rows(const struct row *rows, size_t count)
{
    size_t failures = 0;
    for (const struct row *row = rows; row < rows + count; row++) {
        char output[LONGEST_TEXT] = "";
        run_row(row, output);
        if (!strstr(output, row->wanted)) {
            print_error("%s\nshould give: %s\nbut gave: %s\n\n", row->definitions, row->wanted,
                        output);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

#define OP "op t.x(a: Any) -> (r: Any)\n  "
#define REFUSED(text, message)                     \
    {                                              \
        .definitions = (text), .wanted = (message) \
    }
#define ON(type, text, outcome)                                       \
    {                                                                 \
        .definitions = (text), .operand = (type), .wanted = (outcome) \
    }
#define RULE(text, outcome) ON("i32", OP text, outcome)
#define WITH(text, use, outcome)                                     \
    {                                                                \
        .definitions = (text), .program = (use), .wanted = (outcome) \
    }

static void nonsense_is_refused_when_it_is_loaded(void **state)
{
    (void)state;
    static const struct row rows[] = {
        REFUSED("dialect infimum", "is the library's own"),
        REFUSED("extern def floordiv(a)", "no C function has been registered"),
        REFUSED("extern interface Shaped", "expected 'def'"),
        REFUSED("op t.a(x: Any)\n  calls x with x", "no attribute 'x'"),
        REFUSED("op t.a()\n  calls `@f` with []", "expected a name"),
        REFUSED("op t.a()\n  attributes f: [symbol]\n  calls f[0] with []", "the callee must be"),
        REFUSED("op t.a()\n  attributes f: symbol? = @f\n  calls f with []", "the callee must be"),
        REFUSED("use scf\nop t.a()\n  syntax \"custom<For>()\"", "no C code provides"),
        REFUSED("type !t.a(x: i64, y: i64 and AtLeast(x))", "no visible name 'x'"),
        REFUSED("type !t.a(x: shape?)", "a 'shape' is a required parameter"),
        REFUSED("type !t.a(x: [shape])", "cannot be in a list"),
        REFUSED("type !t.a(x: shape = [1])", "can only be given as '*'"),
        REFUSED("type !t.a(x: shape)\n  syntax \"qualified($x)\"", "cannot be qualified"),
        REFUSED("op t.a()\n  attributes s: shape", "a 'shape' is a required parameter"),
        REFUSED("type !t.a\n  implements Sparsity", "only an attribute can implement"),
        REFUSED("type !t.a\n  implements IntegerLike { def width() = 1 }\n  implements FloatLike",
                "cannot be both 'IntegerLike' and 'FloatLike'"),
        REFUSED("type !t.a\n  implements Numeric\n  implements Numeric", "already implemented"),
        REFUSED("type !t.a\n  alias \"a.b\"", "an alias is one word"),
        REFUSED("type !t.a\n  let x = 1\n  verify `!t.b`\ntype !t.b\n  verify !t.a",
                "'!t.a', which is still being defined"),
        REFUSED("flags F { a = 1 } separator \"\"", "a separator is '|' or ','"),
        REFUSED("flags F { \"a|b\" = 1 }", "could not be read back"),
        REFUSED("op t.a(x: Any... by n)\n  attributes n: array<i64>", "must be an 'array<i32>'"),
        REFUSED("op t.a()\n  attributes n: i64 and AtLeast(1) = 0", "the default of 'n' is 0"),
        REFUSED("op t.a()\n  regions r\n  successors s\n  edge r -> s", "there is no region 's'"),
        REFUSED("op t.a()\n  syntax \"attr-dict\"\n  syntax \"\"", "there is already a 'syntax'"),
        REFUSED("op t.a(x: Tensor(1))", "takes no arguments"),
        REFUSED("op t.a(x: fresh)", "has no parameter for what it would constrain"),
        REFUSED("variant stablehlo.custom_call \"a\"\n  edges same", "cannot have 'edges'"),
        REFUSED("type !t.a\n  syntax \"params\"", "there are no parameters"),
        REFUSED("op t.a()\n  syntax \"custom<Function>() attr-dict\"", "must be the whole format"),
        REFUSED("enum E { a }\nattribute #t.e(e: E)\n  verify false\nop t.a()\n  attributes e: "
                "#t.e = a",
                "the default of 'e' is"),
        REFUSED("def f(a, a) = 1", "there is already a parameter 'a'"),
        REFUSED("def f(a) = Tensor(a)", "test it with 'is'"),
        REFUSED("def f(a) { folds a }", "'folds' belongs in an op"),
        REFUSED("def f(a) = \"\\q\"", "after '\\'"),
        REFUSED("interface I\n  def m()\n  def m()", "there is already a method 'm'"),
        REFUSED("interface I\n  def m(a...)", "a method cannot be variadic"),
        REFUSED("dialect u\n  annotations len", "must take an op and a name"),
    };
    check_rows(rows, COUNT_OF(rows));
}

static void ill_typed_rules_reject_their_op(void **state)
{
    (void)state;
    static const struct row rows[] = {
        RULE("verify [1][1]", "index 1 is out of range for [1]"),
        RULE("verify [1][0:2]", "index 2 is out of range for [1]"),
        RULE("verify 1 + \"s\"", "s is not an integer"),
        RULE("verify 1 in 2", "2 is not a list"),
        RULE("verify 1 ++ []", "1 is not a list"),
        RULE("let x, y = [1]", "[1] does not have 2 items"),
        RULE("verify a.bits", "%a has no 'bits'"),
        RULE("verify rank(self)", "'t.x' has no type"),
        RULE("verify a.meet(a)", "i32 has no method 'meet'"),
        RULE("verify compatible(r, tuple([r]))", "the result would contain itself"),
        RULE("verify type(r) == !t.grid([-1], f32)", "needs 'sizes' to be `shape`"),
        ON("tuple<>", "op t.x(a: Any) -> (r: Numeric)\n  require type(r) == type(a)",
           "needs 'r' to be `Numeric`, but it is tuple<>"),
        RULE("attributes f: symbol = @main\n  calls f with [none]",
             "must pass one of its operands as argument 0"),
        WITH("attribute #t.a\n  implements Synonym { def meaning() = 1 }", "#a = #t.a",
             "needs an attribute as its meaning, not 1"),
        WITH("type !t.a\n  implements FloatLike { def format() = i8 }", "!a = !t.a",
             "needs a builtin float type"),
        WITH("type !t.a\n  implements IntegerLike { def width() = -1 }", "!a = !t.a",
             "needs a width from 0"),
        WITH("type !t.a(n: i64)\n  implements Refinable { def meet(x) = f32 def join(x) = f32 }\n"
             "op t.x() -> (a: Any, b: Any)\n  traits CompatibleTypes",
             "%r:2 = \"t.x\"() : () -> (!t.a<1>, !t.a<2>)", "needs compatible types"),
        WITH("op t.x() -> (a: Any, b: Any)\n  traits ResultSegments",
             "%r = \"t.x\"() {resultSegmentSizes = array<i32: 1, 0>} : () -> i1",
             "takes one result for 'b', but has 0"),
        WITH("flags F { both = 3 }\nop t.x()\n  attributes f: F",
             "\"t.x\"() {f = 1 : i32} : () -> ()", "needs 'f' to be `F`"),
    };
    check_rows(rows, COUNT_OF(rows));
}

static void an_op_has_the_parts_that_it_declares(void **state)
{
    (void)state;
#define USE(operands, attributes, types) \
    "%a = \"u.a\"() : () -> i1\n\"t.x\"(" operands ") {" attributes "} : (" types ") -> ()\n"
    static const struct row rows[] = {
        WITH("op t.x(a: Any..., b: Any...)", USE("%a", "operandSegmentSizes = array<i32: 1>", "i1"),
             "needs 2 lengths in 'operandSegmentSizes', but has 1"),
        WITH("op t.x(a: Any..., b: Any...)\n  traits EqualSegments", USE("%a", "", "i1"),
             "needs 2 equally long lists of operands, but has 1"),
        WITH("op t.x(a: Any... by n)\n  attributes n: array<i32>",
             USE("%a", "n = array<i32: 2>", "i1"), "has 1 value for 'a', but its 'n' add up to 2"),
        WITH("op t.x(a: Any?)", USE("%a, %a", "", "i1, i1"), "takes at most one operand for 'a'"),
        WITH("op t.x(a: Any)\n  edge entry -> exit with a", USE("%a", "", "i1"),
             "1 values where 0 are expected"),
        WITH("op t.x(a: Any)\n  attributes f: symbol = @f\n  calls f with a", USE("%a", "", "i1"),
             "calls @f, which is not defined"),
        WITH("op t.x(a: Any)\n  attributes f: symbol = @f\n  calls f with a",
             USE("%a", "", "i1") "func.func private @f()",
             "has 1 arguments and 0 results, but its callee has 0 and 0"),
        WITH("op t.x(a: tensor<2xi1>)",
             "%a = \"u.a\"() : () -> tensor<3xi1>\n\"t.x\"(%a) : (tensor<3xi1>) -> ()",
             "needs 'a' to be `tensor<2xi1>`"),
        RULE("verify rank(r) == -1", "the result would have rank -1"),
    };
    check_rows(rows, COUNT_OF(rows));
}

static void runaway_rules_meet_a_limit(void **state)
{
    (void)state;
#define REPEATED(step) "verify f(a, 200)\ndef f(x, n) = n == 0 or f(" step ", n - 1)"
    static const struct row rows[] = {
        RULE(REPEATED("[x, x]"), "builds too large a list"),
        RULE(REPEATED("[[[x]]]"), "builds too deep a list"),
        RULE(REPEATED("tuple([x, x, x, x])"), "builds too large a type"),
        RULE(REPEATED("tuple([tuple([x])])"), "builds too deep a type"),
        RULE("verify a is I\ninterface I\nimplement I for I or I", "nests more than"),
        RULE("verify !t.a\ntype !t.a\n  verify !t.a", "nests more than"),
        RULE("verify meet(!t.a(1), !t.a(2))\ntype !t.a(n: i64)\n  implements Refinable {\n"
             "    def meet(x) = meet(self, x) or meet(x, self)  def join(x) = x }",
             "has met a limit"),
    };
    check_rows(rows, COUNT_OF(rows));
}

static void no_rule_makes_what_cannot_be_written(void **state)
{
    (void)state;
    static const struct row rows[] = {
        RULE("verify type(r) == tensor([2], tensor([], f32))",
             "it comes to tensor<2xtensor<f32>>, which does not read back"),
        ON("tensor<2xi8>", "op t.x(a: Any) -> (r: !t.grid)\n  traits SameShape, SameElementType",
           "it comes to !t.grid<2xi8>, which does not read back"),
        ON("tensor<?xf32>", "op t.x(a: tensor<{N}xf32>) -> (r: vector<{N}xf32>)",
           "-> !infimum.unknown"),
        ON("memref<2xi1, affine_map<(d) -> (d + 1)>>", OP "verify type(r) == tensor([], type(a))",
           "which does not read back"),
        WITH(
            "attribute #t.a(x: Any)\n  alias \"a\"",
            "#b = 1\n\"u.x\"() {a = #t.a<#u.v<#b>>, b = #t.a<distinct[0]<>>, c = #t.a<loc(\"x\")>, "
            "d = #t.a<affine_map<(d) -> (d)>>, e = #t.a<#t.a<1>>} : () -> ()",
            "= #t.a<#u.v<#b>>"),
        RULE("verify !t.a(none, 1)\ntype !t.a(x: i64?, y: i64?)", "it comes to !t.a<1>, which"),
        WITH("type !t.a(x: i64? = 1)\nop t.x() -> (a: Any, b: Any)\n  traits SameTypes",
             "%r:2 = \"t.x\"() : () -> (!t.a<1>, !t.a<>)", "(!t.a<>, !t.a<>)"),
    };
    check_rows(rows, COUNT_OF(rows));
}

static void types_are_inferred_from_their_parameters(void **state)
{
    (void)state;
#define TO(result) "op t.x(a: $T) -> (r: " result ")\n  "
    static const struct row rows[] = {
        ON("!t.int<7>", TO("!t.int") "verify r.bits == a.bits + 1", "-> !t.int<8>"),
        ON("!t.int<7>", TO("!t.int") "verify a.bits * 2 == type(r).bits", "-> !t.int<14>"),
        ON("i1", TO("!t.pair") "verify r.count == 2 and r.item == $T", "-> !t.pair<i1, 2>"),
        ON("i1", TO("!t.pair<$T, Any>") "verify f(r)\ndef f(x) = x.count == 2",
           "-> !t.pair<i1, 2>"),
        ON("i1", TO("!t.pair<!t.int<1>, 2>"), "-> !t.pair<!t.int<1>, 2>"),
        ON("i1", TO("!t.pair") "verify r.count == 2 and r.count == 3", "2 is not 3"),
        ON("tensor<4xi1>", TO("!t.int") "verify r.bits == size(a, 0)", "-> !t.int<4>"),

        /* What is open, or does not fit the parameter, determines nothing. */
        ON("i1", TO("!t.pair") "verify r.count == 2", "-> !infimum.unknown"),
        ON("tensor<?xi1>", TO("!t.int") "verify r.bits == size(a, 0)", "-> !infimum.unknown"),
        ON("i1", TO("!t.int") "verify r.bits == 300", "-> !infimum.unknown"),
    };
    check_rows(rows, COUNT_OF(rows));
}

static void odd_rules_do_what_they_say(void **state)
{
    (void)state;
    static const struct row rows[] = {
        /* A constraint's arguments have no meaning where a function or another op tests it. */
        ON("tensor<2xi1>",
           "op t.x(a: Any) -> (r: Rank(rank(a)))\n  traits SameShape, SameElementType\n"
           "  verify is_static(r)",
           "-> tensor<2xi1>"),
        ON("vector<2xi1>", "op t.x(a: Any) -> (r: vector<{N}xi1>)\n  traits CompatibleTypes",
           "-> vector<2xi1>"),
        ON("tuple<i1, tensor<2xi1>>", OP "traits CompatibleTypes", "-> tuple<i1, tensor<2xi1>>"),
        ON("tensor<?xi1>", OP "verify size(a, 0) > 1 and [][0] or true", "-> !infimum.unknown"),
        RULE("verify type(r) == !t.grid([2, 4], f32)", "-> !t.grid<2x4xf32>"),
        RULE("verify type(r) == !t.a([\"a\", \"b\"], true, [1, [2]], \"b\")\n"
             "flags F { a = 1, b = 2 }\nattribute #t.f(f: F)\n"
             "type !t.a(f: F, b: bool, list: Any, wrapped: #t.f)",
             "-> !t.a<a | b, true, [1, [2]], <b>>"),
        ON("tensor<2x3xi1>",
           OP "verify compatible(r, tensor([fresh()], i1)) and sum_is(size(r, 0), shape(a))\n"
              "extern def sum_is(total, parts)",
           "-> tensor<5xi1>"),
        RULE("verify sum_is(1, []) and not sum_is(1, 1) and sum_is(0, [0])\n"
             "extern def sum_is(total, parts)",
             "needs `sum_is(1, []) and"),
        WITH("dialect u\n  annotations f\ndef f(op, name) = op.n == 1\nop u.x()\n  attributes n: "
             "i64",
             "\"u.x\"() {n = 2, u.note} : () -> ()", "2 is not 1"),
    };
    check_rows(rows, COUNT_OF(rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nonsense_is_refused_when_it_is_loaded),
        cmocka_unit_test(ill_typed_rules_reject_their_op),
        cmocka_unit_test(an_op_has_the_parts_that_it_declares),
        cmocka_unit_test(runaway_rules_meet_a_limit),
        cmocka_unit_test(no_rule_makes_what_cannot_be_written),
        cmocka_unit_test(types_are_inferred_from_their_parameters),
        cmocka_unit_test(odd_rules_do_what_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
