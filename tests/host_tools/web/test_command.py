import base64
import re
import shutil
import subprocess

import pytest

from host_tools import boards, cli, machine, npm
from host_tools.errors import UserError
from host_tools.web import document
from host_tools.web.document import PAGE


def test_the_page_is_one_file_of_2_mb_or_less_with_the_makers_machine(node, tmp_path):
    mine = shutil.copy(machine.SHIPPED["starter"], tmp_path / "mine.toml")
    output = tmp_path / "mine.html"
    assert cli.main(["web", "-o", str(output), "--machine", str(mine)]) == 0
    assert output.stat().st_size <= 2_000_000
    rom = re.search(r'"(0s0x[\w+/=]+)"', output.read_text(encoding="utf-8"))[1]  # by its mark
    assert machine.compile_file(mine) in base64.b64decode(rom)


@pytest.mark.parametrize("option", ["--machine", "--board"])
def test_the_page_never_replaces_an_input(node, tmp_path, capsys, option):
    source = machine.SHIPPED["starter"] if option == "--machine" else boards.locate(boards.DEFAULT)
    mine = shutil.copy(source, tmp_path / "mine.toml")
    assert cli.main(["web", "-o", str(mine), option, str(mine)]) == 2
    assert "would replace" in capsys.readouterr().err
    assert mine.read_bytes() == source.read_bytes()


def test_without_node_it_says_so_and_names_the_cure(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert cli.main(["web", "-o", str(tmp_path / "page.html")]) == 2
    message = capsys.readouterr().err
    assert "Node.js" in message and "nodejs.org" in message
    assert not list(tmp_path.iterdir())


def test_a_download_that_fails_leaves_nothing_in_the_cache(node, tmp_path, monkeypatch):
    monkeypatch.setenv("POCKETGAMES_CACHE", str(tmp_path))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "empty"))
    monkeypatch.setenv("npm_config_offline", "true")
    with pytest.raises(UserError, match=r"(?s)fflate@0\.8\.4.*network"):
        npm.package("fflate", "0.8.4")
    assert not list((tmp_path / "npm").iterdir())


def test_the_page_takes_its_texts_from_the_language_files():
    texts = document._texts()
    assert texts["de"]["fullScreen"] == "Vollbild"
    markup = (PAGE / "index.html").read_text(encoding="utf-8")
    assert set(re.findall(r'data-(?:text|name)="(\w+)"', markup)) <= texts["en"].keys()


def test_a_language_with_a_region_is_found_by_any_spelling_of_the_browsers(node, tmp_path):
    (tmp_path / "texts.json").write_text('{"en": {}, "pt-pt": {}, "pt-br": {}, "de": {}}')
    module = document.bundle("texts.js", f"--alias:page-texts={tmp_path / 'texts.json'}")
    (tmp_path / "texts.mjs").write_bytes(module)
    wishes = {"pt-BR": "pt-br", "pt": "pt-pt", "de-AT": "de", "tlh": "en"}
    script = f"""for (const language of {list(wishes)}) {{
      const value = {{ language, languages: [] }};
      Object.defineProperty(globalThis, "navigator", {{ value, configurable: true }});
      console.log((await import(`./texts.mjs?${{language}}`)).FIRST_LANGUAGE);
    }}"""
    command = [npm.node(), "--input-type=module"]
    done = subprocess.run(command, input=script, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == list(wishes.values()), done.stderr
