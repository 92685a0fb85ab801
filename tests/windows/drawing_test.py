"""Pictures through WGL are those of Linux, and a running game follows saves."""

import os
import shutil
import signal
import subprocess

from PIL import Image, ImageChops
from wine import BUILD, PATIENCE, PROJECT, OnWindows, wait_until


class Pictures(OnWindows):
    def compare(self, program, *words, share=0):
        self.on_linux(program, *words, "--headless", "--screenshot", "linux.png")
        self.on_windows(program, *words, "--headless", "--screenshot", self.spell("画面.png"))
        with Image.open(self.folder / "linux.png") as ours, \
                Image.open(self.folder / "画面.png") as theirs:
            self.assertGreater(len(ours.getcolors(1 << 24)), 2)
            self.assertEqual(ours.size, theirs.size)
            difference = ImageChops.difference(ours.convert("RGBA"), theirs.convert("RGBA"))
        # The two C libraries round some functions differently.
        wrong = sum(max(pixel) > 2 for pixel in difference.getdata())
        self.assertLessEqual(wrong, share * difference.width * difference.height)

    def test_the_examples(self):
        for name in ("platformer", "tilemap", "forward", "stylize", "text", "render-queue"):
            with self.subTest(name=name):
                self.compare(f"example-{name}")
        # It shows the times that it took.
        self.compare("example-many-sprites", share=0.005)

    def test_kilnview(self):
        for name in ("platformer", "text"):
            shutil.copy(BUILD / f"examples/{name}.kcat", self.folder)
        self.compare("kilnview", "platformer.kcat", "--asset", "game:hero")
        self.compare("kilnview", "platformer.kcat", "--asset", "game:valley")
        self.compare("kilnview", "text.kcat", "--asset", "talk:speech", "--text", "Kiln שלום")


class Saving(OnWindows):
    def setUp(self):
        super().setUp()
        self.graphics = self.copy("examples/assets", "мой мир") / "graphics"
        self.catalogue = self.spell("out put/игра.kcat")
        self.watcher = self.start("manifestc", "watch", self.spell("мой мир"), "-o", self.catalogue)
        self.watcher.expect("wrote")

    def paint(self, color, name="textures/hero.png"):
        Image.new("RGB", (7 * 16, 4 * 24), color).save(self.graphics / name, "PNG")

    def test_a_game_that_has_the_catalogue_open_follows_each_kind_of_save(self):
        game = self.start("example-hot-reload", "--catalogue", self.catalogue)
        self.paint((18, 240, 52))
        self.expect_color((18, 240, 52))

        self.paint((200, 30, 90), "textures/hero.tmp")
        os.replace(self.graphics / "textures/hero.tmp", self.graphics / "textures/hero.png")
        self.expect_color((200, 30, 90))

        shader = self.graphics / "shaders/sprite.frag"
        text = '#version 330 core\r\n#include "sprite.glsl"\r\nvoid main() { out_color = %s; }\r\n'
        shader.write_text(text % "mistake")
        self.watcher.expect("sprite.frag:3:")
        shader.write_text(text % "sprite_color(0.0).bgra")
        self.expect_color((90, 30, 200))

        self.assertIsNone(game.process.poll())
        game.stop()
        self.watcher.process.send_signal(signal.SIGINT)
        self.assertEqual(self.watcher.process.wait(PATIENCE), 0)
        wait_until(lambda: sorted(os.listdir(self.folder / "out put")) ==
                   [".игра.kcat.kiln-cache", "игра.kcat"], "the replaced files to go")

    def test_a_file_that_its_saver_still_holds_is_waited_for(self):
        source = PROJECT / "tests/windows/holder.c"
        self.finish(["x86_64-w64-mingw32-gcc", source, "-o", "holder"], 0)
        self.paint((1, 2, 3), "textures/hero.tmp")
        subprocess.run(["wine", self.folder / "holder.exe", "hero.tmp", "hero.png", "2000"],
                       cwd=self.graphics / "textures", env=self.environment, check=True)
        self.assertIn("wrote T:", self.watcher.expect(""))

    def test_a_folder_that_is_made_anew_is_watched(self):
        self.start("example-hot-reload", "--catalogue", self.catalogue)
        os.rename(self.graphics / "textures", self.folder / "away")
        self.watcher.expect("error")
        self.copy(self.folder / "away", "мой мир/graphics/textures")
        self.watcher.expect("wrote")
        self.paint((7, 99, 201))
        self.expect_color((7, 99, 201))
