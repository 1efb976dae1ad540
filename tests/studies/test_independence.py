import subprocess
import sys

IMPORT_ALL_OF_RISK = """
import importlib, pkgutil, sys
import askgrade.risk
for module in pkgutil.walk_packages(askgrade.risk.__path__, "askgrade.risk."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


def test_the_risk_model_imports_no_study():
    command = [sys.executable, "-c", IMPORT_ALL_OF_RISK]
    imported = subprocess.check_output(command, text=True).split()
    assert "askgrade.risk.training" in imported
    assert "askgrade.studies" not in imported
