"""Wine, with a display of its own, and a scratch folder that is drive T:."""

import atexit
import functools
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from PIL import ImageGrab

BUILD = Path(os.environ["BUILD_DIR"]).resolve()
PROJECT = Path.cwd()
PATIENCE = 60


@functools.cache
def start():
    """Gives the environment of programs, and the folder that is the drive."""
    home = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, home)
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(server.communicate)
    atexit.register(server.terminate)
    environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}",
                   "LC_ALL": "C.UTF-8", "WINEPREFIX": str(home / "prefix"), "WINEDEBUG": "-all",
                   "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d"}
    (home / "prefix").mkdir()
    # It stays between programs, which would each have to start it.
    subprocess.run(["wineserver", "-p"], env=environment, check=True)
    atexit.register(subprocess.run, ["wineserver", "-k"], env=environment)
    subprocess.run(["wineboot", "-i"], env=environment, check=True, stderr=subprocess.DEVNULL)
    (home / "drive").mkdir()
    (home / "prefix/dosdevices/t:").symlink_to(home / "drive")
    return environment, home / "drive"


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)


class Running:
    """A program that goes on, and the lines that it writes."""

    def __init__(self, words, folder):
        self.process = subprocess.Popen(words, cwd=folder, env=start()[0], encoding="utf-8",
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self.lines.put(line)

    def expect(self, part):
        passed = []
        try:
            while part not in (line := self.lines.get(timeout=PATIENCE)):
                passed.append(line)
        except queue.Empty:
            raise AssertionError(f"no line has {part!r} in {passed}") from None
        return line

    def stop(self):
        self.process.kill()
        self.process.wait()


class OnWindows(unittest.TestCase):
    def setUp(self):
        self.environment, drive = start()
        self.folder = Path(tempfile.mkdtemp(dir=drive))

    def spell(self, path):
        """A path in the scratch folder, as a user of Windows would write it."""
        return "T:\\" + str((self.folder / path).relative_to(self.folder.parent)).replace("/", "\\")

    def finish(self, words, status):
        # Wine's desktop would inherit a pipe, and keep it open long after the program has ended.
        with tempfile.NamedTemporaryFile() as out, tempfile.NamedTemporaryFile() as err:
            ended = subprocess.run(words, cwd=self.folder, env=self.environment, stdout=out,
                                   stderr=err, timeout=2 * PATIENCE)
            said = b"".join(Path(file.name).read_bytes() for file in (out, err)).decode()
        self.assertEqual(ended.returncode, status, said)
        return said

    def on_linux(self, program, *words, status=0):
        return self.finish([BUILD / "bin" / program, *words], status)

    def on_windows(self, program, *words, status=0):
        return self.finish(["wine", BUILD / f"windows/bin/{program}.exe", *words], status)

    def start(self, program, *words):
        running = Running(["wine", BUILD / f"windows/bin/{program}.exe", *words], self.folder)
        self.addCleanup(running.stop)
        return running

    def copy(self, source, name):
        return shutil.copytree(PROJECT / source, self.folder / name)

    def assert_same_bytes(self, first, second):
        self.assertTrue((self.folder / first).read_bytes() == (self.folder / second).read_bytes(),
                        f"{first} and {second} differ")

    def expect_color(self, color):
        def is_shown():
            screen = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
            return any(found == color and count > 100 for count, found in screen.getcolors(1 << 20))
        wait_until(is_shown, f"the colour {color}")
