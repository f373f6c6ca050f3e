"""The package's functions, on MLIR."""

import html
import importlib.metadata
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from programs import ADD, EXAMPLES, GROW, ROOT

import infimum
from infimum import Size

COMMAND = os.environ.get("INFIMUM", "infimum")


def array(*shape, dtype="float32"):
    return SimpleNamespace(shape=shape, dtype=dtype)


def command(*arguments):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True)


def test_shapes_are_data():
    answer = infimum.shapes(GROW)
    assert answer.results[0].shape == (Size("b"), Size("2*t + 1"), 768)
    assert answer.results[0].shape[1].evaluate({"t": 4}) == 9
    assert answer.results[0].dtype == "float32"
    assert answer.entry.argument_names == ("x", "end")
    assert answer.arguments[0] == "tensor<{b}x{t}x768xf32>"
    assert [(v.name, v.line, v.op) for v in answer.values] == [
        ("%x", 1, None),
        ("%end", 1, None),
        ("%t", 2, "stablehlo.get_dimension_size"),
        ("%y", 3, "stablehlo.concatenate"),
    ]
    assert answer.value("t").contents == (Size("t"),)
    assert answer.value("%y", "@main").contents is None
    with pytest.raises(KeyError, match="@main has no value z"):
        answer.value("z")


def test_reprs_are_readable():
    answer = infimum.shapes(GROW)
    assert repr(answer) == (
        "@main(x: tensor<{b}x{t}x768xf32>, end: tensor<{end_dim0}x1x768xf32>)"
        " -> tensor<{b}x{2*t + 1}x768xf32>\n  requires b == end_dim0"
    )
    assert repr(answer.results[0].shape) == '(Size("b"), Size("2*t + 1"), 768)'
    assert repr(answer.results[0]) == 'Type("tensor<{b}x{2*t + 1}x768xf32>")'
    assert repr(answer.value("t")) == '<Value %t : tensor<i32> = [Size("t")]>'


@pytest.mark.parametrize(
    "text",
    ["7", "-t", "b*t*t - b", "mod(t, 4)", "mod(t, b)", "ceildiv(t, b)", "max(b, 5) + min(b, t)"],
)
def test_a_size_has_the_value_of_its_text(text):
    functions = {"mod": lambda a, b: a % b, "ceildiv": lambda a, b: -(-a // b)}
    for values in ({"b": 3, "t": 10}, {"b": 7, "t": 2**70}):
        assert Size(text).evaluate(values) == eval(text, functions, values)


def test_sizes_have_a_normal_form():
    t = Size("t")
    assert {t + t + 1, Size("1 + t*2"), (4 * t + 3) // 2} == {Size("2*t + 1")}
    assert (t - t, 10 - t, (2 * t) % 2) == (0, "10 - t", 0)
    assert Size('"batch size" * t').names == {"batch size", "t"}
    with pytest.raises(KeyError, match="needs a value for t"):
        t.evaluate({"b": 1})
    assert type(t - t) is int and -t == 0 - t
    with pytest.raises(infimum.Error, match="expected a size"):
        Size("t +")


def test_what_prints_as_a_call_can_be_made_by_it():
    answer = infimum.shapes(GROW)
    (result,) = eval(repr(answer.results), vars(infimum).copy())
    assert (result, result.shape) == (answer.results[0], answer.results[0].shape)
    even = infimum.Condition("mod(t, 2) == 0")
    assert (even.names, even.evaluate({"t": 4}), even.evaluate({"t": 5})) == ({"t"}, True, False)


def test_answers_are_equal_if_they_say_the_same():
    assert len({infimum.shapes(GROW), infimum.shapes(GROW)}) == 1
    assert infimum.shapes(GROW) != infimum.shapes(GROW.replace("%y", "%z"))


def test_types_show_their_parts():
    whole = infimum.meet('tuple<tensor<?x2xcomplex<f32>, "e">, !torch.vtensor<*,si8>, ui8>')
    tensor, torch, scalar = whole.members
    assert (whole.kind, whole.shape, whole.dtype) == ("tuple", None, None)
    assert (tensor.shape, tensor.dtype, tensor.encoding) == ((None, 2), "complex64", '"e"')
    assert (torch.kind, torch.shape, torch.dtype) == ("torch.vtensor", None, "int8")
    assert "si8" in torch.parameters.values()
    assert (scalar.kind, scalar.dtype) == ("integer", "uint8")


def test_meet_and_join():
    assert infimum.meet("tensor<1x?xf32>", array(None, 3)) == "tensor<1x3xf32>"
    assert infimum.join(array(2, 3), infimum.meet(array(2, 4))).shape == (2, None)
    with pytest.raises(infimum.Error) as raised:
        infimum.meet(array(2), array(3))
    told = command("type", "meet", "tensor<2xf32>", "tensor<3xf32>")
    assert f"{raised.value}\n" == told.stderr


@pytest.mark.parametrize(
    "given, text",
    [
        (array(2, -1, "n", Size("2*n"), "n^2"), "tensor<2x?x{n}x{2*n}x{n*n}xf32>"),
        (
            array("batch size", 'a"}x{b', "in", "?"),
            r'tensor<{"batch size"}x{"a\22}x{b"}x{in}x?xf32>',
        ),
        (array("(2*n//2)", "Mod(4*n, 2)", "Max(n, n)**2"), "tensor<{n}x0x{n*n}xf32>"),
        (array(np.int64(-1), np.uint8(2), dtype=float), "tensor<?x2xf64>"),
        (array(dtype="torch.bfloat16"), "tensor<bf16>"),
        (array(1, dtype=bool), "tensor<1xi1>"),
        (array(1, dtype="float8_e4m3fn"), "tensor<1xf8E4M3FN>"),
        (SimpleNamespace(shape=None, dtype="index"), "tensor<*xindex>"),
    ],
)
def test_a_shape_and_a_dtype_are_a_type(given, text):
    assert infimum.meet(given) == text


@pytest.mark.parametrize(
    "given",
    [
        {"args": ["tensor<3xf32>", "tensor<?xf32>"]},
        {"args": (None, array(3))},
        {"args": {1: array(3)}},
        {"args": {"x": array(3)}},
        {"sizes": {"x_dim0": 3}},
        {"sizes": {Size("x_dim0"): np.int8(3)}},
        {"args": {0: array("n")}, "assume": "n == 3", "entry": "@main"},
    ],
)
def test_each_way_of_giving_a_size(given):
    assert infimum.shapes(ADD, **given).results[0].shape == (3,)
    assert "?" not in infimum.refine(ADD, **given)


@pytest.mark.parametrize("emit", ["text", "bytecode", "vhlo"])
def test_a_wrapped_functions_arguments_have_their_names(emit):
    program = """func.func @main(%arg0: tensor<?xf32>) {
      call @wrapped(%arg0) : (tensor<?xf32>) -> ()
      return
    }
    func.func private @wrapped(%arg0: tensor<?xf32> loc("ids")) { return }"""
    answer = infimum.shapes(infimum.refine(program, emit=emit), args={"ids": array(3)})
    assert (answer.entry.argument_names, answer.arguments) == (("ids",), ("tensor<3xf32>",))


def test_an_array_fits_any_kind_of_argument():
    program = "func.func @main(%x: !torch.vtensor<[?],si64>, %m: memref<?xf32>) { return }"
    answer = infimum.shapes(program, args=[array(2, dtype="int64"), array(3)])
    assert answer.arguments == ("!torch.vtensor<[2],si64>", "memref<3xf32>")


@pytest.mark.parametrize(
    "given, message",
    [
        ({"args": [array(3)]}, "takes 2 arguments, but 1 is given"),
        ({"args": {"z": array(3)}}, "'z'"),
        ({"args": {-1: array(3)}}, "no function has an argument -1"),
        ({"args": {0: array(3, dtype="int32")}}, "does not fit"),
        ({"args": {0: "tensor<"}}, "error.syntax"),
        ({"sizes": {"x_dim0": 2**63}}, "cannot be"),
        ({"sizes": {"x_dim0\0": 1}}, "NUL"),
        ({"entry": "mian"}, "did you mean 'main'"),
        ({"targets": "static"}, "error.target"),
        ({"targets": ["statik"]}, "no target"),
        ({"dialects": "absent.inf"}, "cannot read 'absent.inf'"),
    ],
)
def test_what_does_not_fit_is_an_error(given, message):
    with pytest.raises(infimum.Error, match=message):
        infimum.check(ADD, **given)


@pytest.mark.parametrize(
    "function, given, message",
    [
        (infimum.check, {"model": 3}, "a model is"),
        (infimum.check, {"args": [3, 4]}, "a type is"),
        (infimum.check, {"args": {"i8", "i16"}}, "args is"),
        (infimum.check, {"args": {1.0: "i8"}}, "the position"),
        (infimum.check, {"args": {0: array(2.0)}}, "a dimension is"),
        (infimum.check, {"sizes": "n=1"}, "sizes is"),
        (infimum.check, {"sizes": {0: 1}}, "the name of a size"),
        (infimum.check, {"sizes": {"n": 1.5}}, "the size 'n'"),
        (infimum.check, {"assume": True}, "an assumption"),
        (infimum.check, {"entry": ["main"]}, "entry is"),
        (infimum.check, {"targets": [None]}, "a target"),
        (infimum.check, {"dialects": b"toy.inf"}, "a dialect .* 'bytes'"),
        (infimum.refine, {"platform": ["cpu"]}, "platform is"),
        (infimum.summary, {"fit": "16GiB"}, "fit is"),
        (infimum.explain, {"subject": None}, "a subject"),
    ],
)
def test_what_is_of_the_wrong_kind_is_a_type_error(function, given, message):
    with pytest.raises(TypeError, match=message):
        function(**{"model": ADD, **given})


def test_a_path_may_look_like_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(infimum.Error, match="cannot read 'step .1..mlir'"):
        infimum.check("step {1}.mlir")
    path = Path("dialect 2")
    path.write_text("dialect my\nop my.nothing()\n")
    for dialect in (path, str(path)):
        infimum.check('"my.nothing"() : () -> ()', dialects=dialect, strict=True)


def test_a_view_may_have_gaps():
    doubled = bytes(byte for each in ADD.encode() for byte in (each, 0))
    assert infimum.shapes(memoryview(doubled)[::2]) == infimum.shapes(ADD)


@pytest.mark.installed
def test_an_error_prints_as_the_command_does():
    path, argument = EXAMPLES / "mlp/broken.mlir", "tensor<{b}x28x29xf32>"
    with pytest.raises(infimum.Error) as raised:
        infimum.check(path, args={6: argument})
    assert f"{raised.value}\n" == command("check", path, "--arg", f"6={argument}").stderr
    (fault,) = raised.value.diagnostics
    assert (fault.code, fault.file, fault.line) == ("dim-conflict", str(path), 17)
    assert "is given as b" in fault.notes[0].message
    assert command("--version").stdout.split()[-1] == infimum.__version__


def test_an_unchecked_op_is_not_passed_in_silence():
    program = '"acme.op"() : () -> ()'
    with pytest.warns(infimum.ModelWarning, match="warning.unchecked") as caught:
        infimum.check(program)
    assert (caught[0].filename, caught[0].message.diagnostic.code) == (__file__, "unchecked")
    with pytest.raises(infimum.Error, match="error.unchecked"):
        infimum.check(program, strict=True)


def test_errors_past_the_limit_are_counted():
    program = "".join(f'"arith.addi"() {{n = {n}}} : () -> ()\n' for n in range(200))
    with pytest.raises(infimum.Error, match=r"more diagnostics? \w+ not shown"):
        infimum.check(program)


def test_refine_gives_back_what_came_in(tmp_path):
    sizes = {"b": 2, "t": 3}
    text = infimum.refine(GROW, sizes=sizes)
    assert "-> tensor<2x7x768xf32>" in text
    assert infimum.refine(GROW.encode(), sizes=sizes) == text.encode()
    assert infimum.refine(bytearray(GROW.encode()), sizes=sizes) == bytearray(text.encode())
    for emit in ("bytecode", "vhlo"):
        binary = infimum.refine(GROW, emit=emit)
        refined = infimum.refine(memoryview(binary), sizes=sizes)
        assert refined[:16] == binary[:16] != text[:16].encode()
        assert infimum.shapes(refined).results[0].shape == (2, 7, 768)
        path = tmp_path / "model (1).mlirbc"
        path.write_bytes(binary)
        assert "-> tensor<2x7x768xf32>" in infimum.refine(str(path), sizes=sizes)
    with pytest.warns(infimum.ModelWarning, match="is not static"):
        assert "-> tensor<?x?x768xf32>" in infimum.refine(GROW, sizes=sizes, keep_signatures=True)
    with pytest.raises(ValueError, match="emit is one of"):
        infimum.refine(GROW, emit="pdf")
    with pytest.raises(infimum.Error, match="only a JAX export"):
        infimum.refine(GROW, platform="cpu")


def test_explain_takes_a_line_a_name_or_a_value():
    told = str(infimum.explain(GROW, 3))
    assert told.startswith("<text>:3:3: note: %y is tensor<{b}x{2*t + 1}x768xf32>\n")
    for subject in ("%y", "y", "@main:%y", infimum.shapes(GROW).value("y")):
        assert str(infimum.explain(GROW, subject)) == told
    assert len(infimum.explain(GROW, np.int64(1)).values) == 2
    for subject in (0, 99, "@other:%y"):
        with pytest.raises(infimum.Error, match="error.undefined.: .*no value"):
            infimum.explain(GROW, subject)


def test_explain_takes_a_layer():
    told = infimum.explain(EXAMPLES / "gpt" / "gpt.mlir", "attention/scores")
    assert "tensor<{b}x12x{t}x{t}xf32>" in told.values[0].message


def test_a_summary_is_the_commands():
    path = EXAMPLES / "gpt" / "gpt.mlir"
    summary = infimum.summary(path)
    assert summary == json.loads(command("summary", "--json", path).stdout)
    assert summary.multiply_adds == "18432*b*t*t + 123532032*b*t"
    assert "multiply_adds" in dir(summary)
    assert f"{summary}\n" == command("summary", path).stdout
    assert summary.html == command("summary", "--html", path).stdout
    assert pickle.loads(pickle.dumps(summary)).html == summary.html
    frame = summary._repr_html_()
    assert frame.count("<") == 2 and summary.html in html.unescape(frame)

    fitted = infimum.summary(path, sizes={"t": 1024}, fit=16 * 2**30, depth=1)
    assert fitted["fit"]["value"] == 79
    assert all("layers" not in layer for layer in fitted.layers)
    with pytest.raises(infimum.Error, match="these are open: b, t"):
        infimum.summary(path, fit=2**30, allow_errors=True)
    with pytest.raises(ValueError, match="fit is a positive integer"):
        infimum.summary(path, fit=np.int64(0))


def test_a_summary_of_errors_must_be_asked_for():
    with pytest.raises(infimum.Error, match="dim-conflict"):
        infimum.summary(ADD, args=[array(2), array(3)])
    summary = infimum.summary(ADD, args=[array(2), array(3)], allow_errors=True)
    assert summary.diagnostics[0]["code"] == "dim-conflict"
    assert "error[dim-conflict]" in str(summary)


def test_a_program_with_errors_is_explained_too():
    explanation = infimum.explain(ADD, "%x", args=[array(2), array(3)])
    assert [error.code for error in explanation.errors] == ["dim-conflict"]
    assert "tensor<2xf32>" in explanation.values[0].message


def test_without_an_entry_there_are_still_functions():
    answer = infimum.shapes(ADD.replace("main", "f") + ADD.replace("main", "g"))
    assert [function.name for function in answer.functions] == ["f", "g"]
    with pytest.raises(infimum.Error, match="entry="):
        _ = answer.results


def test_each_part_of_a_dump_is_checked():
    header = "// -----// IR Dump After CSE (cse) //----- //\n"
    with pytest.raises(infimum.Error, match="<text>:8:"):
        infimum.check(header + ADD + header + ADD.replace("addf", "addi"))
    with pytest.raises(infimum.Error, match="has several"):
        infimum.shapes(header + ADD + header + ADD)


def test_text_stays_text():
    program = r'func.func @"a\22\0A\FF\\é"(%x: i8) { return }'
    assert infimum.shapes(program).entry.name == 'a"\n\udcff\\é'


@pytest.mark.installed
def test_a_users_dialect_is_loaded():
    dialect, layer = EXAMPLES / "tutorial/toy.inf", EXAMPLES / "tutorial/layer.mlir"
    for dialects in ([dialect], str(dialect), dialect.read_text()):
        answer = infimum.shapes(layer, dialects=dialects, args={0: array("b", 4)})
        assert answer.results[0].shape == (Size("floordiv(b, 2)"), 3)
    assert answer.requires == ("mod(b, 2) == 0",)
    assert [answer.requires[0].evaluate({"b": b}) for b in (4, 5)] == [True, False]
    with pytest.raises(infimum.Error, match="needs an even number of rows"):
        infimum.check(layer, dialects=dialect, args={0: array(5, 4)})
    assert infimum.meet("!toy.tensor<?xf32>", "!toy.tensor<2xf32>", dialects=dialect).shape == (2,)


def test_neither_jax_nor_onnx_is_imported():
    script = f"""
import sys, infimum
infimum.refine({str(EXAMPLES / "onnx/position_table.onnx")!r})
print(infimum.shapes({str(ROOT / "tests/lit/vhlo/Inputs/exported.bin")!r}).results)
print({{"jax", "onnx", "numpy"}} & set(sys.modules))"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == '(Type("tensor<f32>"),)\nset()\n'


@pytest.mark.installed
def test_an_installation_is_whole_and_self_contained():
    if "site-packages" not in infimum.__file__:
        pytest.skip("the package is in its build folder")
    distribution = importlib.metadata.distribution("infimum")
    assert "Tag: cp310-abi3-linux" in distribution.read_text("WHEEL")
    assert {"py.typed", "_native.pyi"} <= {file.name for file in distribution.files}
    for binary in (infimum._native.__file__, COMMAND):
        needed = subprocess.check_output(["objdump", "-p", binary], text=True).split("NEEDED")[1:]
        assert {entry.split()[0] for entry in needed} <= {"libc.so.6", "libm.so.6"}
