"""Headless Chromium, driven through its DevTools pipe, and pages served on the loopback address."""

import base64
import io
import json
import os
import select
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image, ImageChops

BUILD = Path(os.environ["BUILD_DIR"]).resolve()
PATIENCE = 60
FLAGS = ["--headless", "--remote-debugging-pipe", "--enable-unsafe-swiftshader", "--no-sandbox",
         "--disable-dev-shm-usage", "--disable-background-networking", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)
    return result


class Browser:
    """With one tab."""

    def __init__(self, profile, *flags):
        # It reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *FLAGS,
             *flags, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True)
        self.unread = b""
        self.number = 0
        self.session = {}
        self.complaints = []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Log", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.resize(960, 540)

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def receive(self):
        while b"\0" not in self.unread:
            ready, _, _ = select.select([self.process.stdout], [], [], PATIENCE)
            more = self.process.stdout.read(1 << 20) if ready else b""
            assert more, "Chromium does not answer"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **parameters):
        self.number += 1
        request = {"id": self.number, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.number:
            text = json.dumps(message.get("params"))
            if (message["method"] == "Runtime.exceptionThrown" or "INVALID_" in text) \
                    and "ExitStatus" not in text:
                self.complaints.append(text)
        assert "error" not in message, message
        return message["result"]

    def evaluate(self, script):
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return result["result"].get("value")

    def resize(self, width, height, ratio=1):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=ratio, mobile=False)

    def key(self, change, code):
        self.call("Input.dispatchKeyEvent", type=change, code=code, key=code)

    def text(self):
        return self.evaluate("document.body ? document.body.innerText : ''")

    def wait_for_state(self, wanted):
        def is_reached():
            state = self.evaluate("document.body && document.body.dataset.state")
            assert state != "failed" or wanted == "failed", self.text()
            return state == wanted
        wait_until(is_reached, f"the page to be {wanted}")

    def picture(self):
        data = base64.b64decode(self.call("Page.captureScreenshot")["data"])
        return Image.open(io.BytesIO(data)).convert("RGB")

    def count(self, color):
        return sum(count for count, found in self.picture().getcolors(1 << 24) if found == color)


def share_that_differs(first, second, tolerance):
    red, green, blue = ImageChops.difference(first, second).split()
    most = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(most.histogram()[tolerance + 1:]) / (first.width * first.height)


class InBrowser(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))

    def start(self, *words, **options):
        """With all that it starts, which goes on until the test ends."""
        process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                   text=True, start_new_session=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(os.killpg, process.pid, signal.SIGKILL)
        return process

    def address_from(self, process):
        passed = []
        for line in process.stdout:
            if line.startswith("Open http://127.0.0.1:"):
                return line.split()[1]
            passed.append(line)
        self.fail("".join(passed))

    def serve(self, folder, *options):
        return self.address_from(self.start("web/serve", folder, "--port", "0", *options))

    def open_browser(self, *flags):
        browser = Browser(self.folder / "profile", *flags)
        self.addCleanup(browser.close)
        self.addCleanup(lambda: self.assertEqual(browser.complaints, []))
        return browser

    def visit(self, address, state="running"):
        browser = self.open_browser()
        browser.call("Page.navigate", url=address)
        browser.wait_for_state(state)
        return browser
