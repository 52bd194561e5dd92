import pytest
from starlette.testclient import TestClient

from pommel.web.server import application


@pytest.fixture
def client():
    return TestClient(application(), "http://127.0.0.1:8420")
