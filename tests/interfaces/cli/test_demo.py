import re
import signal

import httpx

from tests.support.services import wait_until


def test_one_command_serves_the_demos_articles_and_leaves_nothing_behind(cli, tmp_path):
    (tmp_path / "ringkas.db").unlink()
    (temporary := tmp_path / "temporary").mkdir()
    cli.env["TMPDIR"] = str(temporary)

    demo = cli.start("demo", "--serve")

    address = wait_until(lambda: re.search(r"http://\S+(?= )", demo.log.read_text()), what="the address")[0]
    assert "Sungai Kelarai" in httpx.get(address, trust_env=False, timeout=60).text
    demo.send_signal(signal.SIGINT)
    demo.wait(30)
    assert "Traceback" not in demo.log.read_text()
    assert not [*temporary.iterdir(), *tmp_path.glob("*.db")]
