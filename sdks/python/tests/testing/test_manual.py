import re
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def test_the_manuals_example_passes(tmp_path):
    page = (PACKAGE.parents[1] / "docs/python-testing.md").read_text()
    (tmp_path / "test_refund.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--disable-plugin-autoload",
        "-Werror",
        f"-opythonpath={PACKAGE / 'src'}",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "2 passed" in result.stdout, result.stdout
