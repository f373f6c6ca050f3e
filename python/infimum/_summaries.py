"""What `summary` returns."""

import html
import json
from typing import Any

from ._jobs import Reply, decode


class Summary(dict[str, Any]):
    """The command's JSON, whose keys are attributes too.

    It prints as the command's table, and a notebook shows it as the page that `html` has.
    """

    text: str
    html: str

    def __getattr__(self, key: str) -> Any:
        if key in self:
            return self[key]
        raise AttributeError(f"the summary has no '{key}'")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """A frame keeps the page's script and styles apart from the notebook's."""
        return (
            '<iframe sandbox="allow-scripts" title="Model summary" '
            f'style="width: 100%; height: 900px; border: 0" srcdoc="{html.escape(self.html)}">'
            "</iframe>"
        )


def read_summary(reply: Reply) -> Summary:
    text, data, page, _ = decode(reply.body).split("\0")
    errors = [f"{each}\n" for each in reply.diagnostics if each.severity == "error"]
    summary = Summary(json.loads(data))
    summary.text, summary.html = "".join([*errors, text]).rstrip("\n"), page
    return summary
