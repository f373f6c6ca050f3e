"""Models of the `onnx` package."""

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

import infimum


def flatten(rows):
    """Reshapes batch x 4 x 6 to batch x 24, and multiplies that by a matrix with so many rows."""
    graph = helper.make_graph(
        [
            helper.make_node("Reshape", ["images", "target"], ["flat"], name="flatten"),
            helper.make_node("MatMul", ["flat", "weights"], ["scores"], name="head"),
        ],
        "classifier",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, ["batch", 4, 6])],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, None)],
        [
            numpy_helper.from_array(np.array([0, 24], np.int64), "target"),
            numpy_helper.from_array(np.ones((rows, 10), np.float32), "weights"),
        ],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)])


def sizes_of(info):
    return [size.dim_param or size.dim_value for size in info.type.tensor_type.shape.dim]


@pytest.mark.installed
def test_the_fault_in_a_model_is_found():
    infimum.check(flatten(24))
    with pytest.raises(infimum.Error, match="'onnx.MatMul'.*(24.*25|25.*24)") as raised:
        infimum.check(flatten(25))
    (fault,) = raised.value.diagnostics
    assert fault.code == "dim-conflict"
    assert "'head'" in fault.notes[0].message


def test_values_have_their_own_names():
    answer = infimum.shapes(flatten(24))
    assert answer.value("flat").shape == (infimum.Size("batch"), 24)
    assert answer.value("target").contents == (0, 24)
    assert "tensor<{batch}x24xf32>" in str(infimum.explain(flatten(24), "flat"))


def test_a_percent_sign_may_be_part_of_a_name():
    model = flatten(24)
    model.graph.node[1].output[0] = model.graph.output[0].name = "%flat"
    answer = infimum.shapes(model)
    assert (answer.value("flat").shape[1], answer.value("%flat").shape[1]) == (24, 10)


def test_a_model_comes_back_as_one():
    model = flatten(24)
    refined = infimum.refine(model, args={"images": np.zeros((8, 4, 6), np.float32)})
    onnx.checker.check_model(refined, full_check=True)
    assert sizes_of(refined.graph.output[0]) == [8, 10]
    assert refined.graph.initializer[-1] == model.graph.initializer[-1]
    assert model == flatten(24)
    assert sizes_of(infimum.refine(model).graph.output[0]) == ["batch", 10]
    assert '"onnx.MatMul"' in infimum.refine(model, emit="text")


def test_a_file_finds_its_external_data(tmp_path):
    path = tmp_path / "model.onnx"
    onnx.save(flatten(24), str(path), save_as_external_data=True, size_threshold=0)
    assert infimum.shapes(path).value("flat").shape == ("batch", 24)
    with pytest.warns(infimum.ModelWarning, match="keeps its weights in"):
        refined = onnx.load_from_string(infimum.refine(path, sizes={"batch": 2}))
    assert sizes_of(refined.graph.output[0]) == [2, 10]


def test_an_empty_model_is_refused():
    with pytest.raises(infimum.Error, match="not an ONNX model"):
        infimum.check(onnx.ModelProto())
