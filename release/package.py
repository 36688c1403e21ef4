#!/usr/bin/env python3
"""Builds a wheel, an archive and their checksums for one Rust target, into dist/.

Needs Rust and `pip install -r release/requirements.txt`.
"""

import argparse
import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_wheel(target: str, folder: Path) -> Path:
    # Zig links against glibc 2.28, so that the binary starts on any Linux since 2019.
    # With an older one, link-time optimisation leaves `getrandom` undefined.
    portable = ["--zig", "--compatibility", "manylinux_2_28"] if "linux" in target else []
    command = [sys.executable, "-m", "maturin", "build", "--target", target, "--out", str(folder), *portable]
    subprocess.run(command, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def build_archive(target: str, wheel: Path, folder: Path) -> Path:
    """Its name has no version, so that a script can ask for it in any release."""
    contents = folder / "contents"
    contents.mkdir()
    with zipfile.ZipFile(wheel) as files:
        name = next(name for name in files.namelist() if ".data/scripts/" in name)
        judge = contents / Path(name).name
        judge.write_bytes(files.read(name))
    judge.chmod(0o755)
    shutil.copy(ROOT / "LICENSE", contents)
    return Path(shutil.make_archive(str(folder / f"judge-{target}"), "gztar", contents))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="such as x86_64-unknown-linux-gnu")
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(args.target, Path(scratch))
        for file in (wheel, build_archive(args.target, wheel, Path(scratch))):
            shutil.copy(file, args.out)
            checksum = f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
            (args.out / f"{file.name}.sha256").write_bytes(checksum.encode())
            print(args.out / file.name)


if __name__ == "__main__":
    main()
