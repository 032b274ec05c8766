import socket
import threading
from contextlib import contextmanager

import httpx2
import pytest

from planproof.server.door import Door
from planproof.server.model_choice import ModelChoice
from planproof.server.office import Office
from planproof.server.serving import Server
from planproof.store import Team
from tests.server.client import PLAN, RULES, Tab


@pytest.fixture(scope="session")
def place(database, request, tmp_path_factory):
    """Where the store is, as a Store or a Team takes it."""
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else None
    return {"folder": tmp_path_factory.mktemp("board"), "url": url}


@pytest.fixture(scope="session")
def folder(place):
    return place["folder"]


@pytest.fixture(scope="session")
def office(place):
    with Team(**place) as team, Office(team, "none", jobs_each=2) as office:
        yield office


@pytest.fixture(scope="session")
def desk(office):
    return office.desk()


@pytest.fixture(scope="session")
def serving(office, tmp_path_factory):
    page = tmp_path_factory.mktemp("page")
    (page / "assets").mkdir()
    (page / "index.html").write_text("<title>the board</title>")
    (page / "assets" / "app-1a2b.js").write_text("export {}")

    @contextmanager
    def serving(token=None, url=None):
        server = Server(office, Door(office.team, token, url), page)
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
                office.watch.is_closing = False

    return serving


@pytest.fixture(scope="session")
def http(serving):
    with serving() as http:
        yield http


@pytest.fixture(autouse=True)
def own_memory(request):
    """The store lasts for the session, and no test may lend to the next."""
    if "office" not in request.fixturenames:
        yield
        return
    desk = request.getfixturevalue("office").desk()
    yield
    desk.memory()
    if desk.store.shelf.find("memory", "memory"):
        desk.store.shelf.delete("memory", "memory")


@pytest.fixture
def tab(http):
    """On a plan of two days that keeps its two rules."""
    return Tab.new(http, plan={"text": PLAN}, rules={"text": RULES})


@pytest.fixture
def own_model(desk):
    """For a test that chooses a model, which the next test must not find chosen."""
    yield
    vars(desk.models).update(vars(ModelChoice("none")))
