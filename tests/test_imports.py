import subprocess
import sys

import skill_router


def test_the_package_and_its_plain_types_load_no_numpy():
    code = (
        "import sys; from skill_router import Decision, RouterError, Skill; sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_every_exported_name_can_be_found():
    assert [getattr(skill_router, name).__name__ for name in skill_router.__all__] == skill_router.__all__
    assert set(skill_router.__all__) <= set(dir(skill_router))
    assert not hasattr(skill_router, "Snapshot")
