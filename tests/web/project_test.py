"""examples/web, built outside the checkout as docs/web.md says."""

import os
import shutil
import subprocess

from browser import BUILD, InBrowser, wait_until
from PIL import Image

FLAME_RIM = (0xC8, 0x38, 0x28)


class Project(InBrowser):
    def test_it_draws_follows_a_save_and_outlives_its_context(self):
        game = shutil.copytree("examples/web", self.folder / "my game")
        kiln = shutil.copytree(BUILD / "kiln-web", self.folder / "kiln")
        environment = {"PATH": f"{BUILD}/bin:{os.environ['PATH']}", "HOME": str(self.folder),
                       "NODE_PATH": "/usr/share/nodejs"}
        for words in (["manifestc", "init", "assets"],
                      ["emcmake", "cmake", "-B", "build", f"-DKiln_DIR={kiln}/lib/cmake/kiln"],
                      ["cmake", "--build", "build"]):
            done = subprocess.run(words, cwd=game, env=environment, capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

        server = self.start(kiln / "share/kiln/web/serve", "build/page", "--live", "live",
                            "--port", "0", cwd=game)
        browser = self.visit(self.address_from(server))
        wait_until(lambda: browser.count(FLAME_RIM) > 40 * 64, "the flame")

        self.start("manifestc", "watch", "assets", "--target", "es", "-o", "live/game.kcat",
                   cwd=game, env=environment)
        for frame in game.glob("assets/graphics/art/flame/*.png"):
            Image.new("RGB", (10, 10), (0, 200, 90)).save(frame)
        wait_until(lambda: browser.count((0, 200, 90)) == 100 * 64, "the new flame")

        browser.evaluate("losing = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');"
                         "losing.loseContext()")
        browser.wait_for_state("lost")
        browser.evaluate("losing.restoreContext()")
        wait_until(lambda: browser.count((0, 200, 90)) == 100 * 64, "it to come back")
