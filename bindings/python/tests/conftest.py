import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def script():
    return Path(sysconfig.get_path("scripts")) / "scoresheet"


@pytest.fixture
def command(script):
    return lambda *args, **how: subprocess.run([script, *args], capture_output=True, **how)
