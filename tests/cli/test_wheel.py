import os
import subprocess
import sys
import sysconfig
import venv

from tests.building import ROOT, askgrade


def test_a_wheel_builds_and_scores_from_any_folder_and_writes_nothing_into_itself(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    environment, work = tmp_path / "environment", tmp_path / "my work"
    venv.create(environment, symlinks=os.name != "nt")
    install = ["--python", environment / "bin" / "python", "install", "--no-deps"]
    subprocess.run([*pip, *install, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed. A plain path does not bring the checkout's own .pth with it.
    [site_packages] = environment.glob("lib/*/site-packages")
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    installed = set(environment.rglob("*"))
    work.mkdir()

    def run(*arguments):
        return askgrade(work / "askgrade.duckdb", *arguments, bin_folder=environment / "bin").stdout

    run("synthesize", "dump", "--questions", "300")
    assert "300 questions" in run("build", "dump", "--set", "settle_days=0")
    assert '"risk"' in run("score", "--title", "Why?")
    assert (site_packages / "askgrade/_project/app/streamlit_app.py") in installed
    assert set(environment.rglob("*")) == installed
    assert {path.name for path in work.iterdir()} == {
        "dump",
        "askgrade.duckdb",
        "askgrade.duckdb.cache",
    }
