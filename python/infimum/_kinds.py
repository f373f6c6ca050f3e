"""The kinds of object that a model may be. None is told by importing its package."""

import os
from typing import Any

from ._files import is_path, read_file
from ._jax import export_of_bytes, export_of_object
from ._jobs import decode, encode, switches, wrong_kind
from ._models import PADDING, Model, text_or_bytes


def is_exported(model: object) -> bool:
    return hasattr(model, "mlir_module_serialized") and hasattr(model, "in_avals")


def is_model_proto(model: object) -> bool:
    return getattr(getattr(model, "DESCRIPTOR", None), "full_name", None) == "onnx.ModelProto"


def of_file(path: Any) -> Model:
    name, padded = os.fsdecode(path), read_file(path, PADDING)
    return export_of_bytes(name, padded, bytes) or Model(
        name, padded, text_or_bytes, switches(is_file=True, mlir_as_text=True)
    )


def of_bytes(data: bytes | bytearray | memoryview) -> Model:
    kind = bytearray if isinstance(data, bytearray) else bytes
    padded = b"".join([data if memoryview(data).c_contiguous else bytes(data), PADDING])
    return export_of_bytes("<bytes>", padded, kind) or Model(
        "<bytes>", padded, lambda program, _: kind(program)
    )


def of_model_proto(proto: Any) -> Model:
    """The name's ending tells the format even of a model that is empty."""
    return Model(
        "model.onnx",
        proto.SerializeToString() + PADDING,
        lambda program, _: type(proto).FromString(program),
    )


def of_binding(module: Any) -> Model:
    """Only the generic form is the same in every version of MLIR and of its dialects."""
    operation = module.operation
    text = operation.get_asm(print_generic_op_form=True, enable_debug_info=True)

    def restore(program: bytes, _: str) -> Any:
        if not hasattr(module, "opview"):  # a Module, and no op
            return type(module).parse(decode(program), context=operation.context)
        parsed = type(operation).parse(decode(program), context=operation.context).operation
        return parsed if type(module) is type(operation) else parsed.opview

    return Model("<module>", encode(text) + PADDING, restore, switches(generic=True))


def model_of(model: object) -> Model:
    if is_path(model):
        return of_file(model)
    if isinstance(model, str):
        return Model("<text>", encode(model) + PADDING, text_or_bytes)
    if isinstance(model, bytes | bytearray | memoryview):
        return of_bytes(model)
    if is_exported(model):
        return export_of_object(model)
    if is_model_proto(model):
        return of_model_proto(model)
    if hasattr(getattr(model, "operation", None), "get_asm"):
        return of_binding(model)
    kinds = "a path, MLIR text, bytes, a jax.export.Exported, an onnx.ModelProto or an MLIR module"
    raise wrong_kind(f"a model is {kinds}", model)
