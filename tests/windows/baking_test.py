"""The tools give on Windows what they give on Linux, from paths as Windows has them."""

import json
import os
import subprocess

from PIL import Image
from wine import PROJECT, OnWindows

FOREIGN = "Мой проект (é)/素材 😀"
BOTH = ("--target", "gl", "--target", "es")


class SameBytes(OnWindows):
    def compare(self, tree, *options):
        self.on_linux("manifestc", "build", tree, "-o", "linux/a.kcat", "--header", "linux/a.h",
                      *options)
        self.on_windows("manifestc", "build", tree, "-o", "windows\\a.kcat", "--header",
                        "windows\\a.h", *options)
        self.assert_same_bytes("linux/a.kcat", "windows/a.kcat")
        self.assert_same_bytes("linux/a.h", "windows/a.h")

    def test_every_example_and_frozen_source(self):
        trees = [*PROJECT.glob("examples/*/graphics"), *PROJECT.glob("fixtures/*/source/graphics"),
                 PROJECT / "fixtures/art/graphics", PROJECT / "styles/graphics"]
        self.assertGreater(len(trees), 9)
        for number, tree in enumerate(trees):
            with self.subTest(tree=str(tree)):
                self.copy(tree.parent, f"tree{number}")
                self.compare(f"tree{number}", *BOTH)
                self.compare(f"tree{number}", "--compress", "small", "--atlas")

    def test_what_reads_a_catalogue(self):
        self.copy("fixtures/format-2", "frozen")
        for words in (("inspect",), ("inspect", "--json"), ("verify",)):
            self.assertEqual(self.on_windows("manifestc", *words, "frozen/lz4.kcat"),
                             self.on_linux("manifestc", *words, "frozen/lz4.kcat"))

    def test_shaderpack(self):
        self.copy("styles", "styles")
        self.on_linux("shaderpack", "build", "styles", "-o", "linux.kcat")
        self.on_windows("shaderpack", "build", "styles", "-o", "windows.kcat")
        self.assert_same_bytes("linux.kcat", "windows.kcat")

    def test_a_pattern_is_expanded_as_a_shell_would(self):
        self.copy("fixtures/format-2", "frozen")
        self.assertIn("two:field", self.on_windows("manifestc", "inspect", "frozen\\lz*.kcat"))


class Paths(OnWindows):
    def setUp(self):
        super().setUp()
        self.on_windows("manifestc", "init", self.spell(FOREIGN))
        self.graphics = self.folder / FOREIGN / "graphics"
        self.add_frame("пламя 炎_1.png")
        self.on_linux("manifestc", "build", FOREIGN, "-o", "linux.kcat")

    def add_frame(self, name):
        Image.new("RGBA", (4, 4), "red").save(self.graphics / "art/flame" / name)

    def test_each_spelling_of_the_root_and_the_output(self):
        whole = self.spell(FOREIGN)
        roots = (whole, whole + "\\", whole.replace("\\", "/"), "t:" + whole[2:],
                 "\\\\?\\" + whole, f".\\{FOREIGN}\\graphics\\..")
        for number, root in enumerate(roots):
            with self.subTest(root=root):
                output = f"выход {number}/ゲーム.kcat"
                self.on_windows("manifestc", "build", root, "-o", self.spell(output), "--index",
                                "graphics\\graphics-manifests.json")
                self.assert_same_bytes("linux.kcat", output)

    def test_a_path_past_260_characters(self):
        deep = "/".join(["a long name for a folder"] * 12)
        os.renames(self.folder / FOREIGN, self.folder / deep)
        self.on_windows("manifestc", "build", self.spell(deep), "-o", self.spell(deep + "/a.kcat"))
        self.assert_same_bytes("linux.kcat", deep + "/a.kcat")

    def test_a_mistake_is_reported_at_its_file_and_line(self):
        (self.graphics / "art.json").write_bytes(b"\xEF\xBB\xBF{\r\n  ]\r\n")
        said = self.on_windows("manifestc", "check", self.spell(FOREIGN), status=1)
        root = self.spell(FOREIGN).replace("\\", "/")
        self.assertIn(f"{root}/graphics/art.json:2:3: error", said)
        said = self.on_windows("manifestc", "check", FOREIGN, "--format", "json", status=1)
        self.assertIn(f"{FOREIGN}/graphics/art.json", json.dumps(
            json.JSONDecoder().raw_decode(said)[0], ensure_ascii=False))

    def test_no_spelling_lets_an_output_replace_a_source(self):
        source = self.graphics / "art.json"
        before = source.read_bytes()
        self.on_windows("manifestc", "build", FOREIGN, "--force", "-o",
                        self.spell(FOREIGN) + "\\GRAPHICS\\Art.JSON", status=1)
        self.assertEqual(source.read_bytes(), before)

    def test_a_second_build_reuses_the_first_and_leaves_no_stray_file(self):
        words = ("manifestc", "build", FOREIGN, "-o", "out\\a.kcat")
        self.on_windows(*words)
        self.assertIn("nothing new", self.on_windows(*words))
        self.add_frame("burn_9.png")
        self.assertNotIn("nothing new", self.on_windows(*words))
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [".a.kcat.kiln-cache", "a.kcat"])

    def test_init_quotes_as_cmd_does(self):
        self.assertIn('build "my game/" -o', self.on_windows("manifestc", "init", "my game\\"))

    def test_an_output_may_be_the_null_device(self):
        self.on_windows("manifestc", "build", FOREIGN, "-o", "NUL")
        self.assertEqual([name for name in os.listdir(self.folder) if "NUL" in name], [])


class Depfiles(OnWindows):
    def setUp(self):
        super().setUp()
        self.on_linux("manifestc", "init", "my art")

    def test_relative_paths_are_as_on_linux(self):
        self.on_linux("manifestc", "build", "my art", "-o", "out/a.kcat", "--depfile", "linux.d")
        self.on_windows("manifestc", "build", "my art", "-o", "out\\a.kcat", "--depfile",
                        "windows.d")
        self.assertEqual((self.folder / "windows.d").read_text().replace("windows.d", "linux.d"),
                         (self.folder / "linux.d").read_text())

    def test_ninja_reads_paths_with_a_drive(self):
        """Its parser is the same on every system."""
        self.on_windows("manifestc", "build", self.spell("my art"), "-o", "a.kcat", "--depfile",
                        "made.d", "--plain-depfile")
        (self.folder / "build.ninja").write_text(
            "rule bake\n  command = cp made.d a.d && touch a.kcat\n  depfile = a.d\n  deps = gcc\n"
            "build a.kcat: bake\n")
        subprocess.run(["ninja"], cwd=self.folder, check=True, capture_output=True)
        read = self.finish(["ninja", "-t", "deps"], 0)
        self.assertIn(self.spell("my art/graphics/art.json").replace("\\", "/") + "\n", read)
