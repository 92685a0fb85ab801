"""The demo's page, as a player and as an artist meet it."""

import http.client
import os
import re
import shutil
import sys
from urllib.parse import urlsplit

from browser import BUILD, InBrowser, share_that_differs, wait_until
from PIL import Image

PAGE = BUILD / "web/pages/platformer"
LOSE = ("window.losing = window.losing || canvas.getContext('webgl2')"
        ".getExtension('WEBGL_lose_context');")


def is_drawn(browser):
    return len(browser.picture().getcolors(1 << 24)) > 30 and \
        browser.evaluate("getComputedStyle(cover).visibility") == "hidden"


class Playing(InBrowser):
    def setUp(self):
        super().setUp()
        self.browser = self.visit(self.serve(PAGE))
        wait_until(lambda: is_drawn(self.browser), "a picture")

    def test_it_needs_no_threads_or_special_headers(self):
        self.assertEqual(self.browser.evaluate("[crossOriginIsolated, typeof SharedArrayBuffer]"),
                         [False, "undefined"])

    def test_the_canvas_fits_the_window_at_any_pixel_ratio(self):
        windows = (400, 300, 2), (500, 240, 1.5), (500, 240, 1), (320, 480, 1.25)
        for width, height, ratio in windows:
            self.browser.resize(width, height, ratio)
            size = [width * ratio, height * ratio]
            wait_until(lambda: self.browser.evaluate("[canvas.width, canvas.height]") == size, size)
            wait_until(lambda: is_drawn(self.browser), "a picture")

    def test_the_keyboard_scrolls_the_level(self):
        def ground():
            return self.browser.picture().crop((0, 360, 960, 480))
        before = ground()
        self.assertLess(share_that_differs(before, ground(), 8), 0.1)
        self.browser.key("keyDown", "ArrowRight")

        def has_scrolled():
            self.browser.key("keyUp", "Space")
            self.browser.key("keyDown", "Space")
            return share_that_differs(before, ground(), 8) > 0.3
        wait_until(has_scrolled, "the level to scroll")

    def test_it_recovers_from_each_lost_context(self):
        before = self.browser.picture()
        for _ in range(2):
            self.browser.evaluate(LOSE + "losing.loseContext()")
            self.browser.wait_for_state("lost")
            self.assertIn("interrupted", self.browser.text())
            self.browser.evaluate("losing.restoreContext()")
            self.browser.wait_for_state("running")
            wait_until(lambda: share_that_differs(before, self.browser.picture(), 8) < 0.15,
                       "the picture to come back")


class Loading(InBrowser):
    def test_progress_is_shown(self):
        browser = self.open_browser()
        browser.call("Network.emulateNetworkConditions", offline=False, latency=0,
                     downloadThroughput=200_000, uploadThroughput=-1)
        browser.call("Page.navigate", url=self.serve(PAGE))
        wait_until(lambda: 0 < (browser.evaluate("progress.value") or 0) < 1, "some progress")
        self.assertRegex(browser.text(), r"\d+ of \d+ kB")
        browser.wait_for_state("running")

    def test_a_browser_without_webgl_2_is_told_so(self):
        browser = self.open_browser("--disable-webgl2")
        browser.call("Page.navigate", url=self.serve(PAGE))
        browser.wait_for_state("failed")
        self.assertIn("needs WebGL 2", browser.text())

    def test_a_missing_file_is_named(self):
        page = shutil.copytree(PAGE, self.folder / "page")
        (page / "platformer.kcat").unlink()
        self.assertIn("platformer.kcat: the server answered 404",
                      self.visit(self.serve(page), "failed").text())

    def test_a_new_build_replaces_the_one_that_a_plain_host_let_the_browser_keep(self):
        page = shutil.copytree(BUILD / "web/pages/render-queue", self.folder / "page")
        for file in page.iterdir():
            os.utime(file, (1e9, 1e9))
        server = self.start(sys.executable, "-u", "-m", "http.server", "-b", "127.0.0.1", "0",
                            cwd=page)
        address = re.search(r"\((.*)\)", server.stdout.readline())[1]
        browser = self.visit(address)
        shutil.copytree(PAGE, page, dirs_exist_ok=True)
        with (page / "game.js").open("a") as script:
            script.write("window.isNew = true;")
        browser.call("Page.navigate", url=address + "?again")
        wait_until(lambda: browser.evaluate("window.isNew"), "the new script")
        browser.wait_for_state("running")

    def test_a_game_in_a_frame_gets_the_keys(self):
        page = shutil.copytree(PAGE, self.folder / "page")
        (page / "outer.html").write_text('<iframe src="index.html"></iframe>')
        browser = self.open_browser()
        browser.call("Page.navigate", url=self.serve(page) + "outer.html")
        wait_until(lambda: browser.evaluate("frames[0].document.body.dataset.state") == "running",
                   "the game")
        browser.evaluate("frames[0].onkeydown = event => { window.pressed = event.code; }")
        browser.key("keyDown", "ArrowRight")
        wait_until(lambda: browser.evaluate("window.pressed") == "ArrowRight", "the key")

    def test_a_catalogue_for_the_desktop_names_the_flag(self):
        page = shutil.copytree(PAGE, self.folder / "page")
        shutil.copy("fixtures/format-2/small.kcat", page / "platformer.kcat")
        self.assertIn("--target es", self.visit(self.serve(page), "failed").text())


class Editing(InBrowser):
    def test_a_save_changes_the_open_page_and_a_mistake_is_shown(self):
        tree = shutil.copytree("examples/platformer", self.folder / "my game")
        address = self.address_from(self.start("make", "-s", "demo-web", "PORT=0", f"DEMO={tree}",
                                               f"BUILD={BUILD.name}"))
        browser = self.visit(address)
        wait_until(lambda: is_drawn(browser), "a picture")

        [sky] = tree.rglob("sky.png")
        Image.new("RGB", (320, 192), (255, 0, 128)).save(sky)
        wait_until(lambda: browser.count((255, 0, 128)) > 10000, "the new sky")

        good = sky.read_bytes()
        sky.write_bytes(b"<b>no picture</b>")
        wait_until(lambda: "sky.png" in browser.text(), "the report")
        self.assertGreater(browser.count((255, 0, 128)), 10000)
        sky.write_bytes(good)
        wait_until(lambda: "sky.png" not in browser.text(), "the report to go")


class Serving(InBrowser):
    def test_only_the_pages_own_files_are_served_and_only_to_this_machine(self):
        page = shutil.copytree(PAGE, self.folder / "page")
        (self.folder / "secret").write_text("secret")
        (page / ".hidden").write_text("secret")
        server = urlsplit(self.serve(page)).netloc
        for path, host, status in (("/page.json", server, 200), ("/../secret", server, 404),
                                   ("/%2e%2e/secret", server, 404), ("/.hidden", server, 404),
                                   (f"/{self.folder}/secret", server, 404),
                                   ("/page.json", "elsewhere.invalid", 403)):
            connection = http.client.HTTPConnection(server)
            connection.request("GET", path, headers={"Host": host})
            with connection.getresponse() as response:
                self.assertEqual(response.status, status, path)
