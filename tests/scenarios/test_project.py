"""The shape of the code, and the docs that must agree with it."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from pong.options.schema import SECTIONS
from tests.rig.matches import GAMES

ROOT = Path(__file__).parents[2]


def imports_of(path):
    """Every import, wherever in the file it stands."""
    found = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return found


def imports(layer):
    paths = [*(ROOT / "pong" / layer).rglob("*.py"), *(ROOT / "pong").glob(f"{layer}.py")]
    return {name for path in paths for name in imports_of(path)}


def test_no_modules_import_each_other_in_a_circle():
    paths = (ROOT / "pong").rglob("*.py")
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports_of(path)}
        for module, path in modules.items()
    }
    order = list(TopologicalSorter(graph).static_order())  # raises if there is a circle
    assert order.index("pong.game.rules") < order.index("pong.game.match") < order.index("pong.app")


def test_the_game_knows_no_clock_file_window_port_or_inexact_function():
    outside = {name for name in imports("game") if not name.startswith("pong.game.")}
    modules = {name.split(".")[0] for name in outside}
    assert modules <= {
        "collections",
        "copy",
        "dataclasses",
        "enum",
        "itertools",
        "math",
        "random",
        "typing",
    }
    assert {name for name in outside if "math" in name} <= {"math.inf", "math.sqrt", "math.ceil"}


# Each may import only from those before it.
LAYERS = [
    "support",
    "game",
    "decoding",
    "calibration",
    "options",
    "saved",
    "input",
    "bots",
    "play",
    "view",
    "screens",
]
LAYERS += ["pacing", "app", "cli", "__main__"]


def test_every_folder_and_loose_module_is_a_layer():
    found = {path.relative_to(ROOT / "pong").parts[0] for path in (ROOT / "pong").rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} == {*LAYERS, "__init__"}
    assert len(list((ROOT / "pong").glob("*.py"))) <= 4


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    used = {name.split(".")[1] for name in imports(layer) if name.startswith("pong.")}
    assert used <= {*LAYERS[: LAYERS.index(layer) + 1], "__version__"}


@pytest.mark.parametrize(
    ("barred", "layers"),
    [
        ("pygame", "support decoding calibration options saved play"),
        ("serial", "support decoding calibration options saved play view screens cli"),
        (("pong.input", "pong.play", "pong.decoding"), "view"),
        (("pong.support.files", "pong.support.disk"), "decoding calibration"),
    ],
)
def test_a_layer_keeps_to_its_job(barred, layers):
    assert not [n for layer in layers.split() for n in imports(layer) if n.startswith(barred)]


def test_only_the_controller_screens_and_commands_use_the_controller_internals():
    insiders = ("input/controller/", "screens/controller/", "cli/terminal.py", "cli/check.py")
    source = (ROOT / "pong/input/controller/controllers.py").read_text("utf-8")
    public_methods = re.findall(r"def (\w+)", source.split("# ----")[1])
    for path in (ROOT / "pong").rglob("*.py"):
        if not path.relative_to(ROOT / "pong").as_posix().startswith(insiders):
            imported = {
                name for name in imports_of(path) if name.startswith("pong.input.controller.")
            }
            assert imported <= {
                "pong.input.controller.controllers.Controllers",
                "pong.input.controller.port_manager.PortManager",
                "pong.input.controller.wizard.Wizard",
            }, path
            used = set(re.findall(r"\bcontrollers\.(\w+)", path.read_text("utf-8")))
            assert used <= set(public_methods), path


def test_shared_test_helpers_are_imported_only_from_the_rig():
    folders = (ROOT / "tests", ROOT / "benchmarks", ROOT / "docs")
    assert not [
        f"{path.relative_to(ROOT)} imports {name}"
        for folder in folders
        for path in folder.rglob("*.py")
        for name in imports_of(path)
        if name.split(".")[0] == "tests" and name.split(".")[:2] != ["tests", "rig"]
    ]


def test_the_manual_has_every_setting_and_a_picture_of_every_mode():
    options, games = (
        (ROOT / "docs" / page).read_text("utf-8") for page in ("options.md", "games.md")
    )
    assert not [name for kinds in SECTIONS.values() for name in kinds if f"`{name}`" not in options]
    assert not [mode for mode in GAMES if f"images/{mode}.png" not in games]


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_links_in_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors_in(target), f"{page.name}: {file}#{anchor}"


def test_the_readme_shows_the_two_knob_sketch_as_it_is():
    sketch = (ROOT / "firmware/two_knobs/two_knobs.ino").read_text("utf-8")
    assert sketch in (ROOT / "README.md").read_text("utf-8")
