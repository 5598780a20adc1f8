import hashlib
import http.server
import random
import ssl
import struct
import sys
import threading

import pytest
import trustme
import truststore

from host_tools import boards, cli, paths, uf2
from host_tools.build import build
from host_tools.errors import UserError
from host_tools.uf2 import filesystem, image, official, picos
from tests.host_tools.deploy.stand_in import released

FLASH = 0x10000000
PICO = (0x100A0000, 352 * 4096)
PICO_W = (0x1012C000, 212 * 4096)
FILES = {"main.py": b"print(1)", "a/b/big": random.Random(1).randbytes(20_000), "a/empty": b""}


def base_image(storage=PICO, version=b"v1.25.0", family=0xE48BFF56, pages=19, rom=None):
    """A small image with the binary info of MicroPython. It ends in the middle of a sector."""
    code = bytearray(random.Random(0).randbytes(pages * 256))
    struct.pack_into("<5I", code, 0x1D4, 0x7188EBF2, FLASH + 0x400, FLASH + 0x40C, 0, 0xE71AA390)
    struct.pack_into("<3I", code, 0x400, FLASH + 0x500, FLASH + 0x600, FLASH + 0x640)
    struct.pack_into("<2H2I", code, 0x500, 6, 0x5052, 0x11A9BC3A, FLASH + 0x700)
    struct.pack_into("<16s16s16s", code, 0x700, version, b"MicroPython", b"ROMFS")
    for at, name, device in ((0x600, 0x710, storage), (0x640, 0x720, rom)):
        if device:
            struct.pack_into("<2H3I", code, at, 7, 0x504D, FLASH + name, *device)
    return b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, FLASH + n * 256, 256, n, pages, family)
        + code[n * 256 : n * 256 + 256].ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for n in range(pages)
    )


def make(folder, files=FILES, base=None):
    path = folder / "base.uf2"
    path.write_bytes(base_image() if base is None else base)
    return uf2.make(files, path)


def drag(data, flash, chips_family=0xE48BFF56):
    """Write a UF2 as the boot ROM does, which erases once for every 16 block numbers."""
    erased = set()
    for index in range(len(data) // 512):
        address, size, number, total, family = struct.unpack_from("<5I", data, index * 512 + 12)
        assert (size, number, total, family) == (256, index, len(data) // 512, chips_family)
        offset = address - FLASH
        if number // 16 not in erased:
            erased.add(number // 16)
            flash[offset & ~4095 : (offset & ~4095) + 4096] = b"\xff" * 4096
        page = data[index * 512 + 32 : index * 512 + 288]
        old = flash[offset : offset + 256]
        flash[offset : offset + 256] = bytes(a & b for a, b in zip(page, old, strict=True))
    return flash


def files_on(flash, storage):
    return filesystem.unpack(flash[storage[0] - FLASH :][: storage[1]])


@pytest.mark.parametrize("storage", [PICO, PICO_W])
def test_the_boot_rom_writes_it_whole_over_used_flash(tmp_path, storage):
    flash = drag(make(tmp_path, base=base_image(storage)), bytearray(2 << 20))
    assert files_on(flash, storage) == FILES
    assert flash[: 19 * 256] == drag(base_image(storage), bytearray(2 << 20))[: 19 * 256]


def test_a_rom_file_system_is_not_taken_for_littlefs(tmp_path):
    rom = (PICO[0] - (128 << 10), 128 << 10)
    flash = drag(make(tmp_path, base=base_image(rom=rom)), bytearray(2 << 20))
    assert files_on(flash, PICO) == FILES
    assert not any(flash[rom[0] - FLASH :][: rom[1]])
    with pytest.raises(UserError, match="does not say where"):
        make(tmp_path, base=base_image(storage=None, rom=rom))


def test_no_directory_of_an_older_file_system_shows_through(tmp_path):
    # Every block starts as a valid directory with a high revision.
    busy = filesystem.pack({f"old{n}": b"x" for n in range(60)}, PICO[1])
    newest = max((busy[0], busy[4096]), key=lambda block: struct.unpack_from("<I", block))
    flash = drag(make(tmp_path), bytearray(newest * 512))
    assert files_on(flash, PICO) == FILES


def test_the_superblock_is_one_that_micropython_mounts(tmp_path):
    flash = drag(make(tmp_path), bytearray(2 << 20))
    for block in (0, 1):
        start = PICO[0] - FLASH + block * 4096
        assert flash[start + 8 : start + 16] == b"littlefs"
        assert struct.unpack_from("<3I", flash, start + 20) == (0x00020001, 4096, 352)


def test_the_same_files_give_the_same_bytes(tmp_path):
    assert make(tmp_path) == make(tmp_path, dict(reversed(FILES.items())))


@pytest.mark.parametrize(
    ("base", "message"),
    [
        (b"", "not a UF2 file"),
        (b"<html>" * 512, "not a UF2 file"),
        (base_image()[:-100], "cut short"),
        (base_image()[:-512], "cut short"),
        (base_image()[:-4] + bytes(4), "block 18 is damaged"),
        (base_image(family=0xE48BFF59), "an RP2350 needs 1.26 or later"),
        (base_image(family=0xE48BFF5A, version=b"v1.26.1"), "the RISC-V build"),
        (base_image(family=0xE48BFF57), "another chip"),
        (base_image() + base_image(family=0xE48BFF59), "two chips"),
        (base_image(family=0xADA52840), "another chip"),
        (base_image(version=b"v1.24.1"), "MicroPython 1.24, which is too old"),
        (base_image(version=b"abc123"), "which version"),
        (base_image(storage=None), "does not say where"),
        (base_image(storage=(0x100A0100, 4096)), "whole sectors"),
        (base_image(storage=(0x10001000, 1 << 20)), "already holds data"),
        (base_image(storage=(0x100A0000, 4 * 4096)), "do not fit"),
        (base_image(storage=(0x100A0000, 4096)), "do not fit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_image_that_cannot_be_used_is_refused(tmp_path, base, message):
    with pytest.raises(UserError, match=message):
        make(tmp_path, base=base)


def test_the_command_writes_the_games_for_a_board(tmp_path, capsys):
    base, out = tmp_path / "base.uf2", tmp_path / "out.uf2"
    base.write_bytes(base_image(PICO_W))
    command = ["uf2", "--board", "picosystem", "--micropython", str(base), "-o"]
    assert cli.main([*command, str(out)]) == 0
    files = files_on(drag(out.read_bytes(), bytearray(2 << 20)), PICO_W)
    assert b"PicoSystem" in files["pocketgames/board.json"]
    for wrong in (base, tmp_path, tmp_path / "missing" / "out.uf2"):
        assert cli.main([*command, str(wrong)]) == 2
        assert str(wrong) in capsys.readouterr().err
    assert base.read_bytes() == base_image(PICO_W)


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A loopback server in place of micropython.org. It gives its `replies` in turn."""

    class Server(http.server.HTTPServer):
        tls = None

        def get_request(self):
            client, address = super().get_request()
            return self.tls.wrap_socket(client, server_side=True) if self.tls else client, address

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = self.server.replies.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", "5")
            self.end_headers()
            self.wfile.write(body)

    truststore.extract_from_ssl()  # it serves clients only
    with Server(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("POCKETGAMES_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(official, "SITE", f"http://127.0.0.1:{server.server_port}/")
        release = picos.Release("image.uf2", hashlib.sha256(b"image").hexdigest())
        monkeypatch.setitem(picos.RELEASES, "pico", release)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_the_image_is_downloaded_once_and_again_if_damaged(server):
    server.replies = [(200, b"image")] * 2
    path = official.official_image()
    assert official.official_image() == path
    assert len(server.replies) == 1
    path.write_bytes(b"ima")
    assert official.official_image().read_bytes() == b"image"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("reply", [(200, b"other"), (200, b"ima"), (404, b"")])
def test_a_bad_download_is_not_cached(server, tmp_path, reply):
    server.replies = [reply]
    with pytest.raises(UserError, match=r"Download it yourself and save it as .*image\.uf2"):
        official.official_image()
    assert not list(tmp_path.glob("cache/*"))


def test_a_cache_that_cannot_be_written_is_explained(server, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    with pytest.raises(UserError, match="POCKETGAMES_CACHE moves"):
        official.official_image()


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test be the system")
@pytest.mark.parametrize("trusted_by", ["system", "bundle", "nobody"])
def test_the_download_is_verified_by_the_systems_certificates_or_pythons_bundle(
    server, tmp_path, monkeypatch, trusted_by
):
    authority = trustme.CA()
    server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(server.tls)
    server.replies = [(200, b"image")]
    for store in ("system", "bundle"):
        (authority if store == trusted_by else trustme.CA()).cert_pem.write_to_path(
            tmp_path / store
        )
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system"))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "bundle"))
    monkeypatch.setattr(official, "SITE", official.SITE.replace("http:", "https:"))
    if trusted_by == "nobody":
        with pytest.raises(UserError, match=r"CERTIFICATE_VERIFY_FAILED.*Download it yourself"):
            official.official_image()
    else:
        assert official.official_image().read_bytes() == b"image"


LAYOUTS = {
    "pico": PICO,
    "pico_w": PICO_W,
    "pico2": (0x10100000, 768 * 4096),
    "pico2_w": (0x10180000, 640 * 4096),
}


@pytest.mark.parametrize("key", picos.PICOS)
def test_each_official_image_takes_the_files_and_keeps_its_own_blocks(key):
    pico = picos.PICOS[key]
    if not (path := paths.cache_dir() / pico.release.file).exists():
        pytest.skip(f"SKIPPED: `pocketgames uf2 --pico {key}` fetches {pico.release.file}")
    assert image.read(path).pico == pico
    base, made = path.read_bytes(), uf2.make(FILES, pico=key)
    if pico.chip == picos.RP2350:
        assert made[:512] == base[:512]  # the block for erratum E10
        base, made = base[512:], made[512:]
    flash = drag(made, bytearray(4 << 20), pico.chip.family)
    assert files_on(flash, LAYOUTS[key]) == FILES
    code = len(base) // 2
    assert flash[:code] == drag(base, bytearray(4 << 20), pico.chip.family)[:code]


def test_the_command_names_the_pico_2s_drive_and_refuses_an_image_for_the_other_chip(
    tmp_path, capsys, monkeypatch
):
    base, out = tmp_path / "base.uf2", tmp_path / "out.uf2"
    base.write_bytes(base_image(LAYOUTS["pico2"], b"v1.26.1", picos.RP2350.family))
    monkeypatch.setattr(official, "fetch", {picos.PICOS["pico2"].release: base}.get)
    assert cli.main(["uf2", "--pico", "pico2", "-o", str(out)]) == 0
    assert "onto the RP2350 drive" in capsys.readouterr().out
    flash = drag(out.read_bytes()[512:], bytearray(4 << 20), picos.RP2350.family)
    assert files_on(flash, LAYOUTS["pico2"]) == build(boards.load())
    assert cli.main(["uf2", "--pico", "pico_w", "--micropython", str(base), "-o", str(out)]) == 2
    assert "a Pico W has an RP2040" in capsys.readouterr().err


def test_a_pico_holds_the_games_beside_the_last_release_and_a_pico_w_holds_them_once():
    files = build(boards.load())
    staged = {
        f"staging/{number}": content for number, content in enumerate(released(2)[0].values())
    }
    saves = {"saves/all": bytes(64 * 1024)}
    assert filesystem.pack(files | staged | saves, PICO[1])
    assert filesystem.pack(files | saves, PICO_W[1])
