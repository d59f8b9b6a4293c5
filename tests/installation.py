"""Installs a wheel, an sdist or a git URL in a new environment, with no extra, and uses it."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory


def use(programs, folder):
    def run(command, status=0):
        done = subprocess.run(
            [programs / "blockgames", *command.split()],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == status, f"{command}: {done.stderr}"
        return json.loads(done.stdout) if "--json" in command else done.stdout + done.stderr

    assert run("--version").startswith("blockgames ")
    value = run("paikau solve --output solution.json --json")["value"]
    assert value == "-743210227/160785363375"
    assert run("verify solution.json --json")["value"] == value

    # These read the files that come with the package.
    assert run("bid call sayc AQ72.K5.KJ84.K63 --json")["call"] == "1N"
    assert run("bid check sayc --depth 2 --json")["faults"] == 0
    assert run("bid call two_over_one KQJ852.94.A63.72 --auction 1N-P --json")["call"] == "4H"
    (folder / "ours.bids").write_text("include sayc\ninclude conventions.multi\n", "utf-8")
    assert run("bid call ours.bids KQJ852.94.T63.72 --json")["call"] == "2D"
    run("es prove")
    pages = ["paigow trainer", "paigow card --rules 1", "paigow report foxwoods"]
    for command in (*pages, "paigow-poker chart --ranks 6", "bid notes tiny"):
        run(f"{command} --output page.html")
        assert "</html>" in (folder / "page.html").read_text("utf-8")

    for extra, command in [
        ("plot", "es table 3 3 --output shares.png"),
        ("bridge", "bid compare sayc tiny --count 2"),
        ("cluster", "es table 3 3 --scheduler 127.0.0.1:8786"),
    ]:
        assert f".[{extra}]" in run(command, status=2)


def main(source):
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "environment", with_pip=True)
        programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
        pip = [programs / "python", "-m", "pip", "--disable-pip-version-check", "--quiet"]
        subprocess.run([*pip, "install", source], check=True)
        use(programs, folder)
    sys.stdout.write(f"{source} installs and works.\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
