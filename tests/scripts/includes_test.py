"""Lint's check of includes and calls, on small trees that have the project's folders."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

FOLDERS = [path for top in ("runtime", "compiler", "cmd", "host", "examples", "bench", "tests")
           for path in (Path(top), *Path(top).glob("*/"))]


def lint(files):
    """What scripts/lint refuses in a tree of these files, or "" if it passes."""
    with tempfile.TemporaryDirectory() as root:
        for folder in FOLDERS:
            Path(root, folder).mkdir(parents=True)
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        os.symlink(Path("scripts").resolve(), Path(root, "scripts"))
        run = subprocess.run(["scripts/lint"], cwd=root, capture_output=True, text=True)
    assert (run.returncode != 0) == bool(run.stderr), run
    return run.stderr


def chain(*headers):
    """Files that each include the next."""
    files = dict.fromkeys(headers, "")
    for header, following in zip(headers, headers[1:]):
        files[header] += f'#include "{following}"\n'
    return files


class Circles(unittest.TestCase):
    def test_includes_that_point_one_way_pass(self):
        self.assertEqual(lint(chain("cmd/a/a.h", "compiler/a/a.h", "compiler/a/b.h",
                                    "compiler/a/deep/c.h", "compiler/b/b.h", "runtime/a/a.h")), "")

    def test_a_circle_is_told_with_the_includes_that_make_it(self):
        self.assertEqual(
            lint(chain("compiler/a/a.h", "compiler/b/b.h", "compiler/c/c.h", "compiler/a/z.h")),
            "error: includes go in a circle: compiler/a -> compiler/b -> compiler/c -> compiler/a\n"
            "    compiler/a/a.h:1: compiler/b/b.h\n"
            "    compiler/b/b.h:1: compiler/c/c.h\n"
            "    compiler/c/c.h:1: compiler/a/z.h\n")

    def test_a_circle_cannot_hide(self):
        for headers in (("compiler/a.h", "compiler/b/b.h", "compiler/z.h"),
                        ("runtime/a/x/a.h", "runtime/b/b.h", "runtime/a/y/z.h"),
                        ("tests/a/x/a.h", "tests/a/y/b.h", "tests/a/x/z.h"),
                        ("bench/a.h", "tests/b.h", "bench/z.h")):
            with self.subTest(headers):
                self.assertIn("in a circle", lint(chain(*headers)))

    def test_a_path_from_the_including_file_counts(self):
        self.assertIn("in a circle", lint({**chain("host/b/b.h", "host/a.h"),
                                           "host/a.h": '#include "b/b.h"'}))


class Layers(unittest.TestCase):
    def test_an_include_that_points_up_is_refused(self):
        for file, header in (("compiler/a/a.c", "../b/b.h"),
                             ("cmd/a.c", "tests/support/test.h"),
                             ("compiler/a.c", "cmd/common/a.h"),
                             ("runtime/draw/a.c", "compiler/a.h"),
                             ("runtime/draw/a.c", "cJSON.h"),
                             ("runtime/draw/a.c", "glad/gl.h"),
                             ("cmd/manifestc/a.c", "kiln/gl.h"),
                             ("runtime/include/kiln/a.h", "runtime/base/a.h"),
                             ("examples/a.c", "runtime/base/a.h"),
                             ("runtime/base/a.c", "runtime/format/a.h"),
                             ("runtime/format/a.c", "runtime/gpu/a.h"),
                             ("runtime/draw/a.c", "kiln/library.h"),
                             ("runtime/library/a.c", "kiln/forward.h"),
                             ("runtime/forward/a.c", "runtime/draw/a.h"),
                             ("compiler/bake/a.c", "dirent.h"),
                             ("cmd/common/a.c", "sys/stat.h")):
            with self.subTest(file=file, header=header):
                self.assertIn(f"error: {file}:2: {header}: ",
                              lint({file: f"\n#  include <{header}>\n"}))

    def test_only_one_folder_of_the_compiler_calls_the_operating_system(self):
        code = '#include <stdio.h>\n/* one\n   two */\nFILE *file = fopen ("a", "r");\n'
        self.assertIn("error: compiler/bake/a.c:4: fopen: ", lint({"compiler/bake/a.c": code}))
        self.assertEqual(lint({"compiler/os/posix/a.c": "#include <unistd.h>\n" + code}), "")

    def test_words_that_only_look_like_such_calls_pass(self):
        code = ('/* a\n fopen() */ // getenv()\n'
                'f(\'"\', "\\"system()", file_remove(a), a->rename(b), a.remove(b), removed(c));\n')
        self.assertEqual(lint({"compiler/a.c": code}), "")


class Dialect(unittest.TestCase):
    def test_the_runtime_keeps_to_what_msvc_has(self):
        for code in ("max_align_t a;", "void f(int a[static 2]);", "void f(int a[restrict]);"):
            with self.subTest(code):
                self.assertIn("runtime/a.c:2: ", lint({"runtime/a.c": f"int b;\n{code}\n"}))
                self.assertEqual(lint({"compiler/a.c": code, "runtime/a.c": f"/* {code} */"}), "")


if __name__ == "__main__":
    unittest.main()
