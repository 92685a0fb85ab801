"""action.yml's step, run as a runner would run it, and the hook under the real pre-commit."""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

import yaml

PROJECT = Path.cwd()
BIN = Path(os.environ["BUILD_DIR"], "bin").resolve()
VERSION = subprocess.check_output([BIN / "manifestc", "--version"], text=True).split()[1]
ACTION = yaml.safe_load(Path("action.yml").read_text())

ROOT = "my game's $(art)"
BROKEN = "#version 330 core\nout vec4 color;\nvoid main() { color = nothing; }\n"


class InRepository(unittest.TestCase):
    """A user's repository, with a good tree at ROOT."""

    def setUp(self):
        self.temp = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.repository = self.temp / "game"
        shutil.copytree("fixtures/short", self.repository / ROOT)
        self.graphics = self.repository / ROOT / "graphics"
        self.git(self.repository, "init")

    def git(self, folder, *words):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
                        *words], cwd=folder, check=True, capture_output=True)


class Action(InRepository):
    def setUp(self):
        super().setUp()
        (self.temp / "runner").mkdir()
        self.archive = self.temp / (f"server/owner/kiln/releases/download/v{VERSION}"
                                    f"/kiln-{VERSION}-linux-x86_64.tar.gz")
        self.archive.parent.mkdir(parents=True)
        with tarfile.open(self.archive, "w:gz", compresslevel=0) as archive:
            archive.add(BIN / "manifestc", "top/bin/manifestc")

    def act(self, system="Linux", **inputs):
        context = {f"inputs.{name}": inputs.get(name, about["default"])
                   for name, about in ACTION["inputs"].items()}
        context["github.action_repository"] = "owner/kiln"
        (step,) = ACTION["runs"]["steps"]
        env = {name: context[re.match(r"\${{ (\S+)", value)[1]]
               for name, value in step["env"].items()}
        env.update(PATH=os.defpath, GITHUB_ACTION_PATH=PROJECT, RUNNER_OS=system, RUNNER_ARCH="X64",
                   GITHUB_SERVER_URL=(self.temp / "server").as_uri(),
                   RUNNER_TEMP=self.temp / "runner", GITHUB_PATH=self.temp / "path")
        return subprocess.run([step["shell"], "-eo", "pipefail", "-c", step["run"]], env=env,
                              cwd=self.repository, capture_output=True, text=True)

    def test_a_good_tree_passes_and_later_steps_have_the_programs(self):
        run = self.act(root=ROOT)
        self.assertEqual((run.returncode, run.stdout), (0, ""), run.stderr)
        self.assertTrue(shutil.which("manifestc", path=(self.temp / "path").read_text().strip()))

    def test_the_root_is_the_workspace_by_default(self):
        self.graphics.rename(self.repository / "graphics")
        run = self.act()
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertIn("2 materials", run.stderr)

    def test_a_mistake_fails_and_is_annotated_on_its_line(self):
        (self.graphics / "flash.frag").write_text(BROKEN)
        run = self.act(root=ROOT)
        self.assertEqual(run.returncode, 1)
        self.assertTrue(run.stdout.startswith(f"::error file={ROOT}/graphics/flash.frag,line=3"),
                        run.stdout)

    def test_arguments_are_split_and_never_run(self):
        run = self.act(root=ROOT, args='--werror\n--base "no such $(touch ran).kcat"')
        self.assertEqual(run.returncode, 1)
        self.assertIn("no such $(touch ran).kcat", run.stdout + run.stderr)
        self.assertFalse((self.repository / "ran").exists())

    def test_a_second_use_in_a_job_fetches_nothing(self):
        self.act(root=ROOT)
        self.archive.unlink()
        self.assertEqual(self.act(root=ROOT).returncode, 0)

    def test_a_missing_release_is_named(self):
        self.archive.unlink()
        run = self.act(root=ROOT)
        self.assertEqual((run.returncode, run.stdout),
                         (1, f"::error title=Kiln::Could not fetch {self.archive.as_uri()}\n"))

    def test_another_system_is_refused(self):
        run = self.act(system="macOS", root=ROOT)
        self.assertEqual(run.returncode, 1)
        self.assertIn("needs a Linux runner", run.stdout)


class Hook(InRepository):
    def setUp(self):
        super().setUp()
        kiln = self.temp / "kiln"
        kiln.mkdir()
        shutil.copy(".pre-commit-hooks.yaml", kiln)
        for words in (["init"], ["add", "."], ["commit", "-m", "Hooks"], ["tag", "v1"]):
            self.git(kiln, *words)
        hooks = [{"id": "kiln-check", "args": [ROOT]}]
        (self.repository / ".pre-commit-config.yaml").write_text(
            yaml.dump({"repos": [{"repo": str(kiln), "rev": "v1", "hooks": hooks}]}))
        self.git(self.repository, "add", ".")

    def hook(self):
        env = {"PATH": f"{BIN}:{os.defpath}", "PRE_COMMIT_HOME": self.temp / "cache"}
        return subprocess.run(["pre-commit", "run"], env=env, cwd=self.repository,
                              capture_output=True, text=True)

    def test_it_passes_a_good_tree_and_stops_a_commit_that_only_deletes(self):
        run = self.hook()
        self.assertEqual(run.returncode, 0, run.stdout)
        self.git(self.repository, "commit", "-m", "Art")
        self.git(self.graphics, "rm", "flash.frag")
        run = self.hook()
        self.assertEqual(run.returncode, 1)
        self.assertIn("flash.frag", run.stdout)


if __name__ == "__main__":
    unittest.main()
