"""What tools/lowest.py installs."""

from pathlib import Path

import pytest
from tools.lowest import lowest_versions

SAMPLE = """
build-system.requires = ["maker>=3.1"]
[project]
name = "ours"
dependencies = ["b>=2"]
optional-dependencies = {one = ["c-d>=0.4.1"], all = ["ours[one]", "maker>=3.1"]}
"""


def test_every_kind_of_requirement_is_held_at_its_bound():
    assert lowest_versions(SAMPLE) == ["b==2", "c-d==0.4.1", "maker==3.1"]
    with pytest.raises(ValueError, match="b needs a lower bound"):
        lowest_versions(SAMPLE.replace("b>=2", "b"))


def test_all_of_ours_have_a_bound():
    ours = (Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8")
    assert any(each.startswith("textual==") for each in lowest_versions(ours))
