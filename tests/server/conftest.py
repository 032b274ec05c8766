import socket
import threading
from contextlib import contextmanager

import httpx2
import pytest

from planproof.server.desk import Desk
from planproof.server.model_choice import ModelChoice
from planproof.server.serving import Server
from tests.server.client import PLAN, RULES, Tab


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("board")


@pytest.fixture(scope="session")
def desk(folder):
    with Desk(folder, "none") as desk:
        yield desk


@pytest.fixture(scope="session")
def serving(desk, tmp_path_factory):
    page = tmp_path_factory.mktemp("page")
    (page / "assets").mkdir()
    (page / "index.html").write_text("<title>the board</title>")
    (page / "assets" / "app-1a2b.js").write_text("export {}")

    @contextmanager
    def serving(token=None):
        server = Server(desk, token, page)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()
            try:
                with httpx2.Client(base_url=address, timeout=90, trust_env=False) as http:
                    yield http
            finally:
                server.should_exit = True
                thread.join()
                desk.is_closing = False

    return serving


@pytest.fixture(scope="session")
def http(serving):
    with serving() as http:
        yield http


@pytest.fixture
def tab(http):
    """On a plan of two days that keeps its two rules."""
    return Tab.new(http, plan={"text": PLAN}, rules={"text": RULES})


@pytest.fixture
def own_model(desk):
    """For a test that chooses a model, which the next test must not find chosen."""
    yield
    vars(desk.models).update(vars(ModelChoice("none")))
