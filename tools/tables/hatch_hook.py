"""The build hook: builds the tables, and puts the resources and the manual into the wheel."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TablesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, "-m", "tools.tables"], cwd=self.root, check=True)
        if version != "editable":  # which reads them from the checkout
            build_data["force_include"]["resources"] = "predictive_editor/resources"
            for path in self.config["manual"]:
                build_data["force_include"][path] = f"predictive_editor/manual/{path}"
