"""Help, versions, start-up, and the examples in the help and the manual."""

import configparser
import pkgutil
import re
import shutil
import sys

import pytest

from iutools import __version__
from tests.commands import BIN, COMMANDS, EXAMPLES, ROOT, execute, run

HEAVY = {"torch", "sacremoses", "sacrebleu", "ctranslate2", "numpy"}
# An example is an indented `$ command`, perhaps continued, then its output.
EXAMPLE = re.compile(r"^( +)\$ ((?:.*\\\n)*.*)\n((?:\1(?!\$).*\n)*)", re.MULTILINE)


def _imported(*arguments):
    trace = execute(
        sys.executable, "-X", "importtime", BIN / arguments[0], *arguments[1:], stdin="a"
    )
    assert trace.returncode == 0
    return {line.split("|")[-1].strip() for line in trace.stderr.decode().split("\n")}


def _help_pages(command):
    main = pkgutil.resolve_name(f"iutools.cli.{command.removeprefix('iu-')}:main")
    return [run(command, *sub, "-h") + "\n" for sub in [[], *zip(getattr(main, "commands", []))]]


def _check_examples(text, folder):
    shutil.copytree(EXAMPLES, folder / "examples", dirs_exist_ok=True)
    (folder / "work").mkdir(exist_ok=True)
    for indent, command, output in EXAMPLE.findall(text):
        expected = [line.removeprefix(indent) for line in output.split("\n")[:-1]]
        result = execute("bash", "-ec", command, cwd=folder)
        if b"this needs eflomal" in result.stderr:
            pytest.skip("eflomal is not installed; it needs a C compiler")
        assert result.returncode == 0, result.stderr.decode()
        printed = result.stdout.decode().removesuffix("\n")
        if expected:
            assert list(map(str.split, printed.split("\n"))) == list(map(str.split, expected))


def test_bin_has_every_installed_command():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    assert re.findall(r"(\S+) =", setup["options.entry_points"]["console_scripts"]) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_light_and_its_examples_work(command, tmp_path):
    assert run(command, "--version") == f"{command} (iutools) {__version__}"
    assert not _imported(command, "--help") & HEAVY
    for page in _help_pages(command):
        assert EXAMPLE.search(page)
        _check_examples(page, tmp_path)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *(ROOT / "docs").glob("*.md")], ids=lambda p: p.name
)
def test_the_manuals_examples_work(page, tmp_path):
    text = page.read_text("utf-8")
    _check_examples(text, tmp_path)
    links = re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_commands_load_only_what_they_need():
    assert not _imported("iu-normalize") & HEAVY
    assert not _imported("iu-tokenize") & HEAVY
    assert _imported("iu-segment") & HEAVY == {"numpy"}
    assert "torch" not in _imported("iu-translate", "--to", "en")
