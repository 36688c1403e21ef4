#!/usr/bin/env python3
"""Installs the wheel and the archive in a folder as their users would, and judges with them.

Usage: installed.py DIST
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = Path(sys.argv.pop(1)).resolve()
SAMPLES = ROOT / "reference"


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="caffè e ")))
        cls.home.chmod(0o755)
        venv.create(cls.home / "venv", with_pip=True)
        scripts = cls.home / "venv" / "bin"
        install = [scripts / "python", "-m", "pip", "install", "--quiet", "--no-index", *DIST.glob("*.whl")]
        subprocess.run(install, check=True)
        cls.program = scripts / "judge"
        folders = os.environ["PATH"].split(os.pathsep)
        without_rust = [folder for folder in folders if not shutil.which("rustc", path=folder)]
        cls.env = {**os.environ, "PATH": os.pathsep.join(without_rust), "JUDGE_CACHE": str(cls.home / "cache")}

    def judge(self, code: int, *words: str | Path, program: Path | None = None) -> str:
        command = [program or self.program, *words]
        ended = subprocess.run(command, cwd=self.home, env=self.env, capture_output=True, encoding="utf-8")
        self.assertEqual(ended.returncode, code, ended.stdout + ended.stderr)
        return ended.stdout

    def test_right_and_wrong_programs_get_their_verdicts(self) -> None:
        for sample, code, verdict in [
            ("accepted/player.c", 0, "accepted"),
            ("accepted/player.py", 0, "accepted"),
            ("wrong-answer/last-answer-only.c", 1, "wrong-answer"),
        ]:
            words = ["check", "mastermind", SAMPLES / "mastermind" / sample, "--case", "sheet-1", "--format", "json"]
            self.assertEqual(json.loads(self.judge(code, *words))["results"][0]["verdict"], verdict)

    def test_hunt_needs_no_rust(self) -> None:
        self.judge(1, "hunt", "life", SAMPLES / "life/wrong-answer/conway-rules.c", "--time", "5min")

    @unittest.skipUnless(sys.platform == "linux", "Gradescope takes only a Linux build")
    def test_the_gradescope_pack_holds_a_judge_that_starts_anywhere(self) -> None:
        said = self.judge(0, "pack", "--for", "gradescope", "--exercise", "strip", "--out", "autograder.zip")
        self.assertNotIn("not a static build", said)
        with zipfile.ZipFile(self.home / "autograder.zip") as pack:
            pack.extractall(self.home / "pack")
        packed = self.home / "pack/judge"
        packed.chmod(0o755)
        self.judge(0, "check", "strip", SAMPLES / "strip/accepted/prompts.c", "--course", "pack/course", program=packed)

    def test_the_installer_takes_only_an_archive_with_its_checksum(self) -> None:
        def install(release: Path) -> int:
            return subprocess.run([ROOT / "release/install.sh", release.as_uri(), self.home / "bin"]).returncode

        spoiled = shutil.copytree(DIST, self.home / "spoiled")
        next(spoiled.glob("judge-*.sha256")).with_suffix("").write_bytes(b"not the archive")
        self.assertEqual(install(spoiled), 1)
        self.assertEqual(install(self.home / "no-release"), 3)
        self.assertEqual(install(DIST), 0)
        self.assertIn("mastermind", self.judge(0, "list", program=self.home / "bin/judge"))


unittest.main()
