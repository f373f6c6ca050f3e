"""Programs that several tests use."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"

GROW = """\
func.func @main(%x: tensor<{b}x{t}x768xf32>, %end: tensor<?x1x768xf32>) -> tensor<?x?x768xf32> {
  %t = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?x768xf32>) -> tensor<i32>
  %y = stablehlo.concatenate %x, %x, %end, dim = 1
    : (tensor<?x?x768xf32>, tensor<?x?x768xf32>, tensor<?x1x768xf32>) -> tensor<?x?x768xf32>
  return %y : tensor<?x?x768xf32>
}
"""

ADD = """\
func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %sum = arith.addf %x, %y : tensor<?xf32>
  return %sum : tensor<?xf32>
}
"""
