"""The examples draw on WebGL 2 what they draw on OpenGL."""

import subprocess

from browser import BUILD, InBrowser, share_that_differs, wait_until
from PIL import Image

# The share of pixels that may differ by more than 8 in 255. The two rasterisers settle edges and
# choose mips differently. Pixel art at whole zooms does not show that, and a crowd of tiny sprites
# between pixels is nearly all edges.
EXAMPLES = {"platformer": 0.001, "tilemap": 0.001, "text": 0.001, "many-sprites": 0.04,
            "render-queue": 0.01, "forward": 0.01, "stylize": 0.01}


class Pictures(InBrowser):
    def native_picture(self, name):
        path = self.folder / f"{name}.png"
        subprocess.run([BUILD / f"bin/example-{name}", "--headless", "--screenshot", path],
                       check=True, stdout=subprocess.DEVNULL)
        return Image.open(path).convert("RGB")

    def test_each_example(self):
        browser = self.open_browser()
        for name, allowed in EXAMPLES.items():
            with self.subTest(name=name):
                address = self.serve(BUILD / "web/pages" / name) + "?still"
                browser.call("Page.navigate", url=address)
                wait_until(lambda: browser.evaluate("location.href") == address, "the page")
                browser.wait_for_state("ended")
                browser.evaluate("cover.remove(); hint.remove()")
                native, shown = self.native_picture(name), browser.picture()
                shown.save(BUILD / f"web/{name}.png")
                self.assertGreater(len(native.getcolors(1 << 24)), 4)
                self.assertLess(share_that_differs(native, shown, 8), allowed)
