"""Uses the page of `summary --html` in a real browser.

INFIMUM names the command. SCREENSHOTS, if set, is a folder for a picture of each page.
"""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

ROOT = Path(__file__).resolve().parents[2]
INFIMUM = os.environ.get("INFIMUM", ROOT / "build" / "infimum")
GPT = ROOT / "examples" / "gpt" / "gpt.mlir"
MATRIX = "tensor<?x4xf32>"


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def show(self, model: Path | str, *flags: str, status: int = 0, **view: int | str) -> Browser:
        if isinstance(model, str):
            text, model = model, self.folder / "model.mlir"
            model.write_text(text)
        self.page = self.folder / f"{self._testMethodName}.html"
        run = subprocess.run([INFIMUM, "summary", model.name, "--html", "-o", self.page, *flags],
                             cwd=model.parent, capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stderr)
        self.browser.open(self.page, **view)
        return self.browser

    def tearDown(self) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.screenshot(Path(folder, f"{self._testMethodName}.png"))
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(self.browser.seen("Log.entryAdded"), [])
        requests = self.browser.seen("Network.requestWillBeSent")
        self.assertEqual([each["request"]["url"] for each in requests], [self.page.as_uri()])

    def selected(self) -> str:
        return self.browser.texts("#detail dd")[0]

    def test_fields_update_shapes_and_costs(self) -> None:
        page = self.show(GPT, height=800)
        self.assertEqual(page.texts("#outputs dd"), ["f32[1, 128, 50257]"])
        page.press("Tab", "8", "Tab", *"1024")
        self.assertEqual(page.texts("#outputs dd"), ["f32[8, 1024, 50257]"])
        self.assertIn("f32[8, 1024, 768]", page.texts("#rows code"))
        self.assertIn("850 G", page.texts("#rows .cost"))
        self.assertEqual(page.texts("output"), ["1.17 T", "2.16 GiB"])
        run = subprocess.run([INFIMUM, "summary", GPT, "--json", "--size", "b=8,t=1024"],
                             capture_output=True, check=True)
        exact = json.loads(run.stdout)
        shown = page.evaluate("[...document.querySelectorAll('output')].map((e) => e.title)")
        self.assertEqual(shown, [f"{int(exact[key]):,}" for key in ["multiply_adds", "peak_bytes"]])
        page.press("/", *"attention", "Enter", "ArrowRight", "ArrowDown", "ArrowDown")
        self.assertEqual(self.selected(), "blocks/closed_call/attention/scores")

    def test_a_requirement_breaks(self) -> None:
        page = self.show(GPT, scheme="dark")
        self.assertEqual(page.texts(".broken"), [])
        page.press("Tab", "Tab", *"1025")
        self.assertEqual(page.texts(".broken"), ["t <= 1024"])
        self.assertIn("it requires t <= 1024", page.texts("#verdict")[0])
        self.assertEqual(page.evaluate("document.querySelector('[aria-invalid=true]').name"), "t")
        page.press(*["Backspace"] * 4)
        self.assertEqual(page.texts("#verdict, output"), ["Give a whole number for t.", "?", "?"])
        page.press(*"2048")
        self.assertEqual(page.texts("#peak-plot text")[5], "1024")

    def test_both_schemes(self) -> None:
        colours = [self.show(GPT, scheme=scheme, width=420).evaluate(
            "getComputedStyle(document.body).backgroundColor") for scheme in ["dark", "light"]]
        self.assertEqual(colours, ["rgb(18, 21, 26)", "rgb(246, 247, 249)"])
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 420)

    def test_plots_keep_to_the_requirements(self) -> None:
        page = self.show(GPT, "--assume", "mod(t, 48) == 0")
        label = "document.querySelector('svg').getAttribute('aria-label')"
        self.assertEqual(page.texts("#inputs dd"), ["i32[1, 48]"])
        self.assertEqual(page.evaluate(label), "Multiply-adds against t: up to 24.4 G by 192")
        self.assertEqual(page.evaluate("document.querySelector('polyline').points.length"), 4)
        page.point("#multiply-adds-plot", "mouseMoved")
        self.assertEqual(page.texts(".reading")[0], "12.0 G at t = 96")
        page.evaluate("document.querySelector('#axis').focus()")
        page.press("ArrowUp")
        self.assertIn("against b", page.evaluate(label))

    def test_a_fit_starts_its_field(self) -> None:
        page = self.show('func.func @main(%x: tensor<{"batch size"}x{t}xf32>) {\n  return\n}\n',
                         "--size", "t=4", "--fit", "160")
        self.assertEqual(page.texts("#fields label, #requirements li"), ['"batch size"'])
        self.assertEqual(page.texts("#inputs dd"), ["f32[10, 4]"])
        page.press("Tab", *"4" + "0" * 30)
        self.assertEqual(page.texts("#peak"), ["6.40e31 B"])

    def test_a_pinned_size_is_not_the_axis(self) -> None:
        page = self.show("func.func @main(%x: tensor<{b}x{t}xf32>) {\n"
                         "  %y = tensor.cast %x : tensor<?x?xf32> to tensor<?x4xf32>\n"
                         "  return\n}\n")
        self.assertEqual(page.texts("#requirements li"), ["t == 4"])
        self.assertEqual(page.evaluate("document.querySelector('#axis').value"), "b")

    def test_keys_and_clicks_move_through_the_tree(self) -> None:
        page = self.show(GPT)
        page.press("/", "ArrowDown", "End")
        self.assertEqual(self.selected(), "head")
        page.press("Home", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowRight")
        self.assertEqual(self.selected(), "blocks/dynamic_slice")
        page.press("ArrowLeft", "ArrowLeft")
        self.assertEqual(len(page.texts("#rows .row")), 3)
        page.point("#row-0", "mousePressed", "mouseReleased")
        self.assertEqual(self.selected(), "embed")
        self.assertGreater(len(page.texts("#rows .row")), 3)

    def test_a_conflict_has_its_chain(self) -> None:
        page = self.show(ROOT / "examples" / "mlp" / "broken.mlir", status=1)
        self.assertIn("must keep the number of elements", page.texts(".error h2")[0])
        self.assertIn("stablehlo.concatenate", "".join(page.texts(".error li pre")))

    def test_an_invalid_program_has_only_its_errors(self) -> None:
        page = self.show("func.func @main(%x: tensor<2x3xf32>) {\n"
                         '  %y = "stablehlo.dot"(%x, %x) : (tensor<2x3xf32>, tensor<2x3xf32>)'
                         " -> tensor<2x3xf32>\n  return\n}\n", status=1)
        self.assertIn("contracts sizes that differ", page.texts(".error h2")[0])
        self.assertTrue(page.evaluate("document.querySelector('#model').hidden"))

    def test_names_stay_text(self) -> None:
        name = "<!--<script><b>bold</b></script>{{page.js}}&amp;"
        page = self.show(f'func.func @main(%0: tensor<{{"<i>a b"}}x4xf32> loc("{name}")) {{\n'
                         f'  %1 = "acme.<u>"(%0) : ({MATRIX}) -> {MATRIX} loc("<em>\\07\\FF")\n'
                         "  return\n}\n")
        self.assertEqual(page.texts("#inputs dt, #inputs dd"), [name, "f32[1, 4]"])
        self.assertEqual(page.texts("#rows .name"), ["<em>\\x07\\xFFacme.<u>"])
        self.assertIn("'acme.<u>' has no rule", page.texts("#uncounted li")[0])
        self.assertEqual(page.texts("b, i, u, em"), [])

    def test_only_rows_in_view_exist(self) -> None:
        ops = "".join(f'%v{i + 1} = stablehlo.tanh %v{i} : {MATRIX} loc("op{i}")\n'
                      for i in range(20000))
        page = self.show(f"func.func @main(%v0: {MATRIX}) {{\n{ops}return\n}}\n")
        self.assertLess(len(page.texts("*")), 500)
        page.press("/", "ArrowDown", "End")
        self.assertEqual(self.selected(), "op19999")
        self.assertEqual(len(page.texts("[aria-selected=true]")), 1)
        page.press("/", *"op1234")
        self.assertEqual(page.texts("#matches"), ["11 found"])


if __name__ == "__main__":
    unittest.main()
